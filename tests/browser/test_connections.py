"""Phones that sleep, lose their signal, and are tapped twice."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.relay import Relay
from tests.support.server import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def relay(server):
    with closing(Relay(server)) as running:
        yield running


@pytest.fixture
def seated(new_phone, server):
    """A GM on the API, and the phone of a player who has five points to spend."""

    def seat(at=server):
        gm = server.create("genre", "Gail", starting_points=5)
        ann = gm.invite("Ann")
        ann.do("make_character", name="Rei")
        gm.do("start")
        gm.do("start_evening")
        phone = new_phone(at)
        phone.page.goto(f"/t/{ann.code}/seat/{ann.token}")
        phone.connected()
        return gm, ann, phone

    return seat


def spends(phone, points):
    phone.unfold("Spend points")
    phone.tap(str(points))


def spent(gm):
    return [event["text"] for event in gm.view()["events"] if event.get("mark") == "spend"]


def test_both_ends_give_up_a_silent_link_and_the_phone_catches_up(seated, relay):
    gm, ann, phone = seated(relay)
    with ann.page_socket() as mute:
        relay.fall_silent()
        gm.do("award", who=1, note="Unheard at first")
        spends(phone, 2)
        phone.sees("Unheard at first")
        phone.sees("Rei spends 2 Genre Points")
        # This one never answers, so the server ends it.
        assert "fell silent" in next(filter(lambda message: "closing" in message, mute))
    assert (gm.view()["here"], len(spent(gm))) == ([1], 1)


def test_a_phone_that_wakes_catches_up_untouched(seated, relay):
    gm, _, phone = seated(relay)
    chrome = phone.context.new_cdp_session(phone.page)
    chrome.send("Page.setWebLifecycleState", {"state": "frozen"})
    relay.go_down()
    eventually(lambda: gm.view()["here"] == [])
    gm.do("award", who=1, note="While you slept")
    relay.come_up()
    chrome.send("Page.setWebLifecycleState", {"state": "active"})
    phone.sees("While you slept")


def test_a_move_made_offline_is_pending_and_then_applies_once_or_is_refused(seated, relay):
    gm, _, phone = seated(relay)
    relay.lose_replies()
    spends(phone, 1)
    eventually(lambda: spent(gm))
    relay.go_down()
    phone.sees("Pending: Spend points", "#offline")
    relay.come_up()
    phone.sees("Rei spends 1 Genre Point")

    relay.go_down()
    spends(phone, 4)
    phone.sees("Pending", "#offline")
    gm.do("correct", who=1, account="lasting points", to=3)
    phone.page.goto("about:blank")
    relay.come_up()
    phone.watches(gm.code)
    phone.sees("from 1 to 3", "#toasts")
    assert spent(gm) == ["Rei spends 1 Genre Point."]


def test_a_telling_that_is_sent_across_a_reload_is_not_left_as_a_draft(new_phone, relay):
    ann = new_phone(relay).hosts("Ann")
    ann.becomes("Polly", "poor")
    ann.tap("Begin the game")
    ann.telling.fill("Born in a ditch.")
    code = ann.code
    relay.go_down()
    ann.tap("Tell it")
    ann.page.goto("about:blank")
    relay.come_up()
    ann.watches(code).sees("Born in a ditch.", "#feed")
    expect(ann.page.locator("#you textarea")).to_have_count(0)


def test_a_double_tap_or_a_second_tab_never_acts_twice(new_phone, server):
    ann = new_phone().hosts("Ann")
    ann.page.locator("#house").get_by_role("button", name="Add a bot").dblclick(delay=60)
    ann.sees("Talbot")

    bo = new_phone().watches(ann.code)
    tab = bo.context.new_page()
    tab.goto(bo.page.url)
    for page in (bo.page, tab):
        page.get_by_label("Your name").fill("Bo")
    # The first answer is lost, as when a second click cancels it.
    cookies = bo.context.cookies()
    bo.tap("Take a seat")
    bo.sees("Make your character")
    bo.context.clear_cookies()
    bo.context.add_cookies(cookies)
    tab.get_by_role("button", name="Take a seat").tap()
    expect(tab.locator("#you")).to_contain_text("Make your character")
    expect(ann.page.locator("#house .company bdi")).to_have_text(["Ann", "Talbot", "Bo"])


def test_everyone_sees_who_is_here_and_is_told_of_their_turn(new_phone, server):
    gm = server.create("minion", "Gail", dilemma="on")
    ann, bo = map(gm.invite, ("Ann", "Bo"))
    for player in (ann, bo):
        player.do("make_character", name=f"Goon {player.seat}")
    gm.do("start")
    gm.do("start_evening")
    phone = new_phone()
    phone.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => window.buzzes++")
    phone.page.goto(f"/t/{ann.code}/seat/{ann.token}")
    away = phone.page.locator("#here .away bdi")
    with bo.following():
        expect(away).to_have_text(["Gail"])
    expect(away).to_have_text(["Gail", "Bo"])

    phone.tap("Table")
    phone.page.get_by_label("Chime and buzz").check()
    phone.page.wait_for_function("() => window.buzzes === 1")
    gm.do("call_check")
    expect(phone.page).to_have_title("Your turn · Evening 1 · Witless Minion")
    phone.sees("Waiting for you and Bo (away)")
    assert phone.page.evaluate("window.buzzes") == 2


def test_the_hosts_controls(new_phone):
    ann = new_phone().hosts("Ann")
    bo, watcher = new_phone().joins(ann.code, "Bo"), new_phone().watches(ann.code)
    ann.tap("Table")
    ann.unfold("Hosting")
    ann.is_accessible()
    ann.tap("Bar spectators")
    watcher.sees("only for those who have a seat")
    ann.tap("Table")
    ann.tap("Delete the table")
    bo.sees("No table has the code")
    ann.sees("Start a table")
