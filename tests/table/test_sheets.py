"""Sheets at a table, and passing over in any game."""

import json
import subprocess

import pytest

from tableside.engine import Refusal
from tableside.engine.events import PASSED
from tableside.story import as_html, as_markdown
from tableside.table import backup
from tableside.table.uploads import NoSuchGame
from tableside.web.messages import whole
from tests.support.server import TABLESIDE
from tests.support.sheets import FORKS, LAMP, cells, template
from tests.table.conftest import Sitter

SPIDERS = """\
Deck,Heading,Text,Back,Effect
counter,Oil,5,,
end,Oil <= 0,Out.,,
1,First,A quiet night.,,
2,Spiders,They are everywhere.,In your hair.,Oil -5
3,Dawn,Who comes?,,
"""


@pytest.fixture
def seated(club):
    def seat(sheet, *, begun=True):
        ann = Sitter(*club.tables.create(club.tables.uploads.add(cells(sheet), "mine"), "Ann", {}))
        sitters = ann, ann.invite("Bo"), ann.invite("Cy")
        if begun:
            ann.do("start")
        return sitters

    return seat


def sent(sitter):
    return whole(sitter.view, {}).decode()


def story(sitter):
    return as_markdown(sitter.table.story(sitter.token))


def play_out(sitters):
    """Gives who drew each card, and its text."""
    drawn = []
    while (view := sitters[0].view).status != "over":
        sitter = sitters[view.awaited[0]]
        if "draw" in sitter.offers:
            sitter.do("draw")
            drawn.append((view.awaited[0], sitter.view.state["card"]["text"]))
        elif offer := sitter.offers.get("choose"):
            sitter.do("choose", choice=offer.form.fields["choice"].choices[0])
        else:
            sitter.do("tell", text=f"Answer {len(drawn)} from seat {view.awaited[0]}")
    return drawn


def test_the_floor_passes_in_turn_and_the_keepsake_has_each_card_with_its_answers(seated):
    sitters = seated(template("phases"))
    drawn, told = play_out(sitters), story(sitters[1])
    assert [seat for seat, _ in drawn] == [n % 3 for n in range(8)]
    for n, (seat, text) in enumerate(drawn[1:], 2):
        assert told.index(f"Answer {n - 1} " if n > 2 else "Round 1") < told.index(text)
        assert told.index(text) < told.index(f"Answer {n} from seat {seat}")
    assert told.count("Answer 8") == 3
    order = ["Round 1", "“Morning”", "“On the road”", "“By the fire”", "Round 2", "The gate"]
    assert sorted(order, key=told.index) == order


def test_a_spin_has_one_entry_of_each_wheel_and_none_comes_twice(seated):
    spins = [text.split("\n\n") for _, text in play_out(seated(template("slot-machine")))[1:-1]]
    assert [len(set(wheel)) for wheel in zip(*spins, strict=True)] == [4, 4, 4]


def test_a_choice_is_the_drawers_and_the_ending_waits_for_its_card_to_be_answered(seated):
    ann, bo, _ = seated(FORKS)
    ann.do("draw")
    assert {
        name: it.kind for name, it in bo.offers.items() if it in bo.view.moves
    } == dict.fromkeys(("pass_over", "go_to_the_last", "real-dice"), "table")
    ann.do("choose", choice="C8b")
    assert (ann.view.status, ann.view.state["counters"]) == ("playing", {"Food": 3, "Hope": 0})
    ann.do("skip")
    assert (ann.view.status, ann.view.scene.widgets[0].text) == ("over", "Despair.")


def test_a_roles_text_reaches_only_its_seat(seated):
    ann, bo, cy = sitters = seated(template("secrets"), begun=False)
    bo.do("take_role", role="The Butler")
    with pytest.raises(Refusal, match="Someone has taken that role"):
        cy.do("take_role", role="The Butler")
    ann.do("start")
    for sitter in (ann, bo):
        sitter.do("draw")
    assert "pawnshop" in bo.view.scene.front[1].text
    watcher = Sitter(ann.table, None)
    for _ in range(2):
        knows = [it for it in (*sitters, watcher) if "pawnshop" in sent(it) + story(it)]
        assert knows == [bo]
        assert "pawnshop" not in repr([it.view.scene for it in (ann, cy, watcher)])
        play_out(sitters)


def test_a_card_that_is_passed_over_leaves_the_story_and_nobody_is_named(seated, club):
    ann, bo, cy = sitters = seated(SPIDERS)
    ann.do("draw")
    ann.do("tell", text="All is well.")
    bo.do("draw")
    ann.do("turn_over")
    cy.do("retell", moment=bo.view.cue.moment, text="Eight legs.")
    late, made = ann.message("pass_over"), dict(ann.table.snapshot.game.moves_made)
    cy.do("pass_over")

    for _ in range(2):
        for sitter in sitters:
            seen = sent(sitter) + story(sitter) + repr(sitter.view.scene)
            assert not [it for it in ("Spiders", "everywhere", "hair", "legs") if it in seen]
            assert "All is well." in seen
            assert "take_back" not in sitter.offers
        club.restart(*sitters)
    assert ann.view.talk[-1].text == "Someone has passed a card over."
    assert json.loads(club.tables.store.log(ann.table.code)[-1][1])["seat"] is None
    assert ann.table.snapshot.game.moves_made == made
    state = ann.view.state
    assert (state["counters"], state["cards"], state["ending"]) == ({"Oil": 5}, 1, 0)
    assert ann.view.awaited == [1]
    bo.do("draw")
    with pytest.raises(Refusal, match="Too late"):
        ann.send(late)
    assert bo.view.state["card"]["heading"] == "Dawn"


def test_a_card_that_is_passed_over_is_not_one_of_the_draws(seated):
    cards = "".join(f"1,,Card {n}\n" for n in range(5))
    ann, *_ = sitters = seated(f"Deck,Heading,Text\noption,cardsDrawnPerDeck,2\n{cards}")
    ann.do("draw")
    passed = ann.view.state["card"]["text"]
    ann.do("pass_over")
    drawn = [text for _, text in play_out(sitters)]
    assert (len(set(drawn) - {passed}), drawn[-1]) == (3, "Card 4")


@pytest.mark.parametrize("format", ["shuffled", "slot-machine", "phases", "secrets"])
def test_a_game_ends_even_if_every_card_is_passed_over(seated, format):
    ann, *_ = seated(template(format))
    for _ in range(20):
        if ann.view.status == "playing":
            ann.do("draw")
            ann.do("pass_over")
    assert (ann.view.status, ann.view.state["cards"]) == ("over", 0)


def test_anyone_can_nudge_keep_the_list_and_go_to_the_last_card(seated):
    extras = 'extension,plusMinus,"[{""name"": ""Crew"", ""value"": 1}]"\nend,Crew < 0,Alone.\n'
    ann, bo, cy = seated(f"{LAMP}{extras}extension,editableList,Rope\n")
    with pytest.raises(Refusal):
        bo.do("nudge", counter="Oil", by=1)
    bo.do("nudge", counter="Crew", by=-1)
    cy.do("add_item", item="A *gull*")
    bo.do("remove_item", item="Rope")
    cy.do("go_to_the_last")
    assert (ann.view.state["card"]["heading"], ann.view.state["items"]) == ("Dawn", ["A *gull*"])
    bo.do("nudge", counter="Crew", by=-1)
    assert (ann.view.status, ann.view.state["ending"]) == ("over", 2)
    assert "<li>A *gull*</li>" in as_html(ann.table.story(None))


def test_latecomers_join_the_turn_and_one_who_leaves_hands_on_their_choice(seated):
    ann, bo, cy = seated(FORKS.replace("1,A stranger", "0,,One\n0,,Two\n0,,Three\n1,A stranger"))
    di = ann.invite("Di")
    for sitter in (ann, bo, cy, di):
        sitter.do("draw")
    ann.do("remove_player", player=3)
    assert "choose" in ann.offers


def test_a_table_keeps_its_version_through_revising_removing_restarts_and_export(seated, club):
    ann, *_ = sitters = seated(FORKS)
    uploads, game_id = club.tables.uploads, ann.table.game.id
    with pytest.raises(Refusal, match="Only whoever uploaded"):
        uploads.revise(game_id, cells(LAMP), ["another's"])
    uploads.revise(game_id, cells(FORKS.replace("Who is it?", "Revised.")), ["mine"])
    later = Sitter(*club.tables.create(game_id, "Di", {}))
    uploads.remove(game_id, ["mine"])
    with pytest.raises(NoSuchGame):
        club.tables.create(game_id, "Ed", {})
    club.restart(*sitters, later)
    imported = Sitter(*club.tables.restore(backup.read(ann.table.backup())))
    later.do("start")
    for sitter, text in ((later, "Revised."), (imported, "Who is it?"), (ann, "Who is it?")):
        sitter.do("draw")
        assert sitter.view.state["card"]["text"] == text
    play_out(sitters)
    ann.do("play_again")
    assert club.tables.find(ann.view.room.next_table).game is ann.table.game


def test_real_dice_can_be_rolled_for_an_effect(seated):
    ann, bo, _ = seated(FORKS)
    bo.do("real-dice")
    ann.do("draw")
    ann.do("choose", choice="C8a")
    ann.do("skip")
    bo.do("draw")
    bo.do("type-dice", die_1=2)
    assert bo.view.state["counters"]["Food"] == 3


@pytest.mark.slow
def test_playtests_measures_the_tables_of_an_upload(seated, club, database):
    play_out(sitters := seated(LAMP))
    club.tables.uploads.revise(game_id := sitters[0].table.game.id, cells(FORKS), ["mine"])
    ann = Sitter(*club.tables.create(game_id, "Ann", {}))
    ann.do("start")
    play_out([ann])
    command = [*TABLESIDE, "playtests", game_id, "--db", database, "--json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert found["metrics"]["cards"]["mean"] == 2
    assert found["left_out"] == {"of another version": 1}


def test_a_backup_whose_sheet_has_a_mistake_is_refused(seated):
    file = json.loads(seated(FORKS)[0].table.backup())
    file["table"]["sheet"]["rows"][4][1] = "Gold <= 0"
    file["sha256"] = backup._digest(file["table"])
    with pytest.raises(Refusal, match="Row 5, column B"):
        backup.read(json.dumps(file).encode())


def test_a_prompt_of_any_game_can_be_passed_over_and_no_undo_brings_it_back(pair, tables):
    ann, bo = pair
    ann.do("skip")
    asked = bo.view.cue
    assert "Introduce Polly" in sent(ann)
    ann.do("pass-prompt", moment=asked.moment, player=1)
    assert ann.view.talk[-1].text == "Someone has passed a prompt over."
    assert json.loads(tables.store.log(ann.table.code)[-1][1])["seat"] is None
    assert "Introduce Polly" not in sent(ann) + sent(bo)
    ann.do("rewind", before=min(ann.view.saves))
    assert (bo.view.cue.cue.text, "Introduce Rich" in ann.view.cue.cue.text) == (PASSED, True)
    ann.do("pass-prompt")
    assert ann.view.cue.cue.text == PASSED
    bo.do("tell", text="I would rather say this.")
    assert "I would rather say this." in story(ann)


def test_a_prompt_that_is_not_in_the_story_cannot_be_passed_over(pair):
    with pytest.raises(Refusal, match="no such prompt"):
        pair[0].do("pass-prompt", moment=999, player=1)
