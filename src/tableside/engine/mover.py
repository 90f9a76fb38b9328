"""Gathers moves from a class and its parts, offers them to a seat, and checks what is sent."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, ClassVar

from tableside.engine.asked import Asked, Asking
from tableside.engine.fields import Group, Schema
from tableside.engine.moves import Guard, Kind, Move, Status, guard, no_answer, worded
from tableside.engine.parts import take_in
from tableside.engine.refusal import Malformed, NotYours, Refusal, TooLate
from tableside.engine.seats import Seat
from tableside.engine.text import quoted

NO_CHOICE = "There is nothing to choose from just now."


@dataclass(eq=False)
class Offer:
    """A move that a seat may make now."""

    move: str
    prompt: str
    kind: Kind
    form: Group
    hint: str = ""
    group: str = ""
    likely: bool = True
    confirm: str = ""
    for_seat: Seat | None = None
    """Whom the host would be standing in for."""

    @property
    def label(self) -> str:
        return self.form.label

    @property
    def params(self) -> Schema:
        return self.form.schema()


class Mover:
    """Anything with moves: a game, or the table that it is played at."""

    ANY_TIME: ClassVar = "any"
    """The prompt of a move that answers no particular decision."""
    moves: ClassVar[dict[str, Move]] = {}
    bot_moves: ClassVar[list[Move]] = []
    """Those that a bot may make."""
    stand_in_moves: ClassVar[list[Move]] = []
    # Spelled so, since a game may well have a use for the plain word.
    __askings__: ClassVar[list[Asking]] = []
    __hooks__: ClassVar[Sequence[str]] = ()
    """The methods that a part can add to, with a function of the same name."""
    status: Status

    def __init_subclass__(cls, parts: Sequence[ModuleType] = ()) -> None:
        super().__init_subclass__()
        take_in(cls, parts, cls.__hooks__)
        # In the order written, a class's own first: the first offer is taken as the likeliest.
        names = dict.fromkeys(name for base in cls.__mro__ for name in vars(base))
        marks = {name: getattr(getattr(cls, name, None), "move", None) for name in names}
        moves = {
            name: replace(
                mark, name=name, guards=tuple(_as_overridden(cls, g) for g in mark.guards)
            )
            for name, mark in marks.items()
            if isinstance(mark, Move)
        }
        cls.__askings__ = list(dict.fromkeys(it.asking for it in moves.values() if it.asking))
        cls.moves = {**moves, **_stand_ins_lacking(moves, cls.__askings__)}
        stand_ins = (move for move in cls.moves.values() if move.stand_in)
        cls.stand_in_moves = sorted(stand_ins, key=lambda move: move.kind != "game")
        cls.bot_moves = [
            move
            for move in cls.moves.values()
            if move.kind == "game" and move.label and not (move.host or move.people_only)
        ]

    def prompt(self, move: Move, seat: Seat) -> str:
        """The key of the decision that this move would answer."""
        return str(worded(move.decision, self, seat)) if move.decision else self.ANY_TIME

    def offer(self, move: Move, seat: Seat) -> Offer | None:
        return _offer(self, move, seat) if move.is_open(self, seat) else None

    def may(self, seat: Seat, name: str) -> bool:
        """Whether the move's guards hold."""
        return self.moves[name].is_open(self, seat)

    def __in_reach__(self) -> Iterable[Move]:
        """Any move that is left out must be closed to every seat."""
        return self.moves.values()

    def offers(self, seat: Seat, *, hosting: bool = False) -> list[Offer]:
        found = []
        for move in self.__in_reach__():
            is_open = move.label and (hosting or not move.host) and move.is_open(self, seat)
            if is_open and (offer := _offer(self, move, seat)):
                found.append(offer)
        return found

    def check(
        self, seat: Seat, name: str, prompt: str, args: Mapping[str, object], *, hosting: bool
    ) -> dict[str, Any]:
        """The arguments to make a move with. Raises a Refusal if it was not on offer."""
        move = self.moves.get(name)
        if move is None:
            raise Malformed(f"There is no move called {quoted(name)}.")
        if move.host and not hosting:
            raise NotYours("Only the host can do that.")
        if prompt != self.prompt(move, seat):
            raise TooLate("Too late: the table has moved on since then.")
        if objection := move.objection(self, seat):
            raise Refusal(objection)
        form = move.form(self, seat)
        if not form.answerable:
            raise Refusal(NO_CHOICE)
        read = form.read(args)
        if move.check:
            move.check(self, seat, **read)
        return read


def _offer(mover: Mover, move: Move, seat: Seat) -> Offer | None:
    form = move.form(mover, seat)
    if not form.answerable:
        return None
    prompt, hint = mover.prompt(move, seat), worded(move.hint, mover, seat)
    confirm = worded(move.confirm, mover, seat)
    return Offer(move.name, prompt, move.kind, form, hint, move.group, move.likely, confirm)


def _as_overridden(cls: type, test: Guard) -> Guard:
    """A guard that is a method can be overridden like any other."""
    name = getattr(test, "__name__", "")
    is_a_method = any(vars(base).get(name) is test for base in cls.__mro__)
    return getattr(cls, name) if is_a_method else test


def _stand_ins_lacking(moves: Mapping[str, Move], askings: list[Asking]) -> dict[str, Move]:
    """So that one who is away never holds a question up."""
    lacking = {}
    for asking in askings:
        if asking.stand_in and not any(m.stand_in and m.asking is asking for m in moves.values()):
            name = f"skip_{asking.name}"
            mark = vars(no_answer("", asking, _is_no_turn(asking), stand_in=asking.stand_in))[
                "move"
            ]
            lacking[name] = replace(mark, name=name)
    return {name: mark for name, mark in lacking.items() if name not in moves}


def _is_no_turn(asking: Asking) -> Guard:
    """What a turn that is passed over should cost is for its game to say."""

    @guard("A turn cannot be skipped.")
    def test(game: object, seat: Seat) -> bool:
        return isinstance(asking.who(game), Asked)

    return test
