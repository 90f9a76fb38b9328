"""A table goes by the traits that a game declares, each on its own, and by no attribute."""

import pytest
from msgspec import Struct

from tableside import games
from tableside.engine import Game, NoRules, Refusal, Traits, move
from tableside.table import backup


class Trail(Struct):
    plans: list[str] = []


@pytest.fixture
def seated(host, monkeypatch):
    """Ann, who is the GM, and Bo, at a game with these class keywords."""

    def at(**keywords):
        class Election(Game[Trail, NoRules], **keywords):
            id, title, max_players = "election", "Election", 3
            campaign = "Vote for Bo"
            master = 0

            @move("Plan")
            def plan(self, seat):
                self.state.plans.append("leaflets")

            def pack_away(self):
                self.state.plans.clear()

        monkeypatch.setitem(games.installed(), "election", Election)
        ann = host("election")
        return ann, ann.invite("Bo")

    return at


def plans_in(data):
    return backup.read(data).record.open_game().state.plans


def test_an_authors_own_campaign_and_pack_away_mean_nothing_to_a_table(seated):
    ann, _ = seated()
    assert ann.offers["start"].label == "Begin the game"
    ann.do("start")
    ann.do("plan")
    with pytest.raises(Refusal, match="only a campaign’s GM"):
        ann.table.backup_for(ann.token)
    assert plans_in(ann.table.backup()) == ["leaflets"]


def test_a_noun_changes_the_words_and_nothing_else(seated):
    ann, bo = seated(traits=Traits(noun="race"))
    assert ann.offers["start"].label == "Begin the race"
    ann.do("hand_hosting", player=1)
    assert bo.view.room.may_delete
    assert "take_over" not in ann.offers


def test_a_gm_who_owns_the_table_keeps_it_whoever_is_hosting(seated):
    ann, bo = seated(traits=Traits(gm_owns_table=True, gm_backs_up=True))
    ann.do("hand_hosting", player=1)
    assert (ann.view.room.may_back_up, bo.view.room.may_back_up, bo.view.room.may_delete) == (
        True,
        False,
        False,
    )
    assert "remove_player" not in bo.offers
    assert "take_over" in ann.offers


def test_what_is_dropped_from_a_backup_stays_at_the_table(seated):
    ann, _ = seated(traits=Traits(before_backup=lambda game: game.state.plans.clear()))
    ann.do("start")
    ann.do("plan")
    assert plans_in(ann.table.backup()) == []
    assert ann.view.state["plans"] == ["leaflets"]


def test_traits_that_are_something_else_are_refused(seated):
    with pytest.raises(TypeError, match=r"as in traits=Traits\("):
        seated(traits={"open_ended": True})
