"""Rare counts, and many comparisons."""

from math import comb
from pathlib import Path

import pytest

from tableside import lab
from tableside.engine import Chance, Refusal
from tableside.lab import estimates
from tableside.lab.estimates import Products, Sums, as_pairs

IDLE_RULE = Path(__file__).parents[1] / "support" / "idle_rule.py"
GAMES = 200
RARE = (0.1, 0.3, 1, 2, 3, 3.2, 4, 5, 7, 10)
"""How often it happens in a run, on average."""


def chance_of(times, expected):
    rate = expected / GAMES
    return comb(GAMES, times) * rate**times * (1 - rate) ** (GAMES - times)


def sums_of(times, usual=0, rare=1):
    return Sums.of(as_pairs([rare] * times + [usual] * (GAMES - times)))


@pytest.mark.parametrize(
    "interval",
    [
        lambda times: estimates.of_a_mean(sums_of(times), 0, min(times, 1)),
        lambda times: estimates.of_a_share(sums_of(times)),
    ],
)
def test_a_rare_counts_interval_holds_the_truth_about_95_times_in_100(interval):
    found = [interval(times) for times in range(40)]
    covered = [
        sum(chance_of(n, mean) for n, it in enumerate(found) if it.low <= mean / GAMES <= it.high)
        for mean in RARE
    ]
    assert min(covered) > 0.93
    assert sum(covered) / len(covered) < 0.975


@pytest.mark.parametrize(("mean", "covered"), [(1, 62), (2, 79), (3, 88), (5, 93), (10, 95)])
def test_events_of_varying_size_are_covered_as_often_as_the_manual_says(mean, covered):
    chance = Chance(1)

    def holds(times):
        sizes = [chance.roll(6).face for _ in range(times)]
        sums = Sums.of(as_pairs(sizes + [0] * (GAMES - times)))
        it = estimates.of_a_mean(sums, 0, max(sizes, default=0))
        return it.low <= 3.5 * mean / GAMES <= it.high

    shares = (chance_of(n, mean) * sum(holds(n) for _ in range(100)) for n in range(3 * mean + 5))
    assert sum(shares) == pytest.approx(covered, abs=2)


def test_what_is_rare_need_not_be_measured_from_zero():
    _, low, high = estimates.of_a_mean(sums_of(2), 0, 1)
    assert estimates.of_a_mean(sums_of(2, 7, 8), 7, 8)[1:] == pytest.approx((7 + low, 7 + high))
    assert estimates.of_a_mean(sums_of(2, 7, 6), 6, 7)[1:] == pytest.approx((7 - high, 7 - low))


@pytest.mark.parametrize("mean", [1, 2, 4])
def test_a_rare_difference_is_not_taken_to_be_certain(mean):
    def holds(times):
        it = estimates.of_a_difference(sums_of(0), sums_of(times), Products(0, 0, times, GAMES))
        return it.low <= mean / GAMES <= it.high

    assert sum(chance_of(times, mean) for times in range(30) if holds(times)) > 0.95


def test_each_interval_widens_with_the_number_of_values():
    def reach(values):
        it = lab.compare(IDLE_RULE, "idle", range(values), 200, seed=1, workers=1)
        return it.differences["1"]["first"].high - it.differences["1"]["first"].mean

    # Student's quantiles on 199 degrees, for 95% and for its seventh root.
    assert reach(8) / reach(2) == pytest.approx(2.710 / 1.972, rel=0.002)


def test_a_difference_that_stands_out_only_among_its_own_values_is_called_doubtful():
    runs = (lab.compare(IDLE_RULE, "idle", [0, 1], 20, seed=seed) for seed in range(200))
    found = next(run for run in runs if "may be luck, and need more" in run.findings[1])
    assert any(it.is_clear_of_zero for it in found.differences["1"].values())
    assert "clearly" not in " ".join(found.findings)


@pytest.mark.slow
@pytest.mark.parametrize("values", [3, 8])
def test_equal_values_seem_to_differ_about_once_in_twenty(values):
    runs = [
        lab.compare(IDLE_RULE, "idle", range(values), 25, seed=seed, workers=1)
        for seed in range(400)
    ]
    by_one_measure = sum(
        any(each["first"].is_clear_of_zero for each in run.differences.values()) for run in runs
    )
    by_any_finding = sum("clearly" in " ".join(run.findings) for run in runs)
    assert 5 <= by_one_measure <= 30
    assert 5 <= by_any_finding <= 30


def test_values_go_with_one_rule_or_in_a_dict():
    for call in (("idle",), ({"idle": [0, 1]}, 50)):
        with pytest.raises(Refusal, match="a house rule and its values"):
            lab.compare(IDLE_RULE, *call)
