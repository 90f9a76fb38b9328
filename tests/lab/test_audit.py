"""Each flaw is planted in one small game, by a house rule."""

import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tableside import lab
from tableside.cli import app
from tableside.engine import Refusal

FETE = Path(__file__).parents[1] / "support" / "fete.py"
PUZZLES = "from tests.support import puzzles\nclass It(puzzles.{}): ...\n"


def audited(flaw, **how):
    return lab.audit(FETE, options={"flaw": flaw}, **{"players": 2, "seed": 1, "effort": 0.3} | how)


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flaw", "alarms", "shown"),
    [
        ("first-seat", [("seats", "1")], "Ann wins"),
        ("dominant-move", [("habit", "always:busk"), ("never", "always:open_stall")], "busks"),
        ("dead-card", [("never", "always:open_stall.stall=tombola")], "Round 4"),
        ("unplayable-card", [("never", "tombola")], "Round 4"),
        ("luck", [("skill", "")], "Round 4"),
        ("runaway", [("decided", "")], "wins"),
    ],
)
def test_it_raises_the_alarm_for_a_planted_flaw_and_for_nothing_else(flaw, alarms, shown):
    found = audited(flaw)
    assert [(it.kind, it.about) for it in found.alarms] == alarms
    assert found.details[: len(alarms)] == found.alarms
    assert shown in found.story(1)


@pytest.mark.slow
def test_it_raises_no_alarm_for_the_sound_game_and_answers_every_question():
    found = lab.audit(FETE, seed=1)
    kinds = ["seats", "skill", "habit", "decided", "ties", "never", "length"]
    assert [(it.kind, it.verdict) for it in found.details] == [(kind, "fine") for kind in kinds]
    assert [row[0] for row in found.table] == ["Players", "2", "3"]
    assert all(it.estimate.low <= it.estimate.mean <= it.estimate.high for it in found.details)


def test_a_run_that_is_too_small_says_so_and_raises_no_alarm():
    found = audited("first-seat", games=6, bots=["search:8"], workers=1)
    assert {it.verdict for it in found.details} == {"unsure"}
    assert all(it.startswith("Too few games to say: ") for it in found.findings)
    assert "more --games" in found.caveats[-1]
    assert "higher --effort" in audited("none", effort=0.001, workers=1).caveats[-1]


def test_the_command_repeats_and_each_findings_own_command_tells_its_game(tmp_path):
    files = f"--report {tmp_path}/r.html --csv {tmp_path}/g.csv"
    shown = run(f"audit {FETE} --games 4 --bots search:4 --workers 1 {files}")
    line = shown.splitlines()[-1].removeprefix("To repeat it: tableside ") + " --workers 1"
    found = json.loads(run(f"{line} --json --story 2"))
    assert all(it.partition(": ")[2][:10] in shown for it in found["findings"])
    example = found["details"][1]["example"]["command"]
    assert run(example.removeprefix("tableside ")) == found["story"]
    assert (tmp_path / "r.html").read_text().count("Round 4") == len(found["findings"])
    assert len((tmp_path / "g.csv").read_text().splitlines()) == 1 + found["games"]


@pytest.mark.slow
def test_a_seed_gives_the_same_audit_on_any_number_of_workers():
    one, two = (audited("none", effort=0.03, workers=workers).as_json() for workers in (1, 2))
    assert one == two


def test_stopping_it_gives_what_it_has_reached():
    def stop(percent):
        if percent > 42:
            raise KeyboardInterrupt

    found = audited("none", games=4, bots=["search:4"], workers=1, progress=stop)
    assert found.as_json()["interrupted"]
    assert ("skill" in {it.kind for it in found.details}, "stopped" in found.caveats[0]) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("puzzle", "verdicts"),
    [
        ("Coin", {"skill": "alarm"}),
        ("Hinted", {"skill": "fine"}),
        ("Martingale", {"ties": "fine"}),
    ],
)
def test_it_audits_games_for_one_player_and_for_chips(puzzle, verdicts, tmp_path):
    (file := tmp_path / "it.py").write_text(PUZZLES.format(puzzle))
    found = lab.audit(file, 1500 if puzzle == "Coin" else 100, bots=["search:8"], seed=2, workers=1)
    assert {it.kind: it.verdict for it in found.details}.items() >= verdicts.items()
    seats = [it.evidence for it in found.details if it.kind == "seats"]
    assert [" scores " in it for it in seats] == [True] * (puzzle == "Martingale")


def test_the_far_end_of_a_scale_is_one_finding_and_no_alarm(tiny):
    takes = "bid: Annotated[int, OneOf('Bid', range(1, 7))]"
    game = tiny(
        top="from typing import Annotated\nfrom tableside.engine import OneOf",
        takes=takes,
        go="state.face = bid",
        wins="self.state.face <= 2 and self.chance.happens(90)",
    )
    found = lab.audit(game, 150, bots=["search:40"], seed=1, workers=1)
    told = [(it.verdict, it.headline) for it in found.details if it.kind == "never"]
    assert told == [("look", "Good play hardly ever chooses “Go” with 3, 4, 5 or 6.")]


def test_a_game_that_never_ends_is_the_first_alarm(tiny):
    found = lab.audit(tiny(ends="state.face < 4"), 30, step_limit=20, seed=1, workers=1)
    assert found.findings[0].startswith("Alarm: It may never end.")


@pytest.mark.parametrize("game", ["ladder", "genre"])
def test_a_game_that_nobody_wins_still_gets_its_length(game):
    found = lab.audit(game, 20, seed=1, workers=1)
    assert "length" in {it.kind for it in found.details}
    assert "nothing is asked of skill" in found.caveats[0]


def test_a_crash_is_named_with_its_line(tiny):
    with pytest.raises(Refusal, match=r"tiny.py, line \d+: ZeroDivisionError"):
        lab.audit(tiny(go="1 / 0"), workers=1)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"bots": ["search", "random"]}, "takes one bot"),
        ({"effort": 0}, "above 0"),
        ({"effort": float("nan")}, "above 0"),
        ({"games": 20_001}, "1 to 20,000"),
        ({"players": 9}, "2 to 3 players"),
    ],
)
def test_bad_input_is_refused(how, message):
    with pytest.raises(Refusal, match=message):
        audited("none", **how)
