"""Moves and their guards. Legality is stated here once, for buttons, refusals and bots alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from inspect import signature
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from tableside.engine.asked import Asking
from tableside.engine.chance import Chance
from tableside.engine.fields import Field, Group, check_codes, with_names
from tableside.engine.parameters import Parameter, fields_for, parameters_of
from tableside.engine.prices import Currency, Price, price_tag
from tableside.engine.seats import Seat
from tableside.engine.spelling import holds_seats, seats_in

Status = Literal["lobby", "playing", "over"]
Kind = Literal["game", "table"]
Guard = Callable[[Any, Seat], bool]
T = TypeVar("T")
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
    """Mark a test of `(game, seat)` as a guard. `reason` is what a player reads when it fails."""

    if not isinstance(reason, str):
        raise TypeError('A guard needs its reason, as in @guard("It is not your turn.").')

    def mark(test: Method) -> Method:
        vars(test)["reason"] = reason
        return test

    return mark


def unless(test: Guard, reason: str) -> Guard:
    """A guard that holds whenever that one does not."""
    return guard(reason)(lambda game, seat: not test(game, seat))


def can_choose(ask: Callable[[Any, Seat], Field], reason: str) -> Guard:
    """A guard that holds while that field has something to choose from."""
    return guard(reason)(lambda game, seat: ask(game, seat).answerable)


Words = str | Callable[[Any, Seat], str]


class How(TypedDict, total=False):
    """The options of a move."""

    when: Sequence[Status]
    """The statuses in which it can be made. By default, only in play."""
    decision: str | Callable[[Any, Seat], object]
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
    passes: bool
    """It only lets the game go on, so it is no part of a game's length."""
    unnamed: bool
    """Nobody is told who made it, and nothing that is stored says so."""


def move(label: Words, *guards: Guard, **how: Unpack[How]) -> Callable[[Method], Method]:
    """Mark a function of `(game, seat, ...)` as a move. `label` is the words on its button.

    Each further parameter is `Annotated` with a field, or with a function of `(game, seat)` that
    gives the field as things stand (None: nothing to ask). A move with a stand-in and an empty
    label is only ever made for someone away.
    """
    if hasattr(label, "reason"):
        raise TypeError('A move needs its label first, as in @move("Draw", a_guard).')
    for test in guards:
        if not hasattr(test, "reason"):
            raise TypeError(_not_a_guard(test))
    asking = next((test for test in guards if isinstance(test, Asking)), None)
    prices = tuple(test for test in guards if isinstance(test, Price))
    if asking:
        how.setdefault("decision", asking.key)
    how.setdefault("public", "stand_in" in how and not (asking and asking.secret))

    def mark(run: Method) -> Method:
        arity = len(signature(run).parameters) - 2
        is_plain = not (arity > 0 or prices or "check" in how)
        vars(run)["move"] = Move(
            run, run.__name__, label, guards, asking, prices, arity, is_plain, **how
        )
        return run

    return mark


def _not_a_guard(test: object) -> str:
    if isinstance(test, Currency):
        return f"Say how many {test.name} the move costs, by calling the Currency with an amount."
    if getattr(test, "__qualname__", "").startswith("asking.<locals>"):
        return 'Write @asking with brackets and what the wait is for, as in @asking("to vote").'
    name = getattr(test, "__name__", test)
    if name in ("over", "under_way"):
        return f'Call it with what a player reads when it fails, as in voting.{name}("Not now.").'
    return f'{name} is used as a guard, so it needs @guard("why not") above it.'


@dataclass(frozen=True)
class MoveMaker:
    first: tuple[Guard, ...]
    usual: How

    def __call__(
        self, label: Words, *guards: Guard, **how: Unpack[How]
    ) -> Callable[[Method], Method]:
        return move(label, *self.first, *guards, **(self.usual | how))

    def also(self, *guards: Guard, **how: Unpack[How]) -> "MoveMaker":
        """For those of the family that share these as well."""
        return MoveMaker((*self.first, *guards), self.usual | how)


def move_with(*first: Guard, **usual: Unpack[How]) -> MoveMaker:
    """`move`, for a family of moves that share these guards and options."""
    return MoveMaker(first, usual)


def no_answer(
    label: Words, asking: Asking, *guards: Guard, **how: Unpack[How]
) -> Callable[[Any, Seat], None]:
    """A move by which one who is asked passes. The host can make it for them if they are away."""

    if not isinstance(asking, Asking):
        raise TypeError('After its label, no_answer takes a function under @asking("to vote").')

    def run(game: object, seat: Seat) -> None:
        asking.skip(game, seat)

    run.__module__ = asking.who.__module__
    how.setdefault("stand_in", asking.stand_in)
    how.setdefault("likely", False)
    how.setdefault("passes", True)
    return move(label, asking, *guards, **how)(run)


def worded(words: str | Callable[[Any, Seat], T], mover: Any, seat: Seat) -> str | T:
    return words if isinstance(words, str) else words(mover, seat)


@dataclass(frozen=True, eq=False)
class Move:
    run: Callable[..., object]
    name: str
    label: Words
    guards: tuple[Guard, ...]
    asking: Asking | None
    prices: tuple[Price, ...]
    arity: int
    """How many parameters it has, after the seat."""
    is_plain: bool
    """It has no parameter, price or check, so a playout can simply run it."""
    when: Sequence[Status] = ("playing",)
    decision: str | Callable[[Any, Seat], object] | None = None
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
    passes: bool = False
    unnamed: bool = False

    @cached_property
    def parameters(self) -> list[Parameter]:
        return parameters_of(self.run)

    @cached_property
    def _independent(self) -> list[tuple[str, Any, bool]] | None:
        """The parameters, unless one narrows another."""
        narrows = any(it.narrowed_by for it in self.parameters)
        return None if narrows else [it[:3] for it in self.parameters]

    def fields(self, mover: Any, seat: Seat, label: str = "") -> Group:
        fields = fields_for(self.parameters, mover, seat)
        return Group(label, fields, [name for name in self._unasked if name in fields])

    def can_be_answered(self, mover: Any, seat: Seat) -> bool:
        return not self._unasked or self.fields(mover, seat).answerable

    def label_for(self, mover: Any, seat: Seat) -> str:
        label = worded(self.label, mover, seat)
        return label + price_tag(self.quoted, mover) if self.quoted else label

    def form(self, mover: Any, seat: Seat) -> Group:
        if not self.parameters:
            return Group(self.label_for(mover, seat), {})
        form = self.fields(mover, seat, self.label_for(mover, seat))
        check_codes(form.fields.values())
        if self.seat_parameters and (names := getattr(mover, "players", None)):
            named = self.seat_parameters & form.fields.keys()
            form.fields = {
                **form.fields,
                **{it: with_names(form.fields[it], names) for it in named},
            }
        return form

    @cached_property
    def quoted(self) -> list[Price]:
        """Its own prices, and any that a guard says will be paid later."""
        return [*self.prices, *filter(None, (getattr(it, "to_pay", None) for it in self.guards))]

    @cached_property
    def seat_parameters(self) -> set[str]:
        return {name for name, seats in seats_in(self.run).items() if holds_seats(seats)}

    def sample(
        self, mover: Any, seat: Seat, chance: Chance, checked: bool = True
    ) -> dict[str, Any] | None:
        """Arguments at random, or None if there are none that would do. Nothing is worded."""
        if self.candidates:
            candidates = self.candidates(mover, seat)
            return chance.choose(candidates) if candidates else None
        if self.check and checked:
            return chance.unrefused(partial(self._checked, mover, seat, chance), TRIES_AT_RANDOM)
        if (parameters := self._independent) is None:
            fields = self.fields(mover, seat)
            return fields.sample(chance) if fields.answerable else None
        args = {}
        for name, ask, is_required in parameters:
            field = ask(mover, seat) if callable(ask) else ask
            if field is None:
                continue
            if not field.answerable:
                if is_required:
                    return None
            elif is_required or chance.choose((True, False)):
                args[name] = field.sample(chance)
        return args

    def _checked(self, mover: Any, seat: Seat, chance: Chance) -> dict[str, Any] | None:
        if (args := self.sample(mover, seat, chance, checked=False)) is not None and self.check:
            self.check(mover, seat, **args)
        return args

    @cached_property
    def _unasked(self) -> dict[str, None]:
        return {it.name: None for it in self.parameters if it.is_required}

    def make(self, mover: Any, seat: Seat, args: Mapping[str, Any]) -> None:
        """Unchecked. A parameter with no default, and no field just now, is given None."""
        for price in self.prices:
            price.pay(mover, seat, args)
        self.run(mover, seat, **{**self._unasked, **args})

    def is_open(self, mover: Any, seat: Seat) -> bool:
        """As `objection`, for a caller who needs no words."""
        if mover.status not in self.when:
            return False
        for test in self.guards:  # noqa: SIM110 (a playout spends most of its time here)
            if not test(mover, seat):
                return False
        return True

    def objection(self, mover: Any, seat: Seat) -> str | None:
        """Why this seat cannot make the move now, if it cannot."""
        if mover.status not in self.when:
            return _NOT_NOW[mover.status]
        for test in self.guards:
            if not test(mover, seat):
                return worded(test.reason, mover, seat)  # type: ignore[attr-defined]
        return None
