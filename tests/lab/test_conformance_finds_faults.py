"""Each check is shown a game that breaks it."""

import itertools
from typing import Annotated

import pytest

from tableside.engine import OneOf, Refusal, guard, move
from tableside.lab.conformance import Fault, play_through
from tests.support.whispers import Whispers


class Stuck(Whispers):
    def settle(self):
        pass


class Unsaveable(Whispers):
    def begin(self):
        super().begin()
        self.state.whisperers[0].hand = tuple(self.state.whisperers[0].hand)


class PeekingGuard(Whispers):
    @guard("Your neighbour holds more.")
    def holds_most(self, seat):
        return max(self.state.whisperers[seat].hand) > max(self.state.whisperers[seat - 1].hand)

    @move("Boast", holds_most)
    def boast(self, seat):
        pass


class FickleGuard(Whispers):
    calls = itertools.count()

    @guard("Not now.")
    def in_the_mood(self, seat):
        return next(self.calls) % 3

    @move("Sulk", in_the_mood)
    def sulk(self, seat):
        pass


class RefusesItsOwnOffer(Whispers):
    @move("Vote", Whispers.is_awaited)
    def vote(self, seat, card: Annotated[int, OneOf("Card", [1])]):
        raise Refusal("No.")


class Blabs(Whispers):
    @move("Nod", Whispers.is_awaited, public=True)
    def nod(self, seat):
        self.say(f"Nods, holding {self.state.whisperers[seat].hand}.")


class SmugglesTheState(Whispers):
    def seen_by(self, viewer):
        seen = super().seen_by(viewer)
        seen.whole = self.state
        return seen

    def scene(self, viewer):
        scene = super().scene(viewer)
        scene.note = str([sum(each.hand) for each in self.whole.whisperers])
        return scene


class RemembersWhatItSaid(Whispers):
    def begin(self):
        super().begin()
        self.narrate(lambda game: game.state.whisperers[0].hand.reverse())


def test_narration_that_changes_the_state_is_found():
    with pytest.raises(Fault, match="begin saves something else when it is told"):
        play_through(RemembersWhatItSaid, 3, 1)


class BreaksWithASwitchOn(Whispers):
    @move("Flip the switch", when=["lobby"])
    def flip(self, seat):
        pass

    def begin(self):
        assert sum(self.moves_made.values()) % 2 == 0
        super().begin()


def test_a_choice_in_the_lobby_is_sometimes_left_standing():
    with pytest.raises(Fault, match="AssertionError"):
        [play_through(BreaksWithASwitchOn, 3, seed) for seed in range(2)]


def test_a_sound_game_with_secrets_passes():
    for seed in range(10):
        assert play_through(Whispers, 3, seed)


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (Stuck, "nobody can move"),
        (Unsaveable, "not the same after it has been saved"),
        (PeekingGuard, "hand was read on behalf of someone who may not see it"),
        (FickleGuard, "not what its guards allow|not on offer"),
        (RefusesItsOwnOffer, "offered, and then refused"),
        (Blabs, "marked public, but shows"),
        (SmugglesTheState, "depends on a secret"),
    ],
)
def test_a_broken_game_fails(game, fault):
    with pytest.raises(Fault, match=fault):
        [play_through(game, 3, seed) for seed in range(5)]
