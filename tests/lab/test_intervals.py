"""Rare counts, and many comparisons."""

import re
from math import comb
from pathlib import Path

import pytest

from tableside import lab
from tableside.engine import Chance, Refusal
from tableside.lab import estimates, figures
from tableside.lab.estimates import Sums, as_pairs
from tableside.lab.tally import Series

IDLE_RULE = Path(__file__).parents[1] / "support" / "idle_rule.py"
GAMES = 200
RARE = (0.1, 0.3, 1, 2, 3, 3.2, 4, 5, 7, 10)
"""How often it happens in a run, on average."""


def chance_of(times, expected):
    rate = expected / GAMES
    return comb(GAMES, times) * rate**times * (1 - rate) ** (GAMES - times)


def sums_of(times, usual=0, rare=1):
    return Sums.of(as_pairs([rare] * times + [usual] * (GAMES - times)))


def series_of(readings, first=None):
    return Series.of(readings, as_pairs(readings), first and as_pairs(first), range(GAMES))


def estimate(readings, of=estimates.of_a_mean):
    series = series_of(readings)
    return of(series.sums, series.least[0], series.most[0])


def coverage(found, truth, rates=RARE):
    """Among the runs that give an interval. `found` has some, for each number of events."""

    def at(mean):
        cases = [(chance_of(n, mean), it) for n, some in found.items() for it in some]
        held = (chance for chance, it in cases if it.low <= truth(mean / GAMES) <= it.high)
        return 100 * sum(held) / sum(chance for chance, _ in cases)

    return list(map(at, rates))


@pytest.mark.parametrize(
    ("of", "usual", "rare", "at_most"),
    [
        (estimates.of_a_mean, 0, 1, 97.5),
        (estimates.of_a_mean, 0, -1, 97.5),
        (estimates.of_a_mean, 3, 2, 97.5),
        (estimates.of_a_mean, 10**9, 10**9 + 1, 97.5),
        (estimates.of_a_mean, 0.1, 0.35, 98),
        (estimates.of_a_share, 0, 1, 97.5),
        (estimates.of_a_share, 0.5, 1, 99.5),
    ],
)
def test_a_rare_events_interval_holds_the_truth_about_95_times_in_100(of, usual, rare, at_most):
    found = {n: [estimate([rare] * n + [usual] * (GAMES - n), of)] for n in range(40)}
    covered = coverage(found, lambda rate: usual + (rare - usual) * rate)
    assert min(covered) > 93
    assert sum(covered) / len(covered) < at_most


def test_so_does_that_of_a_figure_that_few_games_give():
    chance = Chance(1)

    def run(times):
        return estimate([chance.roll(6).face for _ in range(times)] + [None] * (GAMES - times))

    found = {times: [run(times) for _ in range(150)] for times in range(2, 20)}
    assert min(coverage(found, lambda rate: 3.5)) > 93


def test_a_share_is_no_surer_for_having_met_one_small_event():
    never, once = (
        estimate([(times, 1)] + [(0, 6)] * (GAMES - 1), estimates.of_a_share) for times in (0, 1)
    )
    assert once.high == pytest.approx(never.high)


def test_a_total_for_each_rare_event_is_covered_as_often_as_the_manual_says():
    found = {n: [estimate([(1, 1)] * n + [(1, 0)] * (GAMES - n))] for n in range(2, 40)}
    assert min(coverage(found, lambda rate: 1 / rate, RARE[1:])) > 90


def test_events_that_go_either_way_are_covered_as_often_as_the_manual_says():
    chance = Chance(1)

    def run(times):
        return estimate([chance.choose((1, -1)) for _ in range(times)] + [0] * (GAMES - times))

    found = {times: [run(times) for _ in range(80)] for times in range(22)}
    covered = coverage(found, lambda rate: 0, (1, 2, 3, 5, 10))
    assert covered == pytest.approx([53, 54, 67, 85, 95], abs=3)


def test_what_never_varied_is_not_said_to_be_certain(tiny):
    lives = "Metric('Lives', lambda game: 3, says='It leaves {} lives.')"
    seldom = "Metric('Seldom', lambda game: 1 if game.state.face == 6 else None)"
    file = tiny(study=f"metrics=dict(lives={lives}, seldom={seldom})")
    run = lab.simulate(file, 30, seed=1)
    assert run.metrics["lives"] == pytest.approx((3, 2.9, 3.1), abs=0.001)
    assert "It leaves 3.00 lives. That never varied in this run." in run.findings
    assert re.fullmatch(r"0\.\d+ to 1\.\d+, from \d games", run.range_of("seldom"))

    found = lab.compare(file, "v", [0, 1], 30, seed=1)
    assert found.change_in("1", "lives") == "the same in every game"
    assert "Too few games gave a figure, so there is no verdict on: Seldom." in found.findings


def test_a_narrow_range_is_shown_with_places_enough_to_tell_its_ends_apart():
    assert figures.interval(lab.Estimate(2.999, 2.9962, 2.9999)) == "2.996 to 3.000"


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


@pytest.mark.parametrize(
    ("first", "usual", "rare"), [(0, 0, 1), (3, 3, 2), (3, 11, 12), (3, 3, 2.75)]
)
def test_a_rare_difference_is_not_taken_to_be_certain(first, usual, rare):
    def run(times):
        other = series_of([rare] * times + [usual] * (GAMES - times), [first] * GAMES)
        return other.less(series_of([first] * GAMES), 0.95)

    found = {times: [run(times)] for times in range(40)}
    assert min(coverage(found, lambda rate: usual - first + (rare - usual) * rate)) > 94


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
