"""Whom a game waits for: seats that are asked together, or that take turns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from types import MethodType
from typing import Annotated, Any, Generic, TypeVar, cast

from msgspec import Struct

from tableside.engine.seats import Seat
from tableside.engine.secrets import Secret, fields_of, owner
from tableside.engine.widgets import Wait

T = TypeVar("T")


class Answer(Struct, Generic[T]):
    seat: Seat
    value: Annotated[T | None, Secret(owner)]
    passed: Annotated[bool, Secret(owner)] = False
    """They gave none, which the others cannot tell."""


class Asked(Struct, Generic[T]):
    """These seats are asked, and these are their answers. Each sees only its own."""

    waiting: list[Seat] = []
    key: int | str = 0
    """Tells this question from the last, so that a late answer cannot land in the next."""
    answers: list[Answer[T]] = []
    is_open: bool = False

    def ask(self, seats: Iterable[Seat]) -> None:
        self.waiting, self.answers, self.is_open = list(seats), [], True
        self.key = self.key + 1 if isinstance(self.key, int) else 1

    def answer(self, seat: Seat, value: T) -> None:
        """It takes the place of any that this seat has given."""
        self.drop(seat)
        self.answers.append(Answer(seat, value))

    def skip(self, seat: Seat) -> None:
        """Go on without an answer from this seat."""
        if seat in self.waiting:
            self.waiting.remove(seat)
            self.answers.append(Answer(seat, None, passed=True))

    def drop(self, seat: Seat) -> None:
        """As if this seat had never been asked."""
        if seat in self.waiting:
            self.waiting.remove(seat)
        self.answers = [it for it in self.answers if it.seat != seat]

    @property
    def all_in(self) -> bool:
        return self.is_open and not self.waiting

    def close(self) -> dict[Seat, T]:
        """End the question, and give its answers in the order of the seats."""
        answers = sorted(self.answers, key=lambda answer: answer.seat)
        self.waiting, self.answers, self.is_open = [], [], False
        return {it.seat: cast(T, it.value) for it in answers if not it.passed}


class Turns(Struct):
    """These seats go one after another, round and round."""

    seats: list[Seat] = []
    at: int = 0

    @property
    def now(self) -> Seat:
        return self.seats[self.at]

    @property
    def waiting(self) -> list[Seat]:
        return self.seats[self.at : self.at + 1]

    def next(self) -> Seat:
        self.at = (self.at + 1) % len(self.seats)
        return self.now

    def drop(self, seat: Seat) -> None:
        """Take a seat out of the order. If it was on turn, the next one now is."""
        if seat in self.seats:
            place = self.seats.index(seat)
            del self.seats[place]
            self.at = (self.at - (place < self.at)) % (len(self.seats) or 1)


def kept_in(state: object) -> Iterator[Asked[Any] | Turns]:
    """Every question and turn order that is kept in a state."""
    if isinstance(state, Asked | Turns):
        yield state
    elif isinstance(state, dict | list | tuple):
        for item in state.values() if isinstance(state, dict) else state:
            yield from kept_in(item)
    else:
        for name in fields_of(cast(type, type(state))):
            yield from kept_in(getattr(state, name))


Who = Callable[[Any], Asked[Any] | Turns | None]


@dataclass(frozen=True, eq=False)
class Asking:
    """A guard that also gives its moves their prompt key, and the game its wait."""

    who: Who
    to: str | Callable[[Any], str]
    reason: str
    stand_in: str
    secret: bool
    changeable: bool = False
    move: str = ""

    @property
    def name(self) -> str:
        return self.who.__name__

    def __call__(self, game: Any, seat: Seat) -> bool:
        asked = self.who(game)
        if self.changeable and isinstance(asked, Asked):
            return seat in asked.waiting or any(it.seat == seat for it in asked.answers)
        return asked is not None and seat in asked.waiting

    def __get__(self, game: object, kind: type) -> Any:
        """In a class it is a method, as any guard is."""
        return self if game is None else MethodType(self, game)

    def wait(self, game: Any) -> Wait | None:
        return next(iter(waits_for([self], game)), None)

    def under_way(self, reason: str) -> Callable[..., bool]:
        """A guard that holds, for any seat, while someone has yet to answer."""
        return self._guard(reason, is_waiting=True)

    def over(self, reason: str) -> Callable[..., bool]:
        """A guard that holds, for any seat, while nobody has."""
        return self._guard(reason, is_waiting=False)

    def _guard(self, reason: str, *, is_waiting: bool) -> Callable[..., bool]:
        who = self.who

        def test(game: Any, seat: Seat) -> bool:
            asked = who(game)
            return bool(asked and asked.waiting) is is_waiting

        vars(test)["reason"] = reason
        return test

    def key(self, game: Any, seat: Seat) -> str:
        """Each question is one decision. In a turn, each move is."""
        asked = self.who(game)
        key = asked.key if isinstance(asked, Asked) else None
        return f"{self.name}-{key or game.decision(seat)}"

    def skip(self, game: Any, seat: Seat) -> None:
        """Go on without this seat's answer, or without its turn."""
        asked = self.who(game)
        if isinstance(asked, Asked):
            asked.skip(seat)
        elif asked is not None and seat in asked.waiting:
            asked.next()


def waits_for(askings: Iterable[Asking], game: Any) -> list[Wait]:
    waits = []
    for it in askings:
        asked = it.who(game)
        if asked is not None and (seats := asked.waiting):
            waits.append(Wait(seats[:], it.to if isinstance(it.to, str) else it.to(game), it.move))
    return waits


def asking(
    to: str | Callable[[Any], str],
    otherwise: str = "The game is not waiting for you.",
    *,
    stand_in: str = "Go on without {name}",
    secret: bool = True,
    changeable: bool = False,
    move: str = "",
) -> Callable[[Who], Asking]:
    """Mark a function of `(game)` that gives an `Asked`, a `Turns`, or None if nobody is asked.

    `to` ends "Waiting for Ann…", and `otherwise` is what anyone else reads. While it is `secret`,
    not even a stand-in's move can be taken back, since it may be what turns the answers over.
    With `changeable`, a seat can answer again while the question is open. `move` names the one
    that is wanted, where those who are asked have others.
    """
    return lambda who: Asking(who, to, otherwise, stand_in, secret, changeable, move)
