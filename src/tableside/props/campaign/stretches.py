"""What begins and ends in a campaign besides its evenings, such as a quest or a battle."""

import re
from functools import cache
from typing import Any, ClassVar, cast

from msgspec import Struct

from tableside.engine import Moment, Seat, guard
from tableside.engine.moves import Guard
from tableside.engine.secrets import fields_of
from tableside.props.campaign.state import GM


class Stretch(Struct):
    """Each kind is a subclass, and the state keeps one of it."""

    endings: ClassVar[tuple[str, ...]] = ()
    """The marks of the events that end one, if those can post lines and so be reversed."""
    count: int = 0
    open: bool = False
    title: str = ""
    undecided: bool = False
    """Its ending was reversed, so it can be ended again until the next one begins."""

    @property
    def kind(self) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(self).__name__)

    @property
    def heading(self) -> str:
        return f"{self.kind} {self.count}{self.title and f': {self.title}'}"

    def __str__(self) -> str:
        """As the subject of a sentence."""
        return f"{self.kind} {self.count}{self.title and f', “{self.title}”,'}"

    def begin(self, game: Any, title: str = "") -> None:
        self.count += 1
        self.title, self.open, self.undecided = title, True, False
        name = f"{self.kind} {self.count}"
        shown = Moment(name, result=title, seconds=4 if title else 2, spares=(GM,))
        game.say(f"{self} begins.", mark=self.kind.lower(), show=shown)

    def end(self) -> None:
        self.open = self.undecided = False

    @classmethod
    def under_way(cls, reason: str) -> Guard:
        """A guard that holds while one can be ended."""

        @guard(reason)
        def test(game: Any, seat: Seat) -> bool:
            return bool((it := cls._of(game)).open or it.undecided)

        return test

    @classmethod
    def over(cls, reason: str) -> Guard:
        """A guard that holds while one can begin."""
        return guard(reason)(lambda game, seat: not cls._of(game).open)

    @classmethod
    def _of(cls, game: Any) -> "Stretch":
        found: Stretch = getattr(game.state, _field_for(cast(Any, cls), game.state_type))
        return found


@cache
def _field_for(kind: Any, state: Any) -> str:
    for name, hint in fields_of(state).items():
        if hint is kind:
            return name
    name = kind.__name__
    raise TypeError(f"{state.__name__} needs a field of `{name} = field(default_factory={name})`.")
