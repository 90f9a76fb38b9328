from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tableside.props import sums
from tableside.props.solver import WILD, using_all, using_some

DIVISIONS = get_args(sums.Division)
divisions = st.sampled_from(DIVISIONS)


@cache
def brute_force(numbers, division):
    """Every value of every sum: join any two, in either order, by any sign, until one is left."""
    if len(numbers) == 1:
        return {numbers[0]}
    found = set()
    for i, j in permutations(range(len(numbers)), 2):
        a, b = numbers[i], numbers[j]
        steps = {a + b, a - b, a * b}
        if b and division != "none":
            quotient = Fraction(a, b)
            if division == "round-down" or quotient.denominator == 1:
                steps.add(int(quotient))
            elif division == "fractions":
                steps.add(quotient)
        rest = [number for k, number in enumerate(numbers) if k not in (i, j)]
        for step in steps:
            found |= brute_force(tuple(sorted([*rest, step])), division)
    return found


def assert_makes(sum, numbers, target, division):
    """Through its written form, so that the brackets are checked too."""
    read, _ = sums.read(sums.written(sum))
    assert sorted(sums.numbers_in(read)) == sorted(numbers)
    assert sums.value_of(read, division) == target


@settings(max_examples=60)
@given(st.lists(st.integers(1, 10) | st.integers(1, 99), min_size=1, max_size=5), divisions)
@example([1, 1, 1, 2, 2, 7], "exact")
@example([1, 1, 1, 1, 3, 3], "fractions")
@example([2, 2, 2, 9, 9, 9], "round-down")
@example([1, 4, 4, 4, 10, 10], "none")
def test_the_solver_agrees_with_brute_force(numbers, division):
    possible = brute_force(tuple(sorted(numbers)), division)
    for target in range(1, 100):
        sum = using_all(numbers, target, division)
        assert (sum is not None) == (target in possible), target
        if sum is not None:
            assert_makes(sum, numbers, target, division)


@given(st.lists(st.integers(1, 10), max_size=4), st.integers(1, 40), divisions)
def test_some_means_as_few_as_will_do(hand, target, division):
    sizes = [
        size
        for size in range(1, len(hand) + 1)
        for group in combinations(sorted(hand), size)
        if target in brute_force(group, division)
    ]
    found = using_some(hand, target, division)
    assert (len(found[0]) if found else None) == min(sizes, default=None)
    if found:
        assert_makes(found[1], found[0], target, division)


def test_566_of_715_hands_make_24():
    hands = list(combinations_with_replacement(range(1, 11), 4))
    assert (sum(using_all(hand, 24, "fractions") is not None for hand in hands), len(hands)) == (
        566,
        715,
    )


@pytest.mark.parametrize(
    ("numbers", "target", "answers"),
    [
        ((3, 4), 7, "yes yes yes yes"),
        ((8, 2), 4, "yes yes yes no"),
        ((7, 2), 3, "no no yes no"),
        ((1, 5, 5, 5), 24, "no yes no no"),
        ((3, 3, 8, 8), 24, "no yes yes no"),
    ],
)
def test_C8_worked_cases(numbers, target, answers):
    found = ["no" if using_all(numbers, target, each) is None else "yes" for each in DIVISIONS]
    assert found == answers.split()


def test_C6_a_match_uses_at_most_six():
    assert using_some([1] * 7, 9, "exact") is not None
    assert using_some([1] * 7, 12, "exact") is None


def test_a_wild_number_is_any_from_1_to_10_and_is_used_last():
    assert [using_all([WILD], target, "exact") for target in (1, 10, 11)] == [1, 10, None]
    assert sums.written(using_all([WILD, 4], 13, "none")) == "4 + 9"
    assert using_some([WILD, 3, 7], 7, "exact") == ((7,), 7)
