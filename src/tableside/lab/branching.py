"""A chance that takes every way in turn. Its dice branch only on what a rule asks of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from tableside.engine import Chance, Die

T = TypeVar("T")


class Branching(Chance):
    """Run the same code once for each of `paths()`."""

    def __init__(self, alike: Callable[[Any], Hashable] | None = None) -> None:
        super().__init__(0)
        self._alike = alike
        self._forks: list[list[Any]] = []
        """On the way to here: the branch that is being taken, and each one's thing and weight."""
        self._depth = 0
        self.ways, self.out_of = 1, 1
        """The chance of the path so far."""

    def paths(self) -> Iterator[None]:
        forks = self._forks = []
        while True:
            self._depth, self.ways, self.out_of = 0, 1, 1
            yield
            while forks and forks[-1][0] == len(forks[-1][1]) - 1:
                forks.pop()
            if not forks:
                return
            forks[-1][0] += 1

    def fork(self, branches: Callable[[], Sequence[tuple[T, int]]], out_of: int) -> T:
        if self._depth == len(self._forks):
            self._forks.append([0, branches()])
        taken, listed = self._forks[self._depth]
        thing: T = listed[taken][0]
        self._depth += 1
        self.ways *= listed[taken][1]
        self.out_of *= out_of
        return thing

    def roll(self, sides: int, typed: int | None = None) -> Die:
        return _LazyDie(sides, self) if typed is None else super().roll(sides, typed)

    def choose(self, among: Sequence[T]) -> T:
        def places() -> list[tuple[int, int]]:
            keys = list(map(self._alike, among) if self._alike else range(len(among)))
            return [(keys.index(key), ways) for key, ways in Counter(keys).items()]

        return among[self.fork(places, len(among))]

    def happens(self, percent: int) -> bool:
        ways = ((True, percent), (False, 100 - percent))
        return self.fork(lambda: [way for way in ways if way[1]], 100)


class _LazyDie(Die):
    def __init__(self, sides: int, chance: Branching) -> None:
        self.sides, self.real, self._chance = sides, False, chance
        self._faces = list(range(1, sides + 1))
        """Those that it could still show."""

    def shows(self, face: int) -> bool:
        left = len(self._faces)
        if face in self._faces and left > 1:
            if self._chance.fork(lambda: ((True, 1), (False, left - 1)), left):
                self._faces = [face]
            else:
                self._faces.remove(face)
        return self._faces == [face]

    @property
    def face(self) -> int:  # type: ignore[override]
        faces = self._faces
        self._faces = [self._chance.fork(lambda: [(face, 1) for face in faces], len(faces))]
        return self._faces[0]
