"""Fields that narrow each other, and the choices that a search is given."""

from typing import Annotated

import jsonschema
import pytest
from msgspec import Struct

from tableside import games
from tableside.engine import (
    Chance,
    Choice,
    Game,
    HouseRule,
    NoRules,
    Number,
    OneOf,
    Refusal,
    SomeOf,
    Text,
    at_random,
    house_rules,
    legal_choices,
    move,
)
from tableside.engine.events import Chronicle
from tableside.lab.playout import next_to_move

TARGETS = {"spy": [1, 2], "shield": None, "thief": [], "seer": [2]}


class Log(Struct):
    made: list[str] = []


def whom(game, seat, card):
    return None if TARGETS[card] is None else OneOf("Whom?", TARGETS[card], game.players.get)


def which(game, seat, target):
    return OneOf("Which hand?", ["left", "right"] if target == 2 else [])


def is_even(game, seat, amount):
    if amount % 2:
        raise Refusal("Odd.")


class Market(Game[Log, NoRules]):
    id, title, max_players = "market", "Market", 3

    @move("Play")
    def play(
        self,
        seat,
        card: Annotated[str, OneOf("Card", list(TARGETS))],
        target: Annotated[int | None, whom],
    ):
        self.state.made.append(f"{card} {target}")

    @move("Peek")
    def peek(
        self,
        seat,
        card: Annotated[str, OneOf("Card", ["spy", "thief"])],
        target: Annotated[int, whom],
        hand: Annotated[str, which],
    ):
        pass

    @move("Bid", check=is_even)
    def bid(self, seat, amount: Annotated[int, Number("Amount", 1, 1000)]):
        pass

    @move("Sell")
    def sell(
        self,
        seat,
        cards: Annotated[list[str], SomeOf("Cards", ["a", "b", "a"], 1, 2)],
        note: Annotated[str, Text("Note", 9)] = "",
    ):
        pass


@pytest.fixture
def game():
    game = Market({0: "Ann", 1: "Bo", 2: "Cy"})
    game.start()
    return game


def arguments(game, name, **how):
    return [choice.args for choice in legal_choices(game, 0, **how) if choice.move == name]


def checked(game, name, **args):
    return game.check(0, name, game.prompt(game.moves[name], 0), args, hosting=False)


def test_a_card_narrows_its_targets_and_one_with_none_cannot_be_chosen(game):
    assert arguments(game, "play") == [
        {"card": "spy", "target": 1},
        {"card": "spy", "target": 2},
        {"card": "shield"},
        {"card": "seer", "target": 2},
    ]


def test_a_dead_end_two_choices_on_is_not_offered(game):
    assert arguments(game, "peek") == [
        {"card": "spy", "target": 2, "hand": hand} for hand in ("left", "right")
    ]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({"card": "seer", "target": 1}, "cannot be “1”"),
        ({"card": "seer"}, "is missing"),
        ({"card": "shield", "target": 1}, "does not go with that choice"),
        ({"card": "thief"}, "cannot be “thief”"),
    ],
)
def test_the_check_and_the_schema_refuse_what_does_not_go_together(game, args, reason):
    with pytest.raises(Refusal, match=reason):
        checked(game, "play", **args)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(args, game.offer(game.moves["play"], 0).params)


def test_the_check_and_the_schema_take_every_legal_choice_and_every_random_one(game):
    chance = Chance(1)
    for choice in legal_choices(game, 0) + [at_random(game, 0, chance) for _ in range(100)]:
        assert checked(game, choice.move, **choice.args) == choice.args
        jsonschema.validate(choice.args, game.offer(game.moves[choice.move], 0).params)


def test_a_move_is_given_none_where_its_card_takes_no_target(game):
    game.make(0, "play", {"card": "shield"})
    assert game.state.made == ["shield None"]


def test_a_field_can_take_only_an_earlier_choice():
    class Backwards(Game[Log, NoRules]):
        @move("Play")
        def play(self, seat, target: Annotated[int, whom], card: Annotated[str, Text("Card", 5)]):
            pass

    with pytest.raises(TypeError, match="one parameter of play that comes before target"):
        Backwards.moves["play"].form(Backwards({0: "Ann"}), 0)


def test_cards_that_are_alike_make_one_choice_and_optional_words_are_left_out(game):
    assert [it["cards"] for it in arguments(game, "sell")] == [["a"], ["b"], ["a", "a"], ["a", "b"]]


def test_too_many_choices_are_sampled(game):
    assert len(arguments(game, "bid", most=1000)) == 500
    some = [it["amount"] for it in arguments(game, "bid", most=20, chance=Chance(3))]
    assert 0 < len(some) == len(set(some)) <= 20
    assert all(amount % 2 == 0 for amount in some)


@pytest.mark.parametrize("name", ["ladder", "brofessionals", "brofessionals-panic"])
def test_a_built_in_game_can_be_played_from_its_legal_choices(name):
    game, chance = games.installed()[name]({0: "Ann", 1: "Bo", 2: "Cy"}, None, Chance(1)), Chance(2)
    game.start()
    for _ in range(150):
        if game.status == "playing":
            seat = next_to_move(game, game.awaited, chance)
            choice = chance.choose(legal_choices(game.seen_by(seat), seat, most=8, chance=chance))
            prompt = game.prompt(game.moves[choice.move], seat)
            assert game.check(seat, choice.move, prompt, choice.args, hosting=False) == choice.args
            game.make(seat, choice.move, choice.args)


def test_one_who_has_something_to_tell_can_only_skip_it():
    game = games.installed()["brofessionals"]({0: "Ann", 1: "Bo"})
    game.chronicle = Chronicle()
    game.start()
    assert legal_choices(game, 0) == [Choice("skip")]


def test_a_copy_shares_nothing_that_a_move_changes(game):
    game.chronicle = Chronicle()
    copy = game.copy()
    copy.make(0, "play", {"card": "shield"})
    copy.chance.roll(6)
    copy.count("tried")
    assert (game.state.made, game.moves_made, game.counts) == ([], {}, {})
    assert (game.chronicle.events, game.chance.draws) == ([], [])


def test_one_of_takes_its_words_from_a_dict():
    schema = OneOf("Side", {"h": "Heads", "t": "Tails"}).schema()
    assert (schema["enum"], schema["x-labels"]) == (["h", "t"], ["Heads", "Tails"])


def test_a_house_rule_can_be_a_switch_or_a_range():
    class Rules(Struct, frozen=True):
        wild: Annotated[bool, HouseRule("Wild cards")] = False
        rounds: Annotated[int, HouseRule("Length", range(1, 4), unit="round")] = 2

    assert house_rules.changed(Rules(), {"wild": "on", "rounds": "3"}) == Rules(True, 3)
    labels = house_rules.choices(Rules())["rounds"].schema()["x-labels"]
    assert labels == ["1 round", "2 rounds", "3 rounds"]
    with pytest.raises(Refusal, match="Choose 1"):
        house_rules.changed(Rules(), {"rounds": 4})
