"""Lost seats, an absent host, shared phones, and people who are removed."""

from contextlib import ExitStack, closing

import pytest

from tableside.engine import Refusal
from tableside.engine.refusal import NotYours
from tableside.story import as_markdown
from tableside.table import Sent, Tables, backup
from tableside.web.page.updates import all_drawn, first_screen
from tests.table.conftest import Sitter


@pytest.fixture
def group(database):
    """Nothing moves by itself here, not even the clock."""
    with closing(Tables.open(database, None)) as tables:

        def seat(game, others=("Bo", "Cy", "Di"), **options):
            ann = Sitter(*tables.create(game, "Ann", options))
            return ann, *map(ann.invite, others)

        seat.tables = tables
        yield seat


@pytest.fixture
def come():
    with ExitStack() as sockets:
        yield lambda *people: [
            sockets.enter_context(it.table.visited_by([it.token])) for it in people
        ]


def asks_for(sitter):
    number, token = sitter.table.ask_for(sitter.view.seat)
    return number, Sitter(sitter.table, token)


def cannot_give(sitter, number):
    assert "give_back" not in sitter.offers
    with pytest.raises(Refusal):
        sitter.send(Sent(f"give {number}", "give_back", "any", {"number": number}))


@pytest.mark.parametrize("game", ["minion", "genre", "brofessionals", "brofessionals-panic"])
def test_nobody_but_its_own_device_gives_out_a_masters_seat_once_hosting_is_handed_over(
    group, game
):
    master, *others = group(game)
    if master.view.room.master is None:
        master.do("become_landlord")
    master.do("hand_hosting", player=1)
    number, asker = asks_for(master)
    for other in others:
        cannot_give(other, number)
    # Nor by making it the seat of a lost host.
    others[0].do("hand_hosting", player=0)
    for other in others:
        cannot_give(other, number)
    master.do("give_back", number=number)
    assert (asker.view.seat, asker.view.room.given_by, asker.view.room.needs_link) == (0, {}, True)


def test_a_seat_that_the_host_gives_out_says_so_for_good(group):
    ann, bo, *_ = group("brofessionals")
    number, first = asks_for(bo)
    ann.do("give_back", number=number)
    assert (first.view.seat, bo.view.room.given_by) == (1, {1: "Ann"})


def test_most_of_the_others_let_a_lost_host_back_in(group):
    ann, bo, cy, _ = group("ladder")
    number, asker = asks_for(ann)
    with ann.table.visited_by([ann.token]):
        cannot_give(bo, number)
    for _ in range(2):
        bo.do("give_back", number=number)
    assert asker.view.seat is None
    cy.do("give_back", number=number)
    assert (asker.view.seat, asker.view.room.host, ann.view.seat) == (0, 0, None)
    assert asker.view.talk[-1].text.startswith("Bo and Cy gave Ann’s seat to a new device")
    with pytest.raises(NotYours):
        bo.send(Sent("x", "give_back", "any", {"number": asks_for(cy)[0]}))


def test_a_hosting_landlord_takes_two_to_let_in_and_a_gm_only_their_link(group):
    landlord, bo = group("brofessionals", ["Bo"])
    landlord.do("become_landlord")
    number, asker = asks_for(landlord)
    cannot_give(bo, number)
    for player in (bo.invite("Cy"), bo):
        player.do("give_back", number=number)
    assert asker.view.seat == 0

    gm, *players = group("minion")
    number, _ = asks_for(gm)
    for player in players:
        cannot_give(player, number)
    assert [each.view.room.needs_link for each in (gm, players[0])] == [True, False]
    gm.table.note_link_kept(gm.token)
    assert not gm.view.room.needs_link


def test_a_restored_table_goes_to_its_landlord(group):
    ann, bo, *_ = group("brofessionals")
    bo.do("become_landlord")
    restored = Sitter(*group.tables.restore(backup.read(ann.table.backup())))
    assert (restored.view.seat, restored.view.room.host) == (1, 1)


def bot_choices(sitter):
    return list(sitter.offers["seat_bot"].form.fields["player"].choices)


def test_after_a_minute_those_who_are_here_can_agree_to_seat_a_bot_for_the_host(group, come):
    ann, bo, cy, di = group("ladder")
    ann.do("start")
    come(bo, cy, di)
    ann.table.pass_time(59)
    away = bo.view.room.host_away
    assert (away.seat_a_bot, away.take_over, bot_choices(bo)) == (1, 541, [1])
    ann.table.pass_time(1)
    assert bot_choices(bo) == [1, 0]
    bo.do("seat_bot", player=0)
    assert (cy.view.room.bots, cy.view.room.bot_votes) == ({}, {0: [1]})
    cy.do("seat_bot", player=0)
    assert (list(cy.view.room.bots), "take_over" in cy.offers) == ([0], False)
    assert ann.table.move_a_bot()
    ann.do("dismiss_bot")
    assert bo.view.room.host_away is None


def test_for_an_absent_landlord_they_get_the_built_in_one(group, come):
    ann, bo, cy = group("brofessionals", ["Bo", "Cy"])
    ann.do("become_landlord")
    ann.do("start")
    come(bo, cy)
    ann.table.pass_time(60)
    for player in (bo, cy):
        player.do("seat_bot", player=0)
    assert (bo.view.state["built_in"], bo.view.room.bots) == (True, {})
    assert "step_in" in ann.offers


def test_b13_no_countdown_runs_for_a_seat_on_a_shared_phone(group):
    ann, bo, cy, _ = people = group("brofessionals")
    ann.table.note_phone([bo.token, cy.token])
    ann.do("start")
    for player in people:
        player.do("skip")
    assert ann.view.awaited == [1, 2, 3]
    assert [bool(each.view.countdown) for each in people] == [True, False, False, True]
    ann.table._changes.make(lambda draft: draft.time_up())
    assert (ann.view.awaited, ann.view.countdown) == ([1, 2], None)
    ann.table.note_phone([cy.token])
    assert ann.view.countdown.seats == [2]


@pytest.mark.parametrize(
    ("game", "landlord"), [("ladder", False), ("brofessionals", False), ("brofessionals", True)]
)
def test_someone_removed_keeps_their_credit_and_is_not_in_the_next_game(group, game, landlord):
    ann, _, _, di = group(game)
    if landlord:
        di.do("become_landlord")
    ann.do("start")
    ann.do("remove_player", player=1)
    if landlord:
        di.do("step_out")
    if game == "ladder":
        ann.do("call_collapse")
    for seat in (s for s in ann.view.room.playing if s not in ann.view.room.bots):
        ann.do("seat_bot", player=seat)
    while ann.table.move_a_bot():
        pass
    assert "Told by Ann, Bo, Cy and Di." in as_markdown(ann.table.story(None))

    ann.do("play_again")
    view = group.tables.find(ann.view.room.next_table).view(di.token)
    assert (list(view.room.players.values()), view.room.bots) == (["Ann", "Cy", "Di"], {})
    assert view.room.master == (view.seat if landlord else None)


def test_a_typed_die_does_not_follow_its_player_to_another_rung(group):
    ann, bo = group("ladder", ["Bo"], telling="aloud")
    for player, rung in ((ann, "wealthy"), (bo, "rich")):
        player.do("become", rung=rung)
        player.do("use_own_die")
    ann.do("start")
    ann.do("type_die", face=11)
    ann.do("sit_out")
    ann.do("become", rung="poor")
    assert ann.offers["type_die"].form.fields["face"].sides == 4


@pytest.mark.parametrize("game", ["brofessionals", "brofessionals-panic"])
def test_the_table_goes_on_when_its_landlord_is_removed(group, game):
    ann, bo, cy = group(game, ["Bo", "Cy"])
    bo.do("become_landlord")
    ann.do("start")
    ann.do("remove_player", player=1)
    cy.do("roll_dice", roll="d6")
    for seat in (2, 0):
        ann.do("seat_bot", player=seat)
    while ann.table.move_a_bot():
        pass
    ann.do("play_again")
    view = group.tables.find(ann.view.room.next_table).view(ann.token)
    assert (list(view.room.players.values()), view.room.master) == (["Ann", "Cy"], None)


def test_a_bot_for_the_host_leaves_the_way_on_in_sight(group, come):
    ann, bo, _ = group("ladder", ["Bo", "Cy"])
    ann.do("start")
    come(bo)
    ann.table.pass_time(60)
    bo.do("seat_bot", player=0)
    shown = all_drawn(first_screen(bo.view, None, None))["now"]
    assert ("the host, is away" in shown, "Let a bot play for Cy" in shown) == (True, True)


def test_everyone_is_told_who_shares_a_phone(group):
    ann, bo, cy, _ = group("brofessionals")
    for _ in range(2):
        ann.table.note_phone([ann.token, bo.token])
    told = [event.text for event in cy.view.talk if "phone" in event.text]
    assert (told, cy.view.room.sharing) == (["Ann and Bo are on one phone."], [0, 1])
