"""Moves and their guards. Legality is stated here once, for buttons, refusals and bots alike."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, TypedDict, TypeVar, Unpack, get_type_hints

from tableside.engine.chance import Chance
from tableside.engine.fields import Group, Schema
from tableside.engine.refusal import Malformed, NotYours, Refusal, TooLate
from tableside.engine.seats import Seat
from tableside.engine.text import quoted

Status = Literal["lobby", "playing", "over"]
Kind = Literal["game", "table"]
Guard = Callable[[Any, Seat], bool]
Method = TypeVar("Method", bound=Callable[..., object])

TRIES_AT_RANDOM = 200
"""To find arguments that pass a move's check, where it names no candidates."""
ALWAYS: tuple[Status, ...] = ("lobby", "playing", "over")
_NOT_NOW: dict[Status, str] = {
    "lobby": "The game has not begun yet.",
    "playing": "That cannot be done while the game is being played.",
    "over": "The game is over.",
}


def guard(reason: str) -> Callable[[Method], Method]:
    """Mark a test of `(self, seat)` as a guard. `reason` is what a player reads when it fails."""

    if not isinstance(reason, str):
        raise TypeError('A guard needs its reason, as in @guard("It is not your turn.").')

    def mark(test: Method) -> Method:
        vars(test)["reason"] = reason
        return test

    return mark


Words = str | Callable[[Any, Seat], str]


class How(TypedDict, total=False):
    """The options of a move."""

    when: Sequence[Status]
    """The statuses in which it can be made. By default, only in play."""
    decision: Callable[[Any, Seat], object]
    """Names what is being decided. A move sent for one decision cannot land in another."""
    check: Callable[..., object]
    """Takes what the move takes, and raises a Refusal for a combination that will not do."""
    candidates: Callable[[Any, Seat], Sequence[dict[str, Any]]]
    """Arguments that pass the check, for bots."""
    kind: Kind
    """Is "table" for running the table rather than playing."""
    host: bool
    """Only the host may make it."""
    people_only: bool
    """No bot chooses it: it takes a person's judgement."""
    stand_in: str
    """The host may make it for someone away. These are the words, `{name}` being theirs."""
    public: bool
    """It touches no secret, so it can be taken back. That is the default for a stand-in's move."""
    hint: Words
    """A line on what it does."""
    group: str
    """It is folded away with the others of this group."""
    likely: bool
    """False keeps it from the big button, where a slip of the thumb would make it."""
    confirm: Words
    """A question to ask first."""


def move(label: Words, *guards: Guard, **how: Unpack[How]) -> Callable[[Method], Method]:
    """Mark a method of `(self, seat, ...)` as a move. `label` is the words on its button.

    Each further parameter is `Annotated` with a field, or with a function of `(self, seat)` that
    gives the field as things stand (None: nothing to ask). A move with a stand-in and an empty
    label is only ever made for someone away.
    """
    if "reason" in getattr(label, "__dict__", ()):
        raise TypeError('A move needs its label first, as in @move("Draw", a_guard).')
    for test in guards:
        if "reason" not in getattr(test, "__dict__", ()):
            name = getattr(test, "__name__", test)
            raise TypeError(f'{name} is used as a guard, so it needs @guard("why not") above it.')
    how.setdefault("public", "stand_in" in how)

    def mark(run: Method) -> Method:
        vars(run)["move"] = Move(run, label, guards, **how)
        return run

    return mark


def _worded(words: Words, mover: "Mover", seat: Seat) -> str:
    return words if isinstance(words, str) else words(mover, seat)


@dataclass(frozen=True)
class Move:
    run: Callable[..., object]
    label: Words
    guards: tuple[Guard, ...]
    when: Sequence[Status] = ("playing",)
    decision: Callable[[Any, Seat], object] | None = None
    check: Callable[..., object] | None = None
    candidates: Callable[[Any, Seat], Sequence[dict[str, Any]]] | None = None
    kind: Kind = "game"
    host: bool = False
    people_only: bool = False
    stand_in: str = ""
    public: bool = False
    hint: Words = ""
    group: str = ""
    likely: bool = True
    confirm: Words = ""

    @cached_property
    def name(self) -> str:
        return self.run.__name__

    @cached_property
    def parameters(self) -> list[tuple[str, Any, bool]]:
        """Each as its name, its field or the function that gives it, and whether it is required."""
        hints = get_type_hints(self.run, include_extras=True)
        asked = list(inspect.signature(self.run).parameters.values())[2:]
        return [(p.name, hints[p.name].__metadata__[0], p.default is p.empty) for p in asked]

    def form(self, mover: "Mover", seat: Seat) -> Group:
        fields, required = {}, []
        for name, ask, is_required in self.parameters:
            field = ask(mover, seat) if callable(ask) else ask
            if field is not None:
                fields[name] = field
                required += [name] * is_required
        return Group(_worded(self.label, mover, seat), fields, required)

    def sample(self, mover: "Mover", seat: Seat, chance: Chance) -> dict[str, Any] | None:
        """Arguments at random, or None if there are none that would do. Nothing is worded."""
        if self.candidates:
            candidates = self.candidates(mover, seat)
            return chance.choose(candidates) if candidates else None
        if not self.check:
            return self._any_arguments(mover, seat, chance)
        return chance.unrefused(partial(self._checked, mover, seat, chance), TRIES_AT_RANDOM)

    def _checked(self, mover: "Mover", seat: Seat, chance: Chance) -> dict[str, Any] | None:
        if (args := self._any_arguments(mover, seat, chance)) is not None and self.check:
            self.check(mover, seat, **args)
        return args

    def _any_arguments(self, mover: "Mover", seat: Seat, chance: Chance) -> dict[str, Any] | None:
        args = {}
        for name, ask, is_required in self.parameters:
            field = ask(mover, seat) if callable(ask) else ask
            if field is None:
                continue
            if not field.answerable:
                if is_required:
                    return None
            elif is_required or chance.choose((True, False)):
                args[name] = field.sample(chance)
        return args

    @cached_property
    def _unasked(self) -> dict[str, None]:
        return {name: None for name, _, is_required in self.parameters if is_required}

    def make(self, mover: "Mover", seat: Seat, args: Mapping[str, Any]) -> None:
        """Unchecked. A parameter with no default, and no field just now, is given None."""
        self.run(mover, seat, **{**self._unasked, **args})

    def objection(self, mover: "Mover", seat: Seat) -> str | None:
        """Why this seat cannot make the move now, if it cannot."""
        if mover.status not in self.when:
            return _NOT_NOW[mover.status]
        for test in self.guards:
            if not test(mover, seat):
                return test.reason  # type: ignore[attr-defined, no-any-return]
        return None


@dataclass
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

    @cached_property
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
    status: Status

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # In the order written, a class's own first: the first offer is taken as the likeliest.
        names = dict.fromkeys(name for base in cls.__mro__ for name in vars(base))
        marks = {name: getattr(getattr(cls, name, None), "move", None) for name in names}
        # Guards are looked up by name, so that a subclass can override one like any method.
        cls.moves = {
            name: replace(mark, guards=tuple(getattr(cls, g.__name__, g) for g in mark.guards))
            for name, mark in marks.items()
            if isinstance(mark, Move)
        }
        stand_ins = (move for move in cls.moves.values() if move.stand_in)
        cls.stand_in_moves = sorted(stand_ins, key=lambda move: move.kind != "game")
        cls.bot_moves = [
            move
            for move in cls.moves.values()
            if move.kind == "game" and move.label and not (move.host or move.people_only)
        ]

    def prompt(self, move: Move, seat: Seat) -> str:
        """The key of the decision that this move would answer."""
        return str(move.decision(self, seat)) if move.decision else self.ANY_TIME

    def offer(self, move: Move, seat: Seat) -> Offer | None:
        if move.objection(self, seat):
            return None
        form = move.form(self, seat)
        if not form.answerable:
            return None
        prompt, hint = self.prompt(move, seat), _worded(move.hint, self, seat)
        confirm = _worded(move.confirm, self, seat)
        return Offer(move.name, prompt, move.kind, form, hint, move.group, move.likely, confirm)

    def may(self, seat: Seat, name: str) -> bool:
        """Whether the move's guards hold."""
        return self.moves[name].objection(self, seat) is None

    def offers(self, seat: Seat, *, hosting: bool = False) -> list[Offer]:
        moves = (move for move in self.moves.values() if move.label and (hosting or not move.host))
        return [offer for move in moves if (offer := self.offer(move, seat))]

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
            raise Refusal("There is nothing to choose from just now.")
        read = form.read(args)
        if move.check:
            move.check(self, seat, **read)
        return read
