import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tableside import games, lab
from tableside.cli import app
from tableside.engine import Preset, Refusal, house_rules
from tableside.lab.plan import Setup
from tableside.lab.varying import worth_trying

DIALS = Path(__file__).parents[1] / "support" / "dials.py"


def tuned(vary, *goals, **how):
    return lab.tune(DIALS, vary, goals, **{"seed": 1, "workers": 1} | how)


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout


def test_it_meets_the_goals_spends_its_games_on_the_promising_and_confirms_on_fresh_seeds():
    found = tuned({"tied": "10,40,70", "a": "0,10,20,30,40,50,60,70"}, "ties<25%", "sum=73.5")
    assert (found.met, found.options) == (True, {"tied": 10, "a": 20})
    played = sorted(it.run.games for it in found.tried)
    assert (len(played), played[-1], played[-4] < 100) == (24, 1000, True)
    assert (found.best.run.games, found.best.run.seed) == (1000, 2)
    assert found.findings[0] == "Every goal is met with tied=10 and a=20."


def test_of_settings_that_surely_do_it_takes_the_one_that_changes_least():
    assert tuned({"tied": "5,50", "a": "49..51"}, "ties<0.25").options == {"tied": 5, "a": 50}


def test_a_setting_that_was_only_lucky_fails_its_fresh_seeds():
    """Each truly ties 30% of the time, so only luck can bring 40 games under 25%."""
    runs = [
        tuned({"a": "1,2"}, "ties<0.25", options={"tied": 30}, games=40, seed=n)
        for n in range(0, 800, 10)
    ]
    lucky = [it for it in runs if any(each.meets for each in it.tried)]
    assert any(not it.met for it in lucky)
    assert sum(it.met for it in runs) < len(lucky) / 2


def test_a_near_miss_is_called_one_and_the_table_has_the_same_figure():
    found = tuned({"tied": "30,90"}, "ties=30% ± 0.1%", games=41)
    [miss] = [it for it in found.findings if it.endswith("missed, though too narrowly to be sure.")]
    assert f": {found.table[1][1]} (" in miss
    assert tuned({"tied": "80,90"}, "ties=30%", games=41).findings[2].endswith(" is missed.")


def test_it_says_plainly_when_no_setting_will_do_and_why():
    found = tuned({"tied": "40,60", "a": "10,90"}, "ties<0.1", "sum<80")
    assert (found.met, found.options) == (False, {"tied": 40, "a": 10})
    assert found.findings[0].startswith("No setting will do: none of the 4 meets every goal.")
    assert "Even by itself, nothing meets ties<0.1." in found.findings
    assert "pull against each other" in tuned({"a": "10,90"}, "sum<80", "gap>0").findings[-1]


def test_the_nearest_is_not_one_that_was_lucky_in_a_few_games():
    for seed in range(5):
        found = tuned({"tied": "50,56,62,68"}, "ties<0.1", seed=seed)
        assert found.tried[0].run.games >= 500
        assert found.options == {"tied": 50}


def test_a_range_that_is_written_with_a_dash_is_told_how():
    with pytest.raises(Refusal, match=r"Write a range as in 1\.\.4"):
        tuned({"a": "1-4"}, "ties<0.5")


def test_a_setting_whose_games_do_not_end_will_not_do():
    found = tuned({"stalls": "on,off"}, "moves>1.5", step_limit=10)
    assert (found.met, found.options) == (False, {"stalls": "off"})


def test_a_space_too_large_to_sweep_is_searched():
    found = tuned(
        {"a": "0..100", "b": "0..100", "tied": "0..100"}, "sum=130", "gap=40±4", "ties<0.2"
    )
    a, b, tied = found.options.values()
    assert found.met
    assert (abs(a + b + 3.5 - 130) <= 6.6, abs(a - b - 40) <= 4, tied < 23) == (True,) * 3
    assert len(found.tried) <= 240


def test_the_seats_and_the_number_of_players_can_be_tuned():
    assert tuned({"first": "60,30,0"}, "seat_gap<0.1", options={"tied": 0}).options == {"first": 0}
    assert tuned({"players": "2..4"}, "wins.seat.1=0.167±0.02").options == {"players": 3}


def test_the_command_has_the_published_shape_repeats_and_prints_a_preset_that_works(tmp_path):
    files = f"--report {tmp_path}/r.html --csv {tmp_path}/g.csv"
    flags = (
        """--vary tied=5,50 --set 'name=say "hi"' --set stalls=off --goal 'ties<0.25' --games 100"""
    )
    shown = run(f"tune {DIALS} {flags} --seed 1 --workers 1 {files}")
    found = json.loads(
        run(shown.splitlines()[-1].removeprefix("To repeat it: tableside ") + " --json --workers 1")
    )
    assert (found["best"]["options"], found["best"]["met"]) == ({"tied": 5}, True)
    assert found["best"]["metrics"]["ties"]["high"] < 0.25
    assert [it["ruled_out"] for it in found["tried"]] == [False, True]
    assert found["preset"] in shown
    preset = eval(f"dict({found['preset']})", {"Preset": Preset})["presets"]["tuned"]
    assert preset.options == {"name": 'say "hi"', "stalls": False, "tied": 5}
    assert "As a preset" in (tmp_path / "r.html").read_text()
    assert len((tmp_path / "g.csv").read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("ties", "a metric, then <, > or ="),
        ("ties<", "a metric, then <, > or ="),
        ("ties<nan", "a metric, then <, > or ="),
        ("tise<0.2", "no metric called “tise”. Choose sum, gap, moves"),
        ("used.Play<1", "Choose used.play or used.wait"),
        ("1<moves<4", "one sign"),
        ("sum<10%", "no share"),
        ("ties<25", "Write 0.25, or 25%"),
        ("sum<3±1", "Only a goal with ="),
    ],
)
def test_a_bad_goal_is_refused(goal, message):
    with pytest.raises(Refusal, match=message):
        tuned({"a": "1,2"}, goal)


@pytest.mark.parametrize(
    ("game", "rule", "values"),
    [
        ("minion", "die", [6, 4, 8, 10, 12]),
        ("minion", "failure_rate", [40, 20, 30, 50, 60]),
        ("brofessionals", "rounds", [3, 1, 2, 4, 5]),
        ("brofessionals", "order", ["seats", "shuffled"]),
    ],
)
def test_the_values_that_are_suggested_are_ones_that_a_designer_would_try(game, rule, values):
    assert worth_trying(Setup.of(game, {}).choices[rule], 4) == values


def test_every_suggestion_is_a_value_that_the_rule_takes():
    for game in games.installed().values():
        for rule in house_rules.choices(game.rules_type()).values():
            assert set(worth_trying(rule, 9)) <= set(rule.choices)
