"""Secrets that stay secret, and ways back to a seat."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_one_room import shared_by_two, sit
from tests.support.desk import touch
from tests.support.server import Client, Server
from tests.web.test_campaigns import campaign

pytestmark = pytest.mark.slow


def opens(phone, *clients):
    for client in clients:
        phone.page.goto(f"/t/{client.code}/seat/{client.token}")
    phone.connected()
    return phone


def test_the_cover_screens_buttons_stay_put_and_it_can_pause(new_phone, server):
    ann = server.create("brofessionals")
    bo, cy = map(ann.invite, ("Bo", "Cy"))
    phone = opens(new_phone(), ann, bo)
    ann.do("start")
    for player in (ann, bo, cy):
        player.do("skip")

    def buttons():
        named = phone.page.get_by_role("button", name="I am").all()
        return [(button.inner_text(), button.bounding_box()) for button in named]

    phone.sees("Pass the phone to Bo")
    expect(phone.page.get_by_role("timer")).to_have_count(0)
    before = buttons()
    for player in (bo, cy):
        player.do("let_ride")
    phone.sees("Pass the phone to Ann")
    assert buttons() == before
    phone.tap("Pause")
    phone.tap("Everyone is ready: resume")
    expect(phone.button("Pause")).to_be_visible()
    assert [event["text"] for event in cy.view()["events"][-2:]] == [
        "Someone has paused the game.",
        "The game goes on.",
    ]


def test_adding_a_player_to_a_phone_stops_their_countdown(new_phone, server):
    phone = shared_by_two(new_phone(), "brofessionals")
    cookie = next(c for c in phone.context.cookies() if phone.code in c["name"])
    ann, bo = (Client(server, phone.code, token) for token in cookie["value"].split("."))
    ann.do("start")
    ann.do("skip")
    view = bo.do("skip")
    assert view["awaited"] == [1 - view["state"]["work"]["worker"]]
    assert (view["seconds_left"], ann.view()["seconds_left"]) == (None, None)


def test_a_button_that_takes_anothers_place_ignores_the_tap_that_was_on_its_way(new_phone, server):
    ann = server.create()
    bo = ann.invite("Bo")
    ann.do("become", rung="rich")
    bo.do("become", rung="poor")
    ann.do("start")
    phone = opens(new_phone(), bo)
    phone.sees("Told it aloud", "#dock")
    # The tap lands the instant that the button changes.
    phone.page.evaluate(
        """() => new MutationObserver((_, it) => {
            it.disconnect();
            document.querySelector('#dock [data-move=roll] button').click();
        }).observe(dock, { childList: true, subtree: true })"""
    )
    ann.do("skip")
    expect(phone.page.locator("#dock [data-move=roll] button")).to_be_enabled()
    assert ann.view()["state"]["year"] == 0
    phone.tap_dock("oll year 1")
    phone.sees("Year 1", "#now")


def arrives_held(phone, selector, change):
    """Whether a button ignores taps at the instant that a change brings it or redraws it."""
    phone.page.evaluate(
        """selector => new MutationObserver((_, it) => {
            const button = document.querySelector(selector);
            if (!button) return;
            it.disconnect();
            window.held = Boolean(button.closest("[aria-disabled]"));
        }).observe(you.parentElement, {
            childList: true, subtree: true, attributeFilter: ["data-prompt"],
        })""",
        selector,
    )
    change()
    return phone.page.wait_for_function("() => 'held' in window && [window.held]").json_value()[0]


def test_so_does_a_button_that_takes_the_place_of_a_heading(new_phone, server):
    gm, (ann, _) = campaign(server, dilemma="on")
    gm.do("cheer", who=1)
    ann.do("roll", kind="action", dice=2)
    phone = opens(new_phone(), ann)
    headings = [it.bounding_box()["y"] for it in phone.page.locator("summary:visible").all()]
    assert arrives_held(phone, "[data-args*=tails] button", lambda: gm.do("call_check"))
    box = phone.page.locator("[data-args*=tails] button").bounding_box()
    assert any(abs(y - box["y"]) < box["height"] for y in headings)


def test_and_one_that_stays_where_it_is_but_answers_a_new_question(new_phone, server):
    ann = server.create()
    bo = ann.invite("Bo")
    ann.do("become", rung="rich")
    bo.do("become", rung="poor")
    ann.invite("Cy").do("become", rung="worker")
    ann.do("start")
    ann.do("skip")
    phone = opens(new_phone(), bo)
    rewind = next(offer for offer in ann.view()["offers"] if offer["move"] == "rewind")
    (before,) = rewind["params"]["properties"]["before"]["enum"]
    assert arrives_held(phone, "#you .writing button", lambda: ann.do("rewind", before=before))


def test_a_double_tap_takes_on_only_one_helper(new_phone, server):
    ann = server.create("brofessionals-panic")
    others = [ann.invite(name) for name in ("Bo", "Cy")]
    ann.do("start")
    for player in (ann, *others):
        player.do("skip")
    for player in others:
        player.do("offer_help")
    phone = opens(new_phone(), ann)
    # The second tap lands the instant that the first is answered.
    phone.page.evaluate(
        """() => new MutationObserver((_, it) => {
            const next = dock.querySelector("[data-key='Take Cy on']");
            if (!next) return;
            it.disconnect();
            window.held = next.hasAttribute("aria-disabled");
        }).observe(dock, { childList: true, subtree: true, characterData: true })"""
    )
    # However slow the server is, the answer counts as coming within a double tap.
    phone.page.evaluate("performance.now = () => 0")
    phone.tap("Take Bo on")
    expect(phone.button("Take Cy on")).to_be_enabled()
    assert phone.page.evaluate("window.held")


def test_a_draft_follows_its_player_when_the_seats_close_up(new_phone, server):
    host = server.create("brofessionals", "Hal")
    _, ann, bo = map(host.invite, ("Xa", "Ann", "Bo"))
    phone = opens(new_phone(), ann, bo)
    goal = phone.page.get_by_label("Secret Goal")
    sit(phone, "Ann")
    phone.unfold("Write your own")
    goal.fill("Get a cat")
    host.do("remove_player", player=1)
    phone.sees("Hal removed Xa", "#news")
    phone.tap("Pass the phone")
    sit(phone, "Bo")
    expect(goal).to_have_value("")
    phone.tap("Pass the phone")
    sit(phone, "Ann")
    expect(goal).to_have_value("Get a cat")


def test_a_secret_roll_stays_secret_next_time_and_leaves_the_page_when_undone(new_phone, server):
    gm, (ann, _) = campaign(server)
    phone = opens(new_phone(), gm)
    form = phone.page.locator('[data-move="roll_adversary"]')
    for times in (1, 2, 3):
        if times == 3:
            phone.page.reload()
            phone.connected()
        touch(phone, "Roll")
        if times == 1:
            form.get_by_label("Only me").check()
        form.get_by_role("button", name="2", exact=True).tap()
        expect(phone.page.locator("#feed").get_by_text("in secret")).to_have_count(times)
    assert "adversary" not in [event.get("mark") for event in ann.view()["events"]]

    phone.sees("in secret", "#news")
    offer = next(offer for offer in gm.view()["offers"] if offer["move"] == "rewind")
    gm.do("rewind", before=offer["params"]["properties"]["before"]["enum"][2])
    expect(phone.page.locator("body")).not_to_contain_text("in secret")


def test_a_host_who_lost_their_cookies_is_let_back_in(new_phone, server):
    ann = server.create()
    bo = opens(new_phone(), ann.invite("Bo"))
    lost = new_phone().watches(ann.code)
    lost.unfold("I already have a seat here")
    lost.tap("Ann")
    lost.sees("Tell the others this number")
    bo.sees(lost.page.locator('[data-key="asking"] .code').inner_text(), "#now")
    bo.tap("Give the seat back")
    lost.sees("Ann you, host, seat given by Bo")


def test_a_gm_is_told_to_keep_their_link_until_they_have(new_phone):
    gm = new_phone().hosts("Gail", "minion")
    gm.page.get_by_role("link", name="Keep your private link").tap()
    link = gm.page.get_by_label("Your private link", exact=True).input_value()
    gm.tap("I have kept it: go to the table")
    gm.connected()
    expect(gm.page.locator("#welcome")).not_to_contain_text("private link")
    gm.context.clear_cookies()
    gm.page.goto(link)
    gm.sees("Your notes")


def test_the_others_are_told_that_the_host_is_away_and_what_they_can_do(new_phone, tmp_path):
    with Server(tmp_path, "--host-away", "8") as server:
        ann = server.create()
        bo = ann.invite("Bo")
        ann.do("start")
        phone = opens(new_phone(server), bo)
        phone.sees("you can agree to let a bot play")
        watcher = new_phone(server).watches(ann.code)
        watcher.sees("Ann, the host, ")
        assert "you can agree" not in watcher.page.locator("main").inner_text()
        phone.is_accessible()
        phone.page.locator("#now").get_by_role("button", name="Let a bot play for Ann").tap()
        phone.sees("handed Ann’s seat to a bot", "#talk")


def test_a_secret_roll_on_a_random_table_stays_secret_next_time(new_phone, server):
    gm, (ann, _) = campaign(server)
    gm.call("POST", "/random-tables?name=Weather.txt", content=b"Fog").raise_for_status()
    phone = opens(new_phone(), gm)
    phone.tap("Talk and dice")
    phone.unfold("Random tables")
    form = phone.page.locator('[data-move="roll_table"]')
    form.get_by_label("Only me").check()
    for times in (1, 2):
        # By keyboard, since a second tap so soon would be taken for a slip.
        form.get_by_role("button", name="Weather").press("Enter")
        expect(phone.page.locator("#talk").get_by_text("Fog (in secret)")).to_have_count(times)
    assert "roll" not in [event["kind"] for event in ann.view()["events"]]
