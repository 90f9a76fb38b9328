"""Scores by seat, the fairness of seats, and what a game's length leaves out."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from tableside import lab
from tableside.engine import Refusal

DIALS = Path(__file__).parents[1] / "support" / "dials.py"
SCORE = "score=('Chips', lambda game, seat: (game.state.face, -1)[seat])"


def test_the_seat_that_wins_more_often_can_be_the_one_that_scores_less():
    run = lab.simulate(DIALS, 1000, players=2, options={"tied": 0, "first": 50}, seed=1, workers=1)
    for name, truly in {"score.seat.1": 0.75, "score.seat.2": 2.25, "wins.seat.1": 0.75}.items():
        assert run.metrics[name].low < truly < run.metrics[name].high
    assert run.seat_gap.low < 0.5 < run.seat_gap.high
    (told,) = (it for it in run.findings if it.startswith("Chips: seat 2 ends with"))
    assert told.endswith("Yet it is seat 1 that wins most often.")


def test_exact_odds_give_each_seats_score(tiny):
    exact = lab.odds(tiny(study=SCORE)).exact
    assert (exact["score.seat.1"], exact["score.seat.2"]) == (Fraction(7, 2), -1)


def test_exact_odds_leave_out_a_score_that_is_only_counted(tiny):
    study = "score=('Chips', lambda game, seat: game.counts.get('chips', 0))"
    game = tiny(study=study, begin="self.count('chips')")
    assert (
        "score.seat.1" in lab.odds(game).exact,
        lab.simulate(game, 2).metrics["score.seat.1"].mean,
    ) == (False, 1)


def test_a_games_own_metric_keeps_a_name_that_the_lab_now_uses(tiny):
    study = f"{SCORE}, metrics={{'score.seat.1': Metric('Mine', lambda game: 99)}}"
    found = lab.simulate(tiny(study=study), 30).metrics
    assert (found["score.seat.1"].mean, found["score.seat.2"].mean) == (99, -1)


def test_a_games_length_leaves_out_passes():
    run = lab.simulate(DIALS, 100, seed=1)
    assert (run.metrics["moves"].mean, run.as_json()["moves"] > 150) == (1, True)
    assert lab.odds(DIALS).exact["moves"] == 1
    found = lab.simulate("brofessionals", 10, seed=1)
    passes = sum(found.metrics[f"used.{it}"].mean for it in ("let_ride", "abstain"))
    assert found.metrics["moves"].mean == pytest.approx(found.tally.moves / 10 - passes)


def test_compare_varies_the_players_with_a_rule_and_says_where_fairness_changes(tmp_path):
    vary = {"players": "2..3", "first": "0,50"}
    found = lab.compare(
        DIALS, vary, games=600, options={"tied": 0}, seed=1, workers=1, csv=tmp_path / "g.csv"
    )
    assert [run.plan.players for run in found.runs.values()] == [2, 2, 3, 3]
    assert [it.is_clear_of_zero for it in found.seat_gaps.values()] == [True, False, True]
    (told,) = (it for it in found.findings if it.startswith("Seat fairness"))
    assert told.count("clearly less fair") == 2
    assert "--vary players=2,3 --vary first=0,50 --games 600 --seed 1" in found.command
    assert "Seat 3 wins" in found.report()
    rows = list(csv.DictReader((tmp_path / "g.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["players"], row["wins.seat.3"] == "") for row in rows} == {
        ("2", True),
        ("3", False),
    }


@pytest.mark.parametrize(
    ("values", "how", "message"),
    [
        ("2..5", {}, "takes 2 to 4 players, not 5"),
        ("2,few", {}, "whole number, not “few”"),
        ("2,3", {"players": 2}, "both set and varied"),
        ("2,3", {"bots": ["random"] * 3}, "3 bots for 2 players"),
    ],
)
def test_a_bad_number_of_players_is_refused(values, how, message):
    with pytest.raises(Refusal, match=message):
        lab.compare(DIALS, "players", values, **how)


def test_a_game_that_is_won_together_is_not_said_to_be_tied(tiny):
    game = tiny(more="def winners(self): return [0, 1] * (self.state.face > 4)")
    run = lab.simulate(game, 200, seed=1)
    won = f"They all win {2 * run.metrics['wins.seat.1'].mean:.1%} ("
    assert [it.startswith(won) for it in run.findings if "win" in it] == [True]
    assert lab.audit(game, 30, seed=1, workers=1).table[0][-1] == "Won"


def test_a_story_says_who_sat_where_and_what_each_scored(tiny):
    told = lab.simulate(tiny(study=SCORE), 2, bots=["always:go", "random"]).story(2)
    assert "Seat 2 is Bo, played by always:go. Chips: -1." in told.replace("\\", "")


def test_a_habit_that_never_arises_is_pointed_out():
    fete = DIALS.with_name("fete.py")
    mistyped, sound = (
        lab.simulate(fete, 2, bots=[f"always:open_stall.stall={it}"], seed=1)
        for it in ("Tea", "tea")
    )
    assert "may be playing at random" in mistyped.findings[0]
    assert "tea" in mistyped.findings[0].partition("It could be")[2]
    assert "at random" not in " ".join(sound.findings)
