from dataclasses import dataclass
from typing import Annotated, NamedTuple, NewType, TypedDict

import pytest
from msgspec import Struct, defstruct

from tableside.engine import Game, NoRules, Secret, owner, referee
from tableside.engine.refusal import NotYours
from tableside.engine.secrets import Leak, as_json, redacted, redacted_for_each, secrets_in
from tableside.testing import Play
from tests.support.whispers import Whispers


@pytest.fixture
def play():
    play = Play(Whispers, 2)
    play.game.start()
    return play


def test_a_seat_sees_its_own_secrets_and_only_the_size_of_others(play):
    mine, theirs = referee.sight(play.game, 1).state["whisperers"][::-1]
    assert mine["hand"] == play.state.whisperers[1].hand
    assert theirs == {"seat": 0, "hand": {"hidden": 2}, "vote": None}


@pytest.mark.parametrize("use", [list, bool, str, lambda vote: vote == 1, lambda vote: f"{vote}"])
def test_reading_a_hidden_value_raises(play, use):
    with pytest.raises(Leak, match="vote"):
        use(play.game.seen_by(None).state.whisperers[0].vote)


def test_the_host_may_make_only_a_public_move_for_someone_else(play):
    assert {name for name, offer in play.offers(0).items() if offer.for_seat == 1} == {
        "abstain_for"
    }
    with pytest.raises(NotYours):
        referee.play(play.game, 1, "abstain_for", "0:0.0", {})


def test_a_move_is_undoable_only_if_public_and_nothing_is_revealed(play):
    assert play.do(0, "nod").undoable
    voted = play.do(0, "vote", card=play.state.whisperers[0].hand[0])
    assert (voted.undoable, voted.label) == (False, "A move")
    assert not play.do(1, "abstain").undoable


def test_one_seats_move_leaves_anothers_prompt_open(play):
    prompts = [play.offers(seat)["nod"].prompt for seat in (0, 1)]
    play.do(0, "nod")
    assert play.offers(0)["nod"].prompt != prompts[0]
    assert play.offers(1)["nod"].prompt == prompts[1]


Word = Annotated[str, Secret(owner)]


class Slip(Struct, frozen=True):
    seat: int
    word: Word


@dataclass(frozen=True, slots=True)
class DataSlip:
    seat: int
    word: Word


class TupleSlip(NamedTuple):
    seat: int
    word: Word


@dataclass
class DataBox:
    slip: Slip


class TupleBox(NamedTuple):
    slip: Slip


class DictBox(TypedDict):
    slip: Slip


SLIP = Slip(1, "swordfish")


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (DataSlip | None, DataSlip(1, "swordfish")),
        (list[TupleSlip], [TupleSlip(1, "swordfish")]),
        (DataBox, DataBox(SLIP)),
        (TupleBox, TupleBox(SLIP)),
        (DictBox, {"slip": SLIP}),
        (frozenset[Slip], frozenset([SLIP, Slip(0, "")])),
        (tuple[int, Slip], (3, SLIP)),
        (NewType("Named", Slip), SLIP),
    ],
)
def test_a_secret_is_kept_in_whatever_can_be_saved(hint, value):
    class Holding(Game[defstruct("State", [("it", hint, None)]), NoRules]):
        id, title, max_players = "holding", "Holding", 2

    game = Holding({0: "Ann", 1: "Bo"})
    game.start()
    game.state.it = value
    game = game.copy()
    shown = {viewer: repr(referee.sight(game, viewer)) for viewer in (None, 0, 1)}
    assert [viewer for viewer in shown if "swordfish" in shown[viewer]] == [1]
    assert (game.has_secrets, game.state.it) == (True, value)
    assert "Hidden" not in repr(referee.sight(game, 0).state)
    assert list(map(as_json, redacted_for_each(game.state, list(shown), game))) == [
        as_json(redacted(game.state, viewer, game)) for viewer in shown
    ]
    assert "word" in [name for _, _, name, _ in secrets_in(game.state)]
