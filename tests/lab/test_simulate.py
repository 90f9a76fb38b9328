import csv
import pickle
import re
from collections import Counter
from pathlib import Path

import pytest

from tableside import lab
from tableside.engine import Refusal
from tableside.engine.events import Chronicle
from tableside.games import installed
from tableside.lab import estimates
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout
from tableside.lab.readings import Reader

EXAMPLES = Path(__file__).parents[2] / "examples"
UNTIL_ONE = Path(__file__).parents[1] / "support" / "until_one.py"


@pytest.mark.slow
def test_each_kind_of_interval_covers_the_exact_value_about_95_times_in_100():
    exact = {"moves": 6, "twos": 1 / 6, "long": (5 / 6) ** 9}
    covered, runs = Counter(), 300
    for seed in range(runs):
        found = lab.compare(UNTIL_ONE, "sides", [6, 4], 100, seed=seed, workers=1)
        cases = [(name, found.first.metrics[name], value) for name, value in exact.items()]
        cases.append(("a difference", found.differences["4"]["moves"], -2))
        cases.append(("a difference of shares", found.differences["4"]["twos"], 1 / 4 - 1 / 6))
        covered.update(name for name, it, value in cases if it.low <= value <= it.high)
    # Two and a half standard errors either side of 95%, less a point for the skew of small runs.
    assert len(covered) == 5
    assert all(0.91 <= count / runs <= 0.982 for count in covered.values()), covered


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (120, 1.980)]
)
def test_students_quantiles_are_those_of_the_tables(freedom, t):
    assert estimates._student(freedom, 0.95) == pytest.approx(t, rel=0.01)


def test_a_share_has_wilsons_interval_even_at_zero():
    def share(readings):
        return estimates.of_a_share(estimates.Sums.of(estimates.as_pairs(readings)))

    assert share([False] * 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert share([True] * 810 + [False] * 190) == pytest.approx((0.81, 0.7845, 0.8331), abs=2e-4)


def test_a_seed_gives_the_same_result_whatever_the_workers(tmp_path):
    def run(workers, seed=5):
        file = tmp_path / f"{workers}.csv"
        how = {"bots": ["careful", "random"], "players": 3, "workers": workers, "csv": file}
        return lab.simulate(EXAMPLES / "pig.py", 210, seed=seed, **how).as_json(), file.read_text()

    assert run(1) == run(3) != run(1, seed=6)


@pytest.mark.parametrize("game", installed())
def test_a_game_told_as_a_story_is_the_game_that_was_counted(game):
    playout = Playout(Plan.of(Setup.of(game, {}), seed=3))
    chronicle = Chronicle()
    chronicle.waits = False
    reader, seating = Reader(playout.kind, playout.plan.bots), playout.seating(2)
    told, silent = (reader.row(*playout.play(2, each), seating) for each in (chronicle, None))
    assert told == silent

    run = lab.simulate(game, 3, seed=3)
    assert run.story("longest").startswith(f"# {playout.kind.title}")
    assert (run.unfinished, run.metrics.keys() >= playout.kind.study.metrics.keys()) == (0, True)
    assert run.findings[0] in run.report().replace("&#39;", "'")


def test_the_csv_has_a_row_a_game_and_the_longest_can_be_read(tmp_path):
    run = lab.simulate(UNTIL_ONE, 60, seed=1, csv=tmp_path / "games.csv")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(1, 61))
    lengths = [int(row["moves"]) for row in rows]
    assert (sum(lengths), sum(lengths) / 60) == (run.as_json()["moves"], run.metrics["moves"].mean)
    assert len(re.findall(r"^A \d", run.story(), re.MULTILINE)) == max(lengths)
    assert len(re.findall(r"^A \d", run.story(7), re.MULTILINE)) == lengths[6]
    with pytest.raises(Refusal, match="Choose 1 to 60, longest"):
        run.story(61)


def test_unfinished_games_are_reported_and_left_out_of_the_averages():
    run = lab.simulate(UNTIL_ONE, 100, seed=1, step_limit=1)
    assert 70 < run.unfinished < 95
    assert run.metrics["moves"].mean == 1
    assert f"{run.unfinished} of 100 games had not ended" in run.findings[0]
    assert "A 1." not in run.story("unfinished")


def test_a_rule_that_never_came_up_is_named():
    run = lab.simulate(UNTIL_ONE, 100, seed=1)
    assert (run.never, run.findings[-1]) == (["moment.seven"], "Never came up: A seven.")
    assert run.metrics["moment.seven"] == pytest.approx((0, 0, 0.03), abs=1e-3)


def test_findings_follow_the_run():
    unfair = lab.simulate(EXAMPLES / "tic_tac_toe.py", 200, seed=1)
    assert any(finding.startswith("Seat order matters: seat 1") for finding in unfair.findings)
    uneven = lab.simulate(EXAMPLES / "pig.py", 100, players=2, bots=["random", "careful"], seed=1)
    assert uneven.findings[1].startswith("It would take more games to tell if seat order")
    assert uneven.findings[2].startswith("The careful bot is clearly the strongest")
    assert uneven.metrics["wins.bot.random"].mean + uneven.metrics["wins.bot.careful"].mean == 1


def test_a_comparison_says_when_there_is_no_clear_difference():
    same = lab.compare("ladder", "telling", ["written", "aloud"], 20, seed=1)
    assert "changing telling made no clear difference to: Years; Starvations" in same.findings[-1]
    changed = lab.compare(UNTIL_ONE, "sides", "6,4", 200, seed=1, workers=1)
    assert re.fullmatch(
        r"Moves: \S+ with sides at 6, \S+ at 4 \(clearly lower\)\.", changed.findings[-1]
    )


def test_a_handful_of_games_gives_a_warning_and_no_verdict():
    found = lab.compare("brofessionals", "jokers", [0, 1], 2, seed=3).findings
    assert [finding[:18] for finding in found] == ["With only 2 games,", "That is too few to"]


def test_bots_are_set_against_each_other_where_nobody_wins():
    options = {"dilemma": "on", "evenings": 1, "check_rate": 100}
    run = lab.simulate("minion", 2, players=3, bots="traitor,loyal,loyal", options=options)
    assert [run.metrics[f"score.bot.{bot}"].mean for bot in ("traitor", "loyal")] == [3, 0]


def test_a_campaign_runs_under_a_policy_that_the_report_names():
    options = {"scheme": "fair-and-balanced", "operations": 5, "operation_xp": 20}
    run = lab.simulate("genre", 10, options=options, seed=1)
    assert run.metrics["used.end_operation"].mean == 5
    assert 6 <= run.metrics["powers"].mean <= 7
    assert "(<code>award_rate</code>): 60%" in run.report()


def test_what_is_kept_of_a_run_does_not_grow_with_it():
    small, large = (
        len(pickle.dumps(lab.simulate(UNTIL_ONE, n, seed=1, workers=1))) for n in (1000, 8000)
    )
    assert large < 1.2 * small


def test_a_report_stands_alone_and_leads_with_its_findings():
    run = lab.simulate(UNTIL_ONE, 50, seed=9, options={"sides": "4"})
    page = run.report()
    assert re.findall("<h2>(.*)</h2>", page) == ["Findings", "Charts", "All the figures", "Method"]
    assert "these bots, not people" in page
    assert "--games 50 --players 1 --seed 9 --bots random --set sides=4" in page
    assert not re.search(r"<script|<Until>|src=|href=|url\(", page)


def test_a_crash_names_the_game_and_the_authors_line():
    with pytest.raises(Refusal, match=r"Game 1 of seed 4 .* until_one.py, line \d+: KeyError"):
        lab.simulate(UNTIL_ONE, 5, seed=4, options={"fault": "crash"})


def test_the_manuals_example_runs(capsys):
    manual = (EXAMPLES.parent / "docs" / "lab.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    assert "\n19/4\nEstimate(mean=" in capsys.readouterr().out
