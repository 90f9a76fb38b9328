"""A chance that takes every way in turn. Its dice branch only on what a rule asks of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from math import isclose, lcm
from typing import Any, NoReturn, TypeVar

from tableside.engine import Chance, Die, Refusal
from tableside.engine.chance import instead

T = TypeVar("T")

MOST_BRANCHES = 400_000
MOST_FORKS = 1000
"""On one path. A rule that rolls until it gets a 6 has a path for every number of rolls."""
NEGLIGIBLE = 1e-9
"""A chance of giving up on a move that no run is long enough to show."""
_Forks = list[list[Any]]


class Unbranched(Exception):
    """A draw cannot be followed down every branch, so no figure that it reaches would be exact."""


class TooManyBranches(Exception):
    """One step has more branches than can be gone through."""


class Branching(Chance):
    """Run the same code once for each of `paths()`. At any other time, it refuses to draw."""

    def __init__(self, alike: Callable[[Any], Hashable] | None = None) -> None:
        super().__init__(0)
        self._alike = alike
        self._forks: _Forks = []
        """On the way to here: the branch that is being taken, and each one's thing and weight."""
        self.depth = 0
        self.ways, self.out_of = 1, 1
        """The chance of the path so far."""
        self.runs = self._attempts = 0
        self.is_open = False
        self.failure: Exception | None = None
        """Kept, since the game may have caught it."""

    def paths(self) -> Iterator[None]:
        forks: _Forks = []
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
                self.fail(TooManyBranches(f"one step can make more than {MOST_FORKS:,} draws"))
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
            self.fail(TooManyBranches(f"one draw has {out_of:,} branches"))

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
        ways, out_of = (as_meant(percent) / 100).as_integer_ratio()
        return self.fork(lambda: ((True, ways), (False, out_of - ways)), out_of)

    def unrefused(self, attempt: Callable[[], T], tries: int) -> T | None:
        """Trying until one passes comes to one draw among those that do."""
        passing, out_of = self.fork(lambda: [(self._passing(attempt, tries), 1)], 1)
        if not passing:
            return None
        # Made again, since what it gives may be part of this path's own position.
        with self._aside(self.fork(lambda: passing, out_of)):
            return attempt()

    def _passing(
        self, attempt: Callable[[], object], tries: int
    ) -> tuple[list[tuple[_Forks, int]], int]:
        """Each path on which it is not refused, with its weight, and the sum of the weights."""
        found: list[tuple[_Forks, Fraction]] = []
        with self._aside([]):
            for _ in self.paths():
                self._attempts += 1
                if self._attempts > MOST_BRANCHES:
                    self.fail(
                        TooManyBranches(
                            f"its checks have more than {MOST_BRANCHES:,} things to try"
                        )
                    )
                with suppress(Refusal):
                    attempt()
                    found.append((list(map(list, self._forks)), Fraction(self.ways, self.out_of)))
        passes = sum(chance for _, chance in found)
        if found and float(1 - passes) ** tries > NEGLIGIBLE:
            self.fail(
                Unbranched(
                    f"So few arguments pass a move’s check that a bot may find none in {tries} "
                    "tries. Give the move `candidates`."
                )
            )
        scale = lcm(*(chance.denominator for _, chance in found))
        return [(forks, int(chance * scale)) for forks, chance in found], int(passes * scale)

    @contextmanager
    def _aside(self, forks: _Forks) -> Iterator[None]:
        """Draws made within follow these forks, and are no part of the path."""
        kept = self._forks, self.depth, self.ways, self.out_of, self.runs
        self._forks, self.depth = forks, 0
        try:
            yield
        finally:
            self._forks, self.depth, self.ways, self.out_of, self.runs = kept

    def __reduce__(self) -> tuple[type[Chance], tuple[int]]:
        # A copy would take one branch and tell nobody. A plain Chance hands its draws back here.
        return Chance, (0,)


def as_meant(number: float | Fraction) -> Fraction:
    """The float 0.1 is not quite a tenth, nor is 100 / 3 a third of 100."""
    if not isinstance(number, float):
        return Fraction(number)
    simple = Fraction(number).limit_denominator(10**6)
    return simple if isclose(simple, number, rel_tol=1e-15) else Fraction(str(number))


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
    def face(self) -> int:
        faces = self._possible()
        if len(faces) > 1:
            self._faces = [self._chance.fork(lambda: [(face, 1) for face in faces], len(faces))]
        return self._faces[0]

    @face.setter
    def face(self, face: int) -> None:
        self._faces = [face]

    def __reduce__(self) -> tuple[type[Die], tuple[int, int]]:
        # A copy is another die, which shows the same face.
        return Die, (self.sides, self.face)
