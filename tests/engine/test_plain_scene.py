"""What a game with no scene of its own is shown as."""

from pathlib import Path

import pytest
from msgspec import convert, defstruct

from tableside.engine import Board, Game, NoRules, Seat
from tableside.loading.importing import Package
from tableside.testing import Play
from tests.support.bazaar import Bazaar

EXAMPLES = Path(__file__).parents[2] / "examples"
NAMES = ["Ann", "Bo", "Cy"]


def scene(game, viewer=None):
    return game.seen_by(viewer).scene(viewer)


def shown(game, viewer=None):
    """Each widget by its title."""
    it = scene(game, viewer)
    return {widget.title: widget for widget in [*it.front, *it.widgets]}


def rows(game, viewer=None):
    scores = shown(game, viewer)["Players"]
    return [scores.columns, *map(scores.cells, scores.rows)]


PACTS = """
from typing import NamedTuple, TypedDict, TypeVar
from tableside.engine import Seat as Place

Couple = tuple[Place, Place]
BySeat = dict[Place, TypeVar("T")]

class Pact(NamedTuple):
    between: Couple
    years: int

class Debt(TypedDict):
    to: Place
"""
HOLDER = """
from typing import Annotated, NewType, Optional
from msgspec import Struct
from tableside import engine
from tableside.engine import Game, NoRules, Seat, Secret, nobody
import pacts
from pacts import BySeat, Couple, Debt, Pact

Money = int
Heir = NewType("Heir", Seat)

class Base(Struct):
    {name}: {hint} = None

class State(Base):
    pass

class Holder(Game[State, NoRules]):
    title = "Holder"
"""


@pytest.fixture
def holding(tmp_path):
    def holding(hint, value, name="thing"):
        """A game in play whose state is one field. Only its source can say `Seat`."""
        (tmp_path / "pacts.py").write_text(PACTS)
        (file := tmp_path / f"{name}.py").write_text(HOLDER.format(name=name, hint=hint))
        code, names = Package(file).main()
        exec(code, names)
        game = names["Holder"](dict(enumerate(NAMES)))
        game.status, game.state = "playing", convert({name: value}, game.state_type)
        return game

    return holding


def test_a_seat_is_an_int_and_nothing_else():
    assert Seat is int


@pytest.mark.parametrize(
    ("hint", "value", "words"),
    [
        ("Seat", 1, "Bo"),
        ("int", 1, None),
        ("Money", 1, None),
        ("engine.Seat", 1, "Bo"),
        ("Heir", 1, "Bo"),
        ("Seat | str", 1, "Bo"),
        ("Optional[Seat]", 1, "Bo"),
        ("Annotated[Seat | None, 'a note, not a type']", 0, "Ann"),
        ("'list[Seat]'", [2, 0], "Cy, Ann"),
        ("set[Seat] | None", {2, 0}, "Ann, Cy"),
        ("list[int]", [2, 0, 1], "2, 0, 1"),
        ("tuple[Seat, int]", (1, 1), "Bo, 1"),
        ("tuple[Seat, ...]", (1, 2), "Bo, Cy"),
        ("Couple", (1, 2), "Bo, Cy"),
        ("pacts.Couple", (1, 2), "Bo, Cy"),
        ("dict[str, Seat]", {"north": 2}, "north: Cy"),
        ("list[Pact]", [((0, 1), 2)], "Between: Ann, Bo, Years: 2"),
        ("list[Debt]", [{"to": 1}], "To: Bo"),
        ("Seat", 9, "someone who left"),
    ],
)
def test_seats_are_names_and_numbers_are_numbers(holding, hint, value, words):
    panel = shown(holding(hint, value))[""]
    assert panel.facts == ([("Thing", words)] if words else [])
    assert [it.value for it in panel.figures] == ([] if words else [value])


def test_a_class_with_no_source_shows_its_seats_as_numbers():
    class Holder(Game[defstruct("State", [("thing", Seat, 1)]), NoRules]):
        title = "Holder"

    game = Holder(dict(enumerate(NAMES)))
    game.start()
    assert [(it.label, it.value) for it in shown(game)[""].figures] == [("Thing", 1)]


def test_what_is_kept_by_seat_is_on_the_scoreboard(holding):
    coins = holding("BySeat[int]", {0: 4, 1: 0, 2: 1}, "coins")
    assert rows(coins) == [["Coins"], ["Ann", "4", ""], ["Bo", "0", ""], ["Cy", "1", ""]]
    votes = holding("dict[Seat, Seat]", {0: 2}, "vote")
    assert rows(votes) == [[], ["Ann", "Vote: Cy"], ["Bo", ""], ["Cy", ""]]


def test_a_secret_that_is_not_counted_is_not_mentioned(holding):
    assert shown(holding("Annotated[list[Seat], Secret(nobody)]", [1])) == {}


def test_pig_has_a_scoreboard_and_says_whose_turn_it_is():
    pig = Play(EXAMPLES / "pig.py", NAMES[:2], goal=2).start()
    pig.do(0, "roll", 5)
    assert (scene(pig.game, 0).title, scene(pig.game, 1).title) == ("Your turn", "Ann’s turn")
    stakes = shown(pig.game)[""]
    assert ([(it.label, it.value) for it in stakes.figures], stakes.facts) == (
        [("At stake", 5)],
        [],
    )
    pig.do(0, "hold")
    assert rows(pig.game) == [["Scores"], ["Ann", "5", ""], ["Bo", "0", ""]]
    assert [row.mark for row in shown(pig.game)["Players"].rows] == ["won", ""]


def test_a_board_is_drawn_as_one():
    play = Play(EXAMPLES / "tic_tac_toe.py", NAMES[:2]).start()
    play.do(0, "mark", square=5)
    squares = [["", "", ""], ["", "", "Ann"], ["", "", ""]]
    assert shown(play.game) == {"Board": Board("Board", squares)}


def test_a_player_is_shown_their_own_secrets_and_the_gm_has_no_score():
    game = Play(Bazaar, NAMES).start().game
    assert rows(game, 1) == [
        ["Debt", "Coins", "Hand"],
        ["Bo", "7", "5", "5", "your turn"],
        ["Cy", "?", "5", "5", ""],
        ["Ann", "", "", "", "the GM"],
    ]
    assert shown(game, 1)["Your secrets"].facts == [("Role", "Smuggler 1")]
    assert shown(game, 1)["Your hand"].cards[0].name == "Thief (1)"
    assert [(it.label, it.value) for it in shown(game)[""].figures] == [
        ("Deck", 3),
        ("Discards", 0),
    ]
    assert list(shown(game, 0)) == list(shown(game, None)) == ["", "Players"]


def test_a_question_shows_who_has_answered_and_only_ones_own_answer():
    play = Play(EXAMPLES / "return_to_sender.py", NAMES).start()
    args = {"card": play.state.players[0].hand[0], "label": "honey:3"}
    to = play.offers(0)["post"].form.fields["to"].after(args).choices[0]
    play.do(0, "post", to=to, **args)
    play.do(1, "judge", guess="false")
    assert [row[-1] for row in rows(play.game, 2)[1:]] == ["", "has answered", "deciding"]
    assert rows(play.game, 1)[2][-1] == "answered: false"
    parcel = shown(play.game, 1)[f"Ann’s parcel · To: {NAMES[to]}"]
    assert [face.name for face in parcel.cards] == ["Honey (3)", "Face down"]


def test_after_the_end_it_is_nobodys_turn():
    play = Play(Bazaar, NAMES).start()
    play.do(1, "go_home")
    assert (scene(play.game).note, play.waits) == ("Cy wins.", [])
    assert "turn" not in repr(scene(play.game))


def test_winners_that_hang_on_a_secret_are_left_to_the_story():
    class Furtive(Bazaar):
        def winners(self):
            return [it.seat for it in self.state.traders.values() if it.role == "Smuggler 1"]

    play = Play(Furtive, NAMES).start()
    play.do(1, "go_home")
    assert (scene(play.game).note, play.said()[-1]) == ("The game is over.", "Bo wins.")
