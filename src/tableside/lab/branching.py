"""A chance that takes every way in turn. Its dice branch only on what a rule asks of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from math import isclose
from typing import Any, NoReturn, Self, TypeVar

from tableside.engine import Chance, Die
from tableside.engine.chance import instead

T = TypeVar("T")

MOST_BRANCHES = 400_000
MOST_FORKS = 1000
"""On one path. A rule that rolls until it gets a 6 has a path for every number of rolls."""


class Unbranched(Exception):
    """A draw cannot be followed down every branch, so no figure that it reaches would be exact."""


class Sprawl(Exception):
    """One step has more branches than can be gone through."""


class Branching(Chance):
    """Run the same code once for each of `paths()`. At any other time, it refuses to draw."""

    def __init__(self, alike: Callable[[Any], Hashable] | None = None) -> None:
        super().__init__(0)
        self._alike = alike
        self._forks: list[list[Any]] = []
        """On the way to here: the branch that is being taken, and each one's thing and weight."""
        self.depth = 0
        self.ways, self.out_of = 1, 1
        """The chance of the path so far."""
        self.runs = 0
        self.is_open = False
        self.failure: Exception | None = None
        """Kept, since the game may have caught it."""

    def paths(self) -> Iterator[None]:
        forks: list[list[Any]] = []
        while True:
            # Each time, since other paths may have been gone through within this one.
            self._forks = forks
            self.rewind()
            yield
            self.is_open = False
            while forks and forks[-1][0] == len(forks[-1][1]) - 1:
                forks.pop()
            if not forks:
                return
            forks[-1][0] += 1

    def rewind(self) -> None:
        """Go back to the beginning of this path."""
        self.depth, self.ways, self.out_of = 0, 1, 1
        self.runs += 1
        self.is_open = True

    def fail(self, failure: Exception) -> NoReturn:
        self.failure = self.failure or failure
        raise failure

    def fork(self, branches: Callable[[], Sequence[tuple[T, int]]], out_of: int) -> T:
        if not self.is_open:
            self.fail(Unbranched("Only a question’s `start` and `step` may draw on chance."))
        if self.depth == len(self._forks):
            if self.depth == MOST_FORKS:
                self.fail(Sprawl(f"one step can make more than {MOST_FORKS:,} draws"))
            # Shut, so that `alike` cannot draw.
            self.is_open = False
            self._forks.append([0, branches()])
            self.is_open = True
        taken, listed = self._forks[self.depth]
        thing: T = listed[taken][0]
        self.depth += 1
        self.ways *= listed[taken][1]
        self.out_of *= out_of
        return thing

    def _check_width(self, out_of: int) -> None:
        if out_of > MOST_BRANCHES:
            self.fail(Sprawl(f"one draw has {out_of:,} branches"))

    def roll(self, sides: int, typed: int | None = None) -> Die:
        if typed is not None:
            return super().roll(sides, typed)
        self._check_width(sides)
        return _LazyDie(sides, self)

    def choose(self, among: Sequence[T]) -> T:
        def places() -> list[tuple[int, int]]:
            self._check_width(len(among))
            if not self._alike:
                return [(place, 1) for place in range(len(among))]
            keys = list(map(self._alike, among))
            first = {key: place for place, key in reversed(list(enumerate(keys)))}
            return [(first[key], ways) for key, ways in Counter(keys).items()]

        return among[self.fork(places, len(among)) if len(among) > 1 else 0]

    def happens(self, percent: float) -> bool:
        if not 0 < percent < 100:
            return percent > 0
        ways, out_of = (_as_meant(percent) / 100).as_integer_ratio()
        return self.fork(lambda: ((True, ways), (False, out_of - ways)), out_of)

    def __reduce__(self) -> tuple[type[Chance], tuple[int]]:
        # A copy would take one branch and tell nobody. A plain Chance hands its draws back here.
        return Chance, (0,)


def _as_meant(percent: float) -> Fraction:
    """The float 0.1 is not quite a tenth, nor is 100 / 3 a third of 100."""
    if not isinstance(percent, float):
        return Fraction(percent)
    simple = Fraction(percent).limit_denominator(10**6)
    return simple if isclose(simple, percent, rel_tol=1e-15) else Fraction(str(percent))


class _LazyDie(Die):
    def __init__(self, sides: int, chance: Branching) -> None:
        self.sides, self.real, self._chance, self._run = sides, False, chance, chance.runs
        self._faces = list(range(1, sides + 1))
        """Those that it could still show."""

    def _possible(self) -> list[int]:
        chance = instead.get() or self._chance
        if chance is not self._chance or self._run != self._chance.runs:
            assert isinstance(chance, Branching)
            chance.fail(Unbranched("This die was rolled earlier. Keep its face in the state."))
        return self._faces

    def shows(self, face: int) -> bool:
        left = len(self._possible())
        if face in self._faces and left > 1:
            if self._chance.fork(lambda: ((True, 1), (False, left - 1)), left):
                self._faces = [face]
            else:
                self._faces.remove(face)
        return self._faces == [face]

    @property
    def face(self) -> int:  # type: ignore[override]
        faces = self._possible()
        if len(faces) > 1:
            self._faces = [self._chance.fork(lambda: [(face, 1) for face in faces], len(faces))]
        return self._faces[0]

    def __deepcopy__(self, memo: object) -> Self:
        return self
