"""Exact odds, against figures that are known or worked out here by other means."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, permutations
from math import comb, prod
from pathlib import Path

import pytest

from tableside import lab
from tableside.engine import Question, Refusal
from tableside.games import find
from tableside.games.brofessionals.lab import lodger
from tableside.lab.branching import Branching
from tableside.lab.chain import TooLarge, answer
from tableside.props import solver
from tableside.props.cards import height, is_number

EXAMPLES = Path(__file__).parents[2] / "examples"
RUNGS = ("ultrawealthy", "wealthy", "rich", "middle-class", "worker", "poor")


def test_a_lazy_die_branches_only_on_what_is_asked():
    chance, found = Branching(), Counter()
    for _ in chance.paths():
        top, _unasked = chance.roll(20), chance.roll(12)
        answer = "top" if top.shows(20) else "bottom" if top.shows(1) else "between"
        found[answer] += Fraction(chance.ways, chance.out_of)
        found["paths"] += 1
    assert found == {
        "top": Fraction(1, 20),
        "bottom": Fraction(1, 20),
        "between": Fraction(9, 10),
        "paths": 3,
    }


def test_a_lazy_dies_face_agrees_with_what_it_was_asked():
    chance, faces = Branching(), Counter()
    for _ in chance.paths():
        die = chance.roll(4)
        assert die.shows(1) == (die.face == 1) == die.shows(1)
        faces[die.face] += Fraction(chance.ways, chance.out_of)
    assert faces == dict.fromkeys((1, 2, 3, 4), Fraction(1, 4))


@pytest.mark.parametrize("game", ["ladder", "ladder-48"])
def test_the_ladders_known_figures(game):
    exact = lab.odds(game).exact
    assert (exact["years"], exact["starvations"]) == (20, Fraction(19, 4))
    for born in RUNGS:
        assert exact[f"starves.{born}"] + sum(exact[f"ends.{born}.{rung}"] for rung in RUNGS) == 1
    starves = [exact[f"starves.{rung}"] for rung in RUNGS]
    assert starves == sorted(starves)


def test_the_ladders_odds_follow_its_dice_and_agree_with_its_simulation():
    options = {"dice": "d10 d4 d4 d4 d3 d2"}
    exact = lab.odds("ladder", options=options).exact
    assert (exact["years"], exact["starvations"]) == (10, Fraction(9, 2))
    run = lab.simulate("ladder", 1000, players=1, options=options, seed=1, workers=1)
    for rung in RUNGS:
        estimate = run.estimate(f"starves.{rung}", 0.999)
        assert estimate.low < exact[f"starves.{rung}"] < estimate.high


def chance_to_match(size, target, division):
    """By counting hands, with no game."""
    hands = (
        prod(comb(4 - (value == target), n) for value, n in Counter(hand).items())
        for hand in combinations_with_replacement(range(1, 11), size)
        if solver.using_some(hand, target, division)
    )
    return Fraction(sum(hands), comb(39, size))


def test_the_chance_to_match_by_hand_size_target_and_division():
    exact = lab.odds("brofessionals").exact
    assert round(float(exact["match.2"]), 6) == 0.310931
    for size in (1, 2, 3, 4):
        by_target = [chance_to_match(size, target, "exact") for target in range(1, 11)]
        assert [exact[f"match.{size}.target.{n}"] for n in range(1, 11)] == by_target
        assert exact[f"match.{size}"] == sum(by_target) / 10
    for division in ("fractions", "round-down", "none"):
        expected = sum(chance_to_match(3, target, division) for target in range(1, 11)) / 10
        assert exact[f"match.3.division.{division}"] == expected
    assert (exact["passed_over"], exact["passes_over"]) == (Fraction(13, 41), Fraction(13, 53))


def test_the_wraths_odds_are_those_of_every_order_of_a_small_deck():
    deck = ["2S", "2H", "3S", "5S", "10S", "JS", "JOKER"]

    def escapes(order):
        target, *rest = order[next(n for n, card in enumerate(order) if is_number(card)) :]
        for count, card in enumerate(rest, 1):
            if not is_number(card):
                return False
            if solver.using_some(map(height, rest[:count]), height(target), "exact"):
                return True
        # The pile is rebuilt from the discards, which are all face cards.
        return False

    kind = find("brofessionals-panic")
    *_, wrath = kind.study.questions(kind, kind.rules_type(), None)
    found = answer(replace(wrath, start=partial(lodger, kind, kind.rules_type(), list(deck))))
    orders = list(permutations(deck))
    assert found["wrath_escaped"].value == Fraction(sum(map(escapes, orders)), len(orders))


def test_what_loyalty_and_betrayal_pay():
    odds = lab.odds("minion", options={"pot": 7})
    for players in range(2, 9):
        for betrays in (Fraction(n, 4) for n in range(5)):
            case, rest_are_loyal = (
                f"pot-7.players-{players}.{betrays}",
                (1 - betrays) ** (players - 1),
            )
            assert odds.exact[f"loyalty.{case}"] == 7 // players * rest_are_loyal
            assert odds.exact[f"betrayal.{case}"] == 7 * rest_are_loyal
    assert odds.findings == [
        "Of 35 cases, betrayal pays more than loyalty in 28, the same in 7, and less in none."
    ]


def test_a_game_with_nothing_but_its_rules_gets_the_odds_of_random_play():
    exact = lab.odds(EXAMPLES / "tic_tac_toe.py").exact
    assert (exact["wins.seat.1"], exact["ties"]) == (Fraction(737, 1260), Fraction(8, 63))


@pytest.mark.parametrize("game", [EXAMPLES / "pig.py", "genre"])
def test_too_large_a_game_is_pointed_to_simulate(game):
    with pytest.raises(Refusal, match="tableside simulate"):
        lab.odds(game)


def test_a_question_that_never_ends_is_refused():
    with pytest.raises(TooLarge, match="for ever"):
        answer(Question(lambda: find("ladder")({}), lambda game: None, lambda game: 0))
