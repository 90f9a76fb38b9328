"""Campaigns, played on phones."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Client

pytestmark = pytest.mark.slow


def sheet(phone, name):
    return phone.page.locator(f'main .dossier:has(h2 > bdi:text-is("{name}"))').first


def shows(phone, name, **numbers):
    for account, number in numbers.items():
        figure = sheet(phone, name).locator(f'[data-key^="{account}"] b').first
        expect(figure).to_have_text(str(number))


def does(phone, fold, button, **fields):
    """Unfold a form, fill it in by the start of each label, and tap one of its buttons."""
    phone.unfold(fold)
    form = phone.page.locator("main details[open] form:visible", has=phone.button(button)).first
    for label, text in fields.items():
        form.get_by_label(label.replace("_", " ")).first.fill(str(text))
    form.get_by_role("button", name=button, exact=True).tap()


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
    does(gm, "The Dilemma", "Call a check")
    for phone, side in choices:
        gm.sees("deciding", "#front")
        phone.tap(f"{side}: ")
    for phone in (gm, *(phone for phone, _ in choices)):
        phone.sees(outcome, "#front .coins")


def test_two_evenings_of_witless_minion_with_a_restart_between(new_phone, own_server):
    gm = new_phone(own_server).hosts("Gail", "minion")
    gm.page.get_by_label("Played: a pot").check()
    does(gm, "Sketch an adversary", "Add an adversary", Name="Captain Sunrise")
    gm.sees("three to five is usual")
    ann, bo = (new_phone(own_server).joins(gm.code, name) for name in ("Ann", "Bo"))
    make_minion(ann, "Sprocket")
    make_minion(bo, "Velvet")
    assert "Sunrise" not in ann.page.content()
    gm.tap("Begin the campaign")
    gm.sees("For the next evening")
    gm.tap_dock("Start evening 1")

    # Both ways to invoke a Limit.
    does(ann, "Invoke a Limit", "Vain", Tell_it="There was a mirror.")
    gm.sees("There was a mirror.", "#front")
    gm.is_accessible()
    gm.tap("Approve")
    shows(ann, "Sprocket", drama=1)
    does(ann, "Roll", "3")
    gm.tap("It failed")
    ann.sees("failed", "#front")
    ann.unfold("Invoke a Limit")
    ann.page.locator('form[data-move="blame_limit"]').get_by_role("button", name="Vain").tap()
    does(gm, "Write the consequence", "Approve", What_you_say="The alarm goes off")
    shows(ann, "Sprocket", drama=2)
    expect(ann.button("Reroll, for a point")).to_have_count(0)

    # Every use of a point.
    for points in range(3, 8):
        does(gm, "Give a drama point", "Sprocket")
        shows(gm, "Sprocket", drama=points)
    does(ann, "Roll", "2")
    ann.tap("Reroll, for a point")
    ann.sees("with a reroll")
    ann.unfold("Roll")
    ann.page.get_by_label("Two more dice").check()
    ann.tap("2")
    ann.sees("with extra dice")
    expect(ann.page.locator("#front .die")).to_have_count(4)
    does(gm, "Wounds", "4")
    does(ann, "Spend a point", "Heal three wounds")
    shows(ann, "Sprocket", wounds=1, drama=4)
    does(ann, "Spend a point", "Ask for a clue")
    does(gm, "Write the clue", "Approve", What_you_say="Try the vent")
    ann.sees("Try the vent")
    does(ann, "Spend a point", "Gain an ability on the spot", The_ability="Yodelling")
    shows(ann, "Sprocket", drama=2)
    does(ann, "Spend a point", "Ask for a flashback", The_method="A bribe", The_end="to get in")
    gm.tap("Refuse")
    expect(ann.page.get_by_label("The method")).to_have_value("A bribe")
    does(ann, "Spend a point", "Ask for a flashback")
    gm.tap("Approve")
    shows(ann, "Sprocket", drama=1)
    dilemma(gm, [(ann, "Heads"), (bo, "Heads")], "Everyone stays loyal: 1 chip each")
    ann.is_accessible()
    does(gm, "End the evening", "3 XP: a climax")
    bo.sees("Recap", "#now")
    shows(ann, "Sprocket", drama=0, XP=2)

    link = private_link(bo)
    own_server.kill()
    own_server.start()
    bo = new_phone(own_server)
    bo.page.goto(link)
    for phone in (bo, ann):
        phone.connected()
    does(bo, "Spend XP", "Wits to 2, for 3 XP")
    does(ann, "Spend XP", "Buy an ability, for 1 XP", The_ability="Lurking")
    shows(gm, "Velvet", Wits=2, XP=0)
    gm.tap_dock("Start evening 2")
    dilemma(
        gm, [(ann, "Tails"), (bo, "Heads")], "Sprocket sells the others out, and takes the pot of 2"
    )
    does(ann, "Spend a point", "Ask for a flashback", The_method="a BRIBE!", The_end="to get in")
    ann.sees("You used that flashback on evening 1")
    does(gm, "The Dilemma", "Raise the stakes")
    shows(gm, "On the table", pot=1)
    dilemma(gm, [(ann, "Tails"), (bo, "Tails")], "the pot of 1 is lost")
    does(gm, "End the evening", "1 XP: an interlude")
    shows(ann, "Sprocket", XP=2)

    sheet(ann, "Sprocket").get_by_role("link", name="XP").tap()
    ann.sees("These lines add up to 2")
    expect(ann.page.locator(".line > b")).to_have_text(["+1", "-1", "-1", "+3"])
    ann.is_accessible()
    bo.page.get_by_role("link", name="Journal", exact=True).tap()
    expect(bo.page.locator(".chapter h2")).to_have_text(["Evening 1", "Evening 2"])
    assert "There was a mirror." in bo.download("Markdown")


@pytest.fixture
def hangar(new_phone):
    def fly(scheme):
        gm = new_phone().hosts("Gail", "genre")
        gm.page.get_by_label(f"{scheme}:").check()
        ann = new_phone().joins(gm.code, "Ann")
        ann.page.get_by_label("Character’s name").fill("Rei")
        ann.page.locator("#you").get_by_role("button", name="Make your character").tap()
        gm.sees("Rei", "#board")
        gm.tap("Begin the campaign")
        gm.tap_dock("Start evening 1")
        ann.sees("Evening 1", "h1")
        return gm, ann

    return fly


def operation(gm, result, **fields):
    does(gm, "Start an Operation", "Start an Operation")
    does(gm, "End the Operation", result, **fields)
    gm.sees(f"is {result.lower()}", ".ticker > :first-child" if not fields else ".ticker")


def test_standard_with_a_latecomer_and_a_reversed_line(hangar, server):
    gm, ann = hangar("Standard")
    Client(server, gm.code).invite("Bo").do("make_character", name="Kamina")
    does(gm, "Arcs and Episodes", "Start an Arc", title="The Dam")
    ann.sees("Arc 1: The Dam")
    does(gm, "Award points", "Everyone")
    shows(gm, "Rei", lasting=1)
    does(gm, "Award points", "Rei")
    gm.sees("1 point apart")
    gm.is_accessible()

    sheet(gm, "Rei").get_by_role("link", name="Lasting").tap()
    gm.tap("Reverse line 3")
    gm.sees("reversed by line 4")
    shows(ann, "Rei", lasting=1)
    assert "Reverses line 3" in gm.download("Download as CSV")
    gm.page.get_by_role("link", name="Table").tap()
    gm.connected()
    does(gm, "Arcs and Episodes", "End the Arc")
    shows(ann, "Rei", lasting=0, Powers=1)


def test_fair_and_balanced(hangar):
    gm, ann = hangar("Fair and Balanced")
    for xp, progress in ((9, 9), (7, 1)):
        operation(gm, "Won", XP=xp)
        shows(ann, "Rei", progress=progress)
    shows(ann, "Rei", lasting=16, Powers=1, permanent="+1")


def test_gods_of_war(hangar):
    gm, ann = hangar("Gods of War")
    does(gm, "Award points", "Rei", Points=13)
    ann.sees("3 until Operation 1 ends")
    does(ann, "Spend points", "2")
    shows(ann, "Rei", lasting=10, temporary=1)
    ann.is_accessible()
    operation(gm, "Lost")
    does(ann, "Spend points", "Go", Another_number=10)
    shows(ann, "Rei", lasting=0, Powers=1)

    sheet(gm, "Rei").get_by_role("link", name="Powers gained").tap()
    gm.sees("of an act in lines 5 to 9")
    gm.tap("Reverse line 8")
    shows(ann, "Rei", lasting=10, Powers=0)
    does(ann, "Spend points", "1")
    shows(ann, "Rei", progress=1)
    gauge = sheet(ann, "Rei").locator(".gauge path")
    lengths = gauge.evaluate_all("paths => paths.map((path) => path.getTotalLength())")
    assert lengths == [10, 1]
    expect(gauge.last).to_have_css("stroke-dasharray", "0.8px, 0.2px")
    ann.page.get_by_role("link", name="Journal", exact=True).tap()
    ann.sees("Rei spends 10 points. (Reversed.)")


def test_against_all_odds_and_a_move_to_another_server(hangar, new_phone, own_server, tmp_path):
    gm, ann = hangar("Against All Odds")
    operation(gm, "Won")
    for points in (2, 3):
        does(gm, "Award points", "Rei")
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
