"""A table saves the state after each move, which parts anything that it holds in two places."""

import pytest

from tableside import lab

SHARED = {"begin": "state.piles = [[]] * 2", "go": "state.piles[0].append(1)"}
TWO_PAWNS = "pawn = Pawn(); state.pawns = dict(a=(1, pawn), b=(2, pawn))"


@pytest.mark.parametrize(
    ("parts", "alias"),
    [
        (SHARED, "state.piles[0] and state.piles[1] are the same list"),
        (
            {"begin": TWO_PAWNS, "go": "state.pawns['a'][1].at += 1"},
            "state.pawns['a'][1] and state.pawns['b'][1] are the same Pawn",
        ),
    ],
)
def test_check_names_both_places(tiny, parts, alias):
    assert lab.check(tiny(**parts)).problem.startswith(f"One thing in two places. {alias}.")


def test_check_passes_what_is_in_two_places_but_is_never_changed(tiny):
    assert lab.check(tiny(begin=TWO_PAWNS)).problem == ""


def test_check_passes_a_secret_in_something_frozen(tiny):
    top = """
class Slip(Struct, frozen=True):
    face: Annotated[int, Secret(nobody)] = 0

class State(State):
    slip: Slip = Slip()
"""
    assert (
        lab.check(
            tiny(
                top=top,
                begin="state.slip = Slip(state.face)",
                ends="state.turns > 3",
                go="state.slip = Slip(state.turns)",
            )
        ).problem
        == ""
    )


def test_a_run_plays_as_a_table_would_and_says_why(tiny):
    file = tiny(**SHARED, wins="not self.state.piles[1]")
    run = lab.simulate(file, 30, seed=1)
    assert run.metrics["wins.seat.1"].mean == lab.odds(file).exact["wins.seat.1"] == 1
    assert "state.piles[0] and state.piles[1] are the same list" in run.findings[1]
    assert "Ann wins" in run.story(1)


def test_each_value_of_a_comparison_is_looked_at(tiny):
    begin = "state.piles = [[]] * 2 if self.rules.v else [[], []]"
    file = tiny(begin=begin, go=SHARED["go"], wins="not self.state.piles[1]")
    runs = lab.compare(file, "v", [0, 1], 5, seed=1).runs.values()
    found = [(run.metrics["wins.seat.1"].mean, bool(run.plan.alias)) for run in runs]
    assert found == [(1, False), (1, True)]


def test_a_global_that_is_put_in_the_state_is_not_used_up(tiny):
    file = tiny(top="DECK = [1, 2]", begin="state.piles = [DECK]", go="state.piles[0].pop()")
    run = lab.simulate(file, 30, seed=1)
    assert "The list at state.piles[0] is also kept outside the state" in run.findings[1]
    assert lab.check(file).problem == ""


def test_a_state_that_cannot_be_saved_can_still_be_simulated(tiny):
    assert lab.simulate(tiny(begin="state.piles = [[], object()] * 2"), 5, seed=1).games == 5
