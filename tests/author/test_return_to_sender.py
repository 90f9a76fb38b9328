"""The bluffing card game in examples/."""

from pathlib import Path

import pytest

from tableside import games
from tableside.lab.conformance import play_through
from tableside.testing import Play

FILE = Path(__file__).parents[2] / "examples" / "return_to_sender.py"


def ann_holds(title, points=(0, 0, 0, 0)):
    play = Play(FILE, ["Ann", "Bo", "Cy", "Di"]).start()
    cards = play.offers(0)["post"].form.fields["label"].choices
    card = next(card for card in cards if card.title == title)
    play.state.players[0].hand[0] = card
    for player, score in zip(play.state.players, points, strict=True):
        player.points = score
    return play, card


def posted_to_bo(title, bo_says):
    """With a false label, which Cy sees through and Di does not."""
    play, card = ann_holds(title)
    play.do(0, "post", card=card, to=1, label="wasps:-3" if title == "Honey" else "honey:3")
    for seat, guess in enumerate([bo_says, "false", "true"], 1):
        play.do(seat, "judge", guess=guess)
    return play


@pytest.mark.parametrize(
    ("title", "addresses"),
    [("Wasps", [1, 2, 3]), ("Cheque", [2]), ("Bill", [3]), ("Diary", [1, 3]), ("Mix-up", [1])],
)
def test_a_card_says_where_it_can_be_sent(title, addresses):
    play, card = ann_holds(title, (9, 2, 1, 3))
    assert play.offers(0)["post"].form.fields["to"].cases[card].choices == addresses


@pytest.mark.parametrize(
    ("title", "bo_says", "points"),
    [
        ("Honey", "true", [0, 3, 1, 0]),
        ("Honey", "false", [3, 1, 1, 0]),
        ("Wasps", "true", [0, -3, 1, 0]),
        ("Cheque", "true", [-2, 2, 1, 0]),
        ("Bill", "true", [2, -2, 1, 0]),
        ("Hamper", "true", [0, 2, 2, 1]),
        ("Glitter", "true", [-1, -1, 1, 0]),
    ],
)
def test_whoever_opens_a_parcel_scores_it(title, bo_says, points):
    assert [player.points for player in posted_to_bo(title, bo_says).state.players] == points


def test_a_true_label_scores_its_sender_two():
    play, card = ann_holds("Wasps")
    play.do(0, "post", card=card, to=1, label=card)
    for seat in (1, 2, 3):
        play.do(seat, "judge", guess="true")
    assert [player.points for player in play.state.players] == [2, -2, 1, 1]


def test_a_diary_is_read_by_its_opener_alone():
    play = posted_to_bo("Diary", "true")
    readers = [seat for seat in (0, 1, 2, None) if "Ann holds" in " ".join(play.heard(seat))]
    assert readers == [1]


def test_a_mix_up_swaps_hands():
    bos_hand = ann_holds("Mix-up")[0].state.players[1].hand
    assert posted_to_bo("Mix-up", "true").state.players[0].hand == bos_hand


@pytest.mark.parametrize("players", [2, 6])
def test_it_is_played_to_the_end_with_no_leak(players):
    transcript = play_through(games.load(str(FILE)), players, 1, {"rounds": 2})
    assert transcript[-1].endswith((" wins.", " win."))
