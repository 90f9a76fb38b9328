"""What begins and ends in a campaign besides its evenings, such as a quest or a battle."""

from operator import attrgetter
from typing import Any, ClassVar

from msgspec import Struct

from tableside.engine import Seat, guard
from tableside.engine.moves import Guard


class Stretch(Struct):
    """Each kind is a subclass, kept in the state under its name: `quest: Quest`."""

    endings: ClassVar[tuple[str, ...]] = ()
    """The marks of the events that end one, if those can post lines and so be reversed."""
    count: int = 0
    open: bool = False
    title: str = ""
    undecided: bool = False
    """Its ending was reversed, so it can be ended again until the next one begins."""

    @property
    def kind(self) -> str:
        return type(self).__name__

    @property
    def heading(self) -> str:
        return f"{self.kind} {self.count}{self.title and f': {self.title}'}"

    def __str__(self) -> str:
        """As the subject of a sentence."""
        return f"{self.kind} {self.count}{self.title and f', “{self.title}”,'}"

    def begin(self, game: Any, title: str = "") -> None:
        self.count += 1
        self.title, self.open, self.undecided = title, True, False
        game.say(f"{self} begins.", mark=self.kind.lower())

    def end(self) -> None:
        self.open = self.undecided = False

    @classmethod
    def under_way(cls, reason: str) -> Guard:
        """A guard that holds while one can be ended."""
        find = attrgetter(cls.__name__.lower())

        @guard(reason)
        def test(game: Any, seat: Seat) -> bool:
            return bool((it := find(game.state)).open or it.undecided)

        return test

    @classmethod
    def over(cls, reason: str) -> Guard:
        """A guard that holds while one can begin."""
        find = attrgetter(cls.__name__.lower())
        return guard(reason)(lambda game, seat: not find(game.state).open)
