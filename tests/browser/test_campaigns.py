"""Campaigns, played on phones."""

import pytest
from playwright.sync_api import expect

from tests.support.desk import answer, button, opens, shows, touch
from tests.support.server import Client

pytestmark = pytest.mark.slow


def in_their_sheet(phone, name, fold, then, **typed):
    opens(phone, name).locator("summary", has_text=fold).tap()
    answer(phone, then, **typed)


def sheet_shows(phone, **numbers):
    """The figures of a player's own dossier, which is in sight."""
    for account, number in numbers.items():
        figure = phone.page.locator(f'.tiles > .dossier [data-key^="{account}"] b').first
        expect(figure).to_have_text(str(number))


def private_link(phone):
    phone.page.goto(f"/t/{phone.code}/link")
    link = phone.page.get_by_label("Your private link", exact=True).input_value()
    phone.page.get_by_role("link", name="Go to the table").tap()
    phone.connected()
    return link


def make_minion(phone, name):
    you = phone.page.locator("#you")
    for label, text in {"Character’s name": name, "Limits": "Vain", "Stats": "Wits 1"}.items():
        you.get_by_label(label).fill(text)
    you.get_by_role("button", name="Make your minion").tap()
    phone.sees("Vain", "#board")


def dilemma(gm, choices, outcome):
    touch(gm, "Dilemma!")
    for phone, side in choices:
        gm.sees("Loyalty is tested", '[data-look="screen"]')
        phone.tap(f"{side}: ")
    for phone in (gm, *(phone for phone, _ in choices)):
        phone.sees(outcome, '[data-look="screen"]')


def test_two_evenings_of_witless_minion_with_a_restart_between(new_phone, own_server):
    gm = new_phone(own_server).hosts("Gail", "minion")
    gm.page.get_by_label("Played: a pot").check()
    touch(gm, "Sketch an adversary", then="Add an adversary", Name="Captain Sunrise")
    gm.sees("three to five is usual")
    ann, bo = (new_phone(own_server).joins(gm.code, name) for name in ("Ann", "Bo"))
    make_minion(ann, "Sprocket")
    make_minion(bo, "Velvet")
    assert "Sunrise" not in ann.page.content()
    gm.tap("Begin the campaign")
    gm.tap_dock("Start evening 1")

    # Both ways to invoke a Limit, in writing.
    touch(ann, "In writing", then="Vain", Tell_it="There was a mirror.")
    gm.sees("There was a mirror.", ".queue")
    gm.is_accessible()
    touch(gm, "Approve")
    shows(ann, "Sprocket", drama=1)
    touch(ann, "Other roll", then="3")
    expect(ann.page.get_by_role("img", name="on a d10").locator("visible=true")).to_have_count(3)
    touch(ann, "Blame a Limit", then="Vain")
    touch(gm, "Write the consequence", then="Approve", What_you_say="The alarm goes off")
    shows(ann, "Sprocket", drama=2)
    expect(button(ann, "Reroll")).to_be_disabled()

    # Every use of a point.
    for points in range(3, 8):
        touch(gm, "+ point", "Sprocket")
        shows(gm, "Sprocket", drama=points)
    touch(ann, "Wits 1", then="2")
    touch(ann, "Reroll")
    ann.sees("with a reroll")
    touch(ann, "Two more dice")
    ann.sees("2 + 2 d10")
    touch(ann, "Wits 1")
    ann.sees("with extra dice")
    expect(ann.page.locator(".tile.dice .die")).to_have_count(4)
    in_their_sheet(gm, "Sprocket", "Deal wounds", "4")
    touch(ann, "Heal")
    shows(ann, "Sprocket", wounds=1, drama=4)
    touch(ann, "Clue")
    touch(gm, "Write the clue", then="Approve", What_you_say="Try the vent")
    ann.sees("Try the vent")
    touch(ann, "Ability", then="Gain an ability on the spot", The_ability="Yodelling")
    shows(ann, "Sprocket", drama=2)
    bribe = {"The_method": "A bribe", "The_end": "to get in"}
    touch(ann, "Write a flashback", then="Ask for a flashback", **bribe)
    touch(gm, "Refuse")
    expect(ann.page.get_by_label("The method")).to_have_value("A bribe")
    touch(ann, "Write a flashback", then="Ask for a flashback")
    touch(gm, "Approve")
    shows(ann, "Sprocket", drama=1)
    dilemma(gm, [(ann, "Heads"), (bo, "Heads")], "Everyone stays loyal: 1 chip each")
    ann.is_accessible()
    touch(gm, "End the evening", then="3 XP: a climax")
    bo.sees("Recap", "#feed")
    sheet_shows(ann, drama=0, XP=2)

    link = private_link(bo)
    own_server.kill()
    own_server.start()
    bo = new_phone(own_server)
    bo.page.goto(link)
    for phone in (bo, ann):
        phone.connected()
    touch(bo, "Raise a stat", then="Wits to 2, for 3 XP")
    touch(ann, "Buy an ability", then="Buy an ability, for 1 XP", The_ability="Lurking")
    sheet_shows(bo, Wits=2, XP=0)
    gm.tap_dock("Start evening 2")
    dilemma(
        gm, [(ann, "Tails"), (bo, "Heads")], "Sprocket sells the others out, and takes the pot of 2"
    )
    touch(ann, "Write a flashback")
    for label, text in {"The method": "a BRIBE!", "The end": "to get in"}.items():
        ann.page.get_by_label(label).fill(text)
    ann.tap("Ask for a flashback")
    ann.sees("You used that flashback on evening 1", ".thing[open]")
    touch(gm, "Raise the stakes")
    shows(gm, "The pot", pot=1)
    dilemma(gm, [(ann, "Tails"), (bo, "Tails")], "the pot of 1 is lost")
    touch(gm, "End the evening", then="1 XP: an interlude")
    sheet_shows(ann, XP=2)

    ann.page.locator(".tiles > .dossier").get_by_role("link", name="XP").tap()
    ann.sees("These lines add up to 2")
    expect(ann.page.locator(".line > b")).to_have_text(["+1", "-1", "-1", "+3"])
    ann.is_accessible()
    reads_the_journal(bo)
    expect(bo.page.locator(".chapter h2")).to_have_text(["Evening 1", "Evening 2"])
    assert "There was a mirror." in bo.download("Markdown")


def reads_the_journal(phone):
    phone.tap("Journal")
    phone.page.get_by_role("link", name="Read the whole journal").tap()


@pytest.fixture
def hangar(new_phone):
    def fly(scheme):
        gm = new_phone().hosts("Gail", "genre")
        gm.page.get_by_label(f"{scheme}:").check()
        ann = new_phone().joins(gm.code, "Ann")
        ann.page.get_by_label("Character’s name").fill("Rei")
        ann.page.locator("#you").get_by_role("button", name="Make your character").tap()
        gm.sees("Rei", "#desk")
        gm.tap("Begin the campaign")
        gm.tap_dock("Start evening 1")
        ann.sees("Evening 1", "h1")
        return gm, ann

    return fly


def operation(gm, result, **fields):
    touch(gm, "Start an Operation", then="Start an Operation")
    touch(gm, result, then="End the Operation" if fields else None, **fields)
    gm.sees(f"is {result.lower()}", ".latest")


def test_standard_with_a_latecomer_and_a_reversed_line(hangar, server):
    gm, ann = hangar("Standard")
    Client(server, gm.code).invite("Bo").do("make_character", name="Kamina")
    touch(gm, "Start an Arc", then="Start an Arc", title="The Dam")
    ann.sees("Arc 1: The Dam")
    touch(gm, "Award everyone", then="Award points")
    shows(gm, "Rei", lasting=1)
    touch(gm, "+ point", "Rei")
    gm.sees("1 point apart")
    gm.is_accessible()

    opens(gm, "Rei").get_by_role("link", name="Genre Point").tap()
    gm.tap("Reverse line 3")
    gm.sees("reversed by line 4")
    shows(ann, "Rei", lasting=1)
    assert "Reverses line 3" in gm.download("Download as CSV")
    gm.page.get_by_role("link", name="Table").tap()
    gm.connected()
    touch(gm, "End the Arc")
    shows(ann, "Rei", lasting=0)
    sheet_shows(ann, Powers=1)


def test_fair_and_balanced(hangar):
    gm, ann = hangar("Fair and Balanced")
    for xp, progress in ((9, 9), (7, 1)):
        operation(gm, "Won", XP=xp)
        sheet_shows(ann, progress=progress)
    shows(ann, "Rei", lasting=16)
    sheet_shows(ann, Powers=1, permanent="+1")


def test_gods_of_war(hangar):
    gm, ann = hangar("Gods of War")
    in_their_sheet(gm, "Rei", "Award, and say why", "Award points", Points=13)
    ann.sees("3 until Operation 1 ends")
    touch(ann, "Spend points", then="2")
    shows(ann, "Rei", lasting=10, temporary=1)
    ann.is_accessible()
    operation(gm, "Lost")
    touch(ann, "Spend points", then="Go", Another_number=10)
    shows(ann, "Rei", lasting=0)
    sheet_shows(ann, Powers=1)

    opens(gm, "Rei").get_by_role("link", name="Powers gained").tap()
    gm.sees("of an act in lines 5 to 9")
    gm.tap("Reverse line 8")
    shows(ann, "Rei", lasting=10)
    touch(ann, "Spend points", then="1")
    sheet_shows(ann, progress=1, Powers=0)
    gauge = ann.page.locator(".tiles > .dossier .gauge path")
    lengths = gauge.evaluate_all("paths => paths.map((path) => path.getTotalLength())")
    assert lengths == [10, 1]
    expect(gauge.last).to_have_css("stroke-dasharray", "0.8px, 0.2px")
    reads_the_journal(ann)
    ann.sees("Rei spends 10 Genre Points. (Reversed.)")


def test_against_all_odds_and_a_move_to_another_server(hangar, new_phone, own_server, tmp_path):
    gm, ann = hangar("Against All Odds")
    operation(gm, "Won")
    for points in (2, 3):
        touch(gm, "+ point", "Rei")
        shows(gm, "Rei", lasting=points)
    gm.sees("Reminder")
    assert "Reminder" not in ann.page.content()

    gm.tap("Table")
    (tmp_path / "backup.json").write_text(gm.download("Download a backup"), encoding="utf-8")
    gm = new_phone(own_server)
    gm.page.goto("/restore")
    gm.page.get_by_label("The backup’s file").set_input_files(tmp_path / "backup.json")
    gm.tap("Restore it")
    gm.tap("I have kept it: go to the table")
    gm.sees("Send the invitation to Ann")
    ann = new_phone(own_server).watches(gm.code)
    ann.tap("Ann")
    gm.tap("Give the seat back")
    shows(ann, "Rei", lasting=3)
    ann.sees("Spend points")
