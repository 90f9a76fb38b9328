"""An author's own cards: in a deck, in a state, and as a move's choices."""

import msgspec
import pytest

from tableside.engine import Card, Cards, Chance, Deck, Refusal, SomeOf, legal_choices
from tableside.engine.secrets import secrets_in
from tableside.props.cards import longest_run, of_a_kind
from tableside.testing import Play
from tests.support.bazaar import GIFT, NAP, STONE, THIEF, Bazaar


@pytest.fixture
def play():
    return Play(Bazaar, ["Ann", "Bo", "Cy"]).start()


def test_a_card_reads_as_its_title_and_sorts_by_its_number():
    assert [str(card) for card in sorted([GIFT, THIEF, STONE])] == ["Stone", "Thief", "Gift"]
    assert (THIEF.code, NAP.code, Card("Nap", code="z").code) == ("thief:1", "long-nap", "z")
    with pytest.raises(TypeError, match="a title, text and a whole number"):
        Card("Spy", 2)


def test_a_deck_deals_every_copy_and_then_its_discards():
    deck, chance = Deck.of({THIEF: 2, GIFT: 1}), Chance(1)
    assert sorted(deck.deal(chance, 5)) == [THIEF, THIEF, GIFT]
    with pytest.raises(IndexError, match="no card to draw"):
        deck.draw(chance)
    deck.discard(NAP)
    assert (deck.is_dry, deck.draw(chance), deck.is_dry) == (False, NAP, True)


@pytest.mark.parametrize("pile", [[THIEF, NAP], ["7H", "JOKER"], [1, 2]])
def test_a_plain_deck_is_loaded_as_it_was_saved(pile):
    assert msgspec.json.decode(msgspec.json.encode(Deck.of(pile)), type=Deck).pile == pile


def test_two_cards_cannot_share_a_code(play):
    twins = [Card("Spy", "Peek."), Card("Spy", "Steal.")]
    play.state.traders[1].hand = twins
    for use in (lambda: Deck.of(twins), lambda: play.offers(1)):
        with pytest.raises(ValueError, match="Two different cards have the code 'spy'"):
            use()


def test_hands_and_the_pile_name_one_deck(play):
    decks = {name: secret.deck for _, _, name, secret in secrets_in(play.state)}
    assert decks == {"hand": "deck", "pile": "deck", "role": "", "debt": ""}


def test_a_client_is_given_codes_and_names(play):
    params = play.offers(1)["play"].params
    assert params["properties"]["card"]["enum"] == ["thief:1", "long-nap", "gift:2"]
    assert params["properties"]["whom"]["x-labels"] == ["Cy", "Ann"]
    assert params["allOf"][0]["if"]["properties"] == {"card": {"const": "thief:1"}}


@pytest.mark.parametrize("sent", ["thief:1", THIEF, msgspec.to_builtins(THIEF)])
def test_a_move_is_given_the_card_however_it_was_named(play, sent):
    play.do(1, "play", card=sent, whom=2)
    assert play.state.deck.discards == [THIEF]
    assert play.said() == ["Bo: Play a card (Thief, Cy)."]


def test_a_refusal_lists_the_codes(play):
    with pytest.raises(Refusal, match="Choose thief:1, long-nap or gift:2"):
        play.do(1, "play", card="stone:0")


def test_some_cards_are_picked_no_more_often_than_they_are_held(play):
    with pytest.raises(Refusal, match="not yours"):
        play.do(1, "discard", cards=["gift:2", "gift:2"])
    play.do(1, "discard", cards=["long-nap", "long-nap"])
    assert play.said() == ["Bo: Discard (Long nap and Long nap)."]
    assert SomeOf("Dice", [1, 2, 2], 1, 3).read(["2", 2]) == [2, 2]


def test_copies_of_a_card_are_one_legal_choice(play):
    plays = [it.args for it in legal_choices(play.game, 1) if it.move == "play"]
    assert plays == [{"card": THIEF, "whom": 2}, {"card": NAP}, {"card": GIFT, "whom": 0}]


def test_a_row_of_cards_takes_them_as_they_are():
    row = msgspec.json.decode(msgspec.json.encode(Cards("Played", [THIEF, NAP, 7])), type=Cards)
    assert [face.name for face in row.cards] == ["Thief (1)", "Long nap", "7"]


@pytest.mark.parametrize(
    ("hand", "least", "top", "run"),
    [
        ("9H 10H JH QH 2S", 3, 13, "9H 10H JH QH"),
        ("9H 10H JH QH 2S", 3, 10, ""),
        ("QS KS AS", 3, 13, ""),
        ("QS KS", 2, 13, "QS KS"),
        ("2C JOKER 4C 5C", 3, 13, "2C JOKER 4C 5C"),
    ],
)
def test_the_longest_run_of_playing_cards(hand, least, top, run):
    assert longest_run(hand.split(), least, top) == run.split()


def test_jokers_make_up_cards_of_a_kind():
    hand = ["KH", "JOKER", "2C", "KS"]
    assert [of_a_kind(hand, 13, n) for n in (2, 3, 4)] == [["KH", "KS"], ["KH", "KS", "JOKER"], []]
