"""Finds a sum that makes a target, exactly, under any rule for division.

Two things keep it quick. It never goes below zero: whatever a sum can make with negative steps,
it can make by always taking the smaller from the larger. And it lists the values of groups of up to
four numbers only. For more, it works back from the target to what the rest would have to make.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import gcd, prod
from typing import Any, Generic, TypeVar

from tableside.props.sums import Division, Step, Sum

MOST_NUMBERS = 6
LARGEST_NUMBER = 99
WILD = 0
"""Stands for any number from 1 to 10."""

Numbers = tuple[int, ...]
"""Always in order, so that equal groups share their work."""
Ratio = tuple[int, int]
V = TypeVar("V")


def using_all(numbers: Iterable[int], target: int, division: Division) -> Sum | None:
    return _using_all(tuple(sorted(numbers)), target, division)


def using_some(
    numbers: Iterable[int], target: int, division: Division
) -> tuple[Numbers, Sum] | None:
    """As few of the numbers as will make the target, six at most, and their sum."""
    return _using_some(tuple(sorted(numbers)), target, division)


@lru_cache(maxsize=50_000)
def _using_some(numbers: Numbers, target: int, division: Division) -> tuple[Numbers, Sum] | None:
    for size in range(1, min(len(numbers), MOST_NUMBERS) + 1):
        # Wild numbers sort first, and are worth keeping.
        for group in sorted(_groups(numbers, size), key=lambda group: group.count(WILD)):
            if (sum := _using_all(group, target, division)) is not None:
                return group, sum
    return None


def _groups(numbers: Numbers, size: int) -> Iterator[Numbers]:
    """Each different group once, so that a large hand of like cards costs little."""
    if size == 0:
        yield ()
        return
    for n, number in enumerate(numbers):
        if n == 0 or number != numbers[n - 1]:
            for rest in _groups(numbers[n + 1 :], size - 1):
                yield (number, *rest)


@lru_cache(maxsize=50_000)
def _using_all(numbers: Numbers, target: int, division: Division) -> Sum | None:
    search = _SEARCHES[division]
    tame = [number for number in numbers if number != WILD]
    for wilds in combinations_with_replacement(range(1, 11), len(numbers) - len(tame)):
        sum = search.find(tuple(sorted([*tame, *wilds])), search.whole(target))
        if sum is not None:
            return sum
    return None


@lru_cache(maxsize=5000)
def _splits(numbers: Numbers) -> list[tuple[Numbers, Numbers]]:
    """Each way to part the numbers in two, the smaller part first."""
    found = {}
    for size in range(1, len(numbers) // 2 + 1):
        for places in combinations(range(len(numbers)), size):
            few = tuple(numbers[n] for n in places)
            rest = tuple(number for n, number in enumerate(numbers) if n not in places)
            if rest not in found:
                found[few] = rest
    return list(found.items())


class _Search(ABC, Generic[V]):
    def __init__(self) -> None:
        self.values = lru_cache(maxsize=1000)(self._values)

    @abstractmethod
    def whole(self, number: int) -> V: ...

    @abstractmethod
    def results(self, these: Iterable[V], those: Sequence[V]) -> set[V]:
        """All that one step can make of one of these and one of those."""

    @abstractmethod
    def partners(self, a: V, target: V, rest: Numbers) -> Iterable[tuple[V, str]]:
        """Each b that makes the target with a, which is not 0, and how: such as "b-a"."""

    def _values(self, numbers: Numbers) -> set[V]:
        if len(numbers) == 1:
            return {self.whole(numbers[0])}
        parts = (
            self.results(self.values(rest), [*self.values(few)]) for few, rest in _splits(numbers)
        )
        return set().union(*parts)

    def find(self, numbers: Numbers, target: V) -> Sum | None:
        if len(numbers) <= 4 and target not in self.values(numbers):
            return None
        if len(numbers) == 1:
            return numbers[0]
        zero = self.whole(0)
        for few, rest in _splits(numbers):
            listed = self.values(rest) if len(rest) <= 4 else None
            for a in self.values(few):
                if a != zero:
                    partners = self.partners(a, target, rest)
                elif target != zero:
                    partners = [(target, "b+a")]
                else:
                    partners = [(self.whole(sum(rest)), "b*a")]
                for b, how in partners:
                    if (listed is None or b in listed) and (
                        right := self.find(rest, b)
                    ) is not None:
                        return _step(self.find(few, a), how, right)
        return None


def _step(a: Sum | None, how: str, b: Sum) -> Step:
    assert a is not None
    # 3 + 4 reads better than 4 + 3.
    a_first = how[0] == "a" or (how[1] in "+*" and isinstance(b, int))
    return Step(a, how[1], b) if a_first else Step(b, how[1], a)


class _Wholes(_Search[int]):
    def __init__(self, division: Division) -> None:
        super().__init__()
        self.division = division

    def whole(self, number: int) -> int:
        return number

    def results(self, these: Iterable[int], those: Sequence[int]) -> set[int]:
        found: set[int] = set()
        for a in those:
            found.update(
                [a + b for b in these], [abs(a - b) for b in these], [a * b for b in these]
            )
            if self.division == "round-down" and a:
                found.update([b // a for b in these], [a // b for b in these if b])
            elif self.division == "exact" and a:
                found.update([b // a for b in these if not b % a])
                found.update([a // b for b in these if b and not a % b])
        return found

    def partners(self, a: int, target: int, rest: Numbers) -> Iterator[tuple[int, str]]:
        yield (target - a, "b+a") if target >= a else (a - target, "a-b")
        yield target + a, "b-a"
        if not target % a:
            yield target // a, "b*a"
        if self.division == "exact":
            yield target * a, "b/a"
            if target and not a % target:
                yield a // target, "a/b"
        elif self.division == "round-down":
            # Rounding cannot be undone, so look through what the rest can make.
            if target * a <= prod(max(number, 2) for number in rest):
                yield from [(b, "b/a") for b in self.values(rest) if b // a == target]
            if target <= a:
                yield from [(b, "a/b") for b in self.values(rest) if b and a // b == target]


class _Fractions(_Search[Ratio]):
    """On pairs in lowest terms, which are many times quicker than Fraction."""

    def whole(self, number: int) -> Ratio:
        return number, 1

    def results(self, these: Iterable[Ratio], those: Sequence[Ratio]) -> set[Ratio]:
        return {
            (top // (common := gcd(top, under)), under // common)
            for p, q in these
            for r, s in those
            for top, under in (
                (p * s + r * q, q * s),
                (abs(p * s - r * q), q * s),
                (p * r, q * s),
                (p * s, q * r),
                (q * r, p * s),
            )
            if under
        }

    def partners(self, a: Ratio, target: Ratio, rest: Numbers) -> list[tuple[Ratio, str]]:
        (p, q), (r, s) = target, a
        return [
            ((top // (common := gcd(top, under)), under // common), how)
            for top, under, how in (
                (abs(p * s - r * q), q * s, "b+a" if p * s >= r * q else "a-b"),
                (p * s + r * q, q * s, "b-a"),
                (p * s, q * r, "b*a"),
                (p * r, q * s, "b/a"),
                (q * r, p * s, "a/b"),
            )
            if under
        ]


_SEARCHES: dict[Division, _Search[Any]] = {
    "exact": _Wholes("exact"),
    "fractions": _Fractions(),
    "round-down": _Wholes("round-down"),
    "none": _Wholes("none"),
}
