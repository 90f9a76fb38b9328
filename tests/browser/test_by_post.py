"""A friend who looks in once a day."""

from inspect import getsource

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, eventually
from tests.table.post import SECRET, WEBHOOK, Count, Counting, StandIn, days_later
from tests.web.test_by_post import news

pytestmark = pytest.mark.slow


def ladder(server, days=1):
    ann = server.create()
    seats = ann, ann.invite("Bo"), ann.invite("Cy")
    ann.do("by-post", days=days)
    for seat, name, rung in zip(
        seats, ("Rex", "Polly", "Mo"), ("rich", "poor", "worker"), strict=True
    ):
        seat.do("become", name=name, rung=rung)
    ann.do("start")
    return seats


def looks_in(phone, seat):
    phone.sits(seat)
    eventually(lambda: "new" not in news(seat))
    phone.page.goto("./")
    return phone


def frames(phone, way):
    found = []
    phone.page.on("websocket", lambda it: it.on(way, lambda words: found.append(words)))
    return found


def is_hidden(phone, hidden):
    phone.page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_from_the_home_page_to_what_was_missed_and_the_box_to_answer_in(server, new_phone):
    ann, bo, cy = ladder(server)
    phone = looks_in(new_phone(), bo)
    cy.do("tell", text="I drive the 6.15.")
    ann.do("tell", text="I own it.")
    ann.do("talk", text="Your go, Bo.")
    phone.page.reload()
    phone.is_accessible()
    phone.page.get_by_role("link", name="Your turn · 3 new").tap()

    missed, send = phone.page.locator(".missed"), phone.button("Send")
    expect(missed.locator(".telling p")).to_have_text(["I drive the 6.15.", "I own it."])
    expect(phone.button("Talk ")).to_have_attribute("data-unread", "1")
    expect(phone.telling).to_be_in_viewport(ratio=1)
    assert missed.bounding_box()["y"] < phone.telling.bounding_box()["y"]
    assert send.bounding_box()["width"] > 2 * phone.button("Skip").bounding_box()["width"]
    assert "aloud" not in phone.page.locator("body").inner_text()
    phone.is_accessible()

    ann.do("withdraw", moment=next(it["about"] for it in ann.view()["events"] if "about" in it))
    expect(missed.locator(".telling p")).to_have_text(["I drive the 6.15."])
    phone.telling.fill("I walk.")
    phone.tap_dock("Send")
    phone.sees("I walk.", "#feed")
    expect(missed).to_have_count(0)

    # Another device of the same seat has only the talk left to read.
    eventually(lambda: news(bo) == "Your turn · 1 new")
    laptop = new_phone().sits(bo)
    expect(laptop.button("Talk ")).to_have_attribute("data-unread", "1")
    expect(laptop.page.locator(".missed")).to_have_count(0)
    laptop.tap("Talk ")
    eventually(lambda: news(bo) == "Your turn")


def test_a_home_page_that_was_left_open_catches_up_when_it_is_looked_at(server, new_phone):
    ann, bo, _ = ladder(server)
    phone = looks_in(new_phone(), bo)
    ann.do("tell", text="I own it.")
    expect(phone.page.locator(".my-tables .news")).to_have_text("Your turn")
    is_hidden(phone, False)
    expect(phone.page.locator(".my-tables .news")).to_have_text("Your turn · 1 new")


def test_a_page_that_nobody_is_looking_at_reads_nothing(server, new_phone):
    ann, bo, _ = ladder(server)
    phone = looks_in(new_phone(), bo)
    sent = frames(phone, "framesent")
    phone.watches(bo.code)
    is_hidden(phone, True)
    ann.do("tell", text="While you slept.")
    phone.sees("While you slept.", "#feed")
    sent.clear()
    eventually(lambda: phone.page.wait_for_timeout(10) or sent)
    assert news(bo) == "Your turn · 1 new"
    is_hidden(phone, False)
    phone.sees("While you slept.", ".missed")
    eventually(lambda: news(bo) == "Your turn")


def test_a_page_that_is_hidden_while_it_catches_up_still_shows_what_came_meanwhile(
    server, new_phone
):
    ann, bo, _ = ladder(server)
    phone, held = looks_in(new_phone(), bo), []
    phone.page.route("**/missed?*", lambda route: held.append(route), times=1)
    phone.watches(bo.code)
    eventually(lambda: phone.page.wait_for_timeout(10) or held)
    is_hidden(phone, True)
    with phone.page.expect_response("**/missed?*"):
        held[0].continue_()
    ann.do("tell", text="While you slept.")
    phone.sees("While you slept.", "#feed")
    is_hidden(phone, False)
    phone.sees("While you slept.", ".missed")


def test_a_live_page_says_what_it_has_read_only_in_place_of_a_heartbeat(server, new_phone):
    ann, bo, _ = ladder(server, days=0)
    phone = new_phone()
    sent, heard = frames(phone, "framesent"), frames(phone, "framereceived")
    phone.sits(bo)
    for _ in range(10):
        ann.do("lock")
        last = ann.do("unlock")["events"][-1]["id"]
    eventually(lambda: phone.page.wait_for_timeout(10) or f"read {last} {last}" in sent)
    assert len([it for it in sent if not it.endswith("now")]) <= heard.count("beat")
    assert len([it for it in sent if it.endswith("now")]) == 1


def test_each_seat_of_a_shared_phone_has_its_own_news(server, new_phone):
    ann, bo, cy = ladder(server)
    phone = looks_in(new_phone(), bo)
    ann.do("tell", text="For you both.")
    phone.sits(cy)
    phone.tap("I am Bo")
    phone.sees("For you both.", ".missed")
    expect(phone.page.locator(".missed")).not_to_contain_text("sat down")
    phone.tap("Pass the phone")
    expect(phone.page.locator(".missed")).to_have_count(0)
    phone.tap("I am Cy")
    phone.sees("Cy sat down", ".missed")


def test_the_host_marks_the_table_pastes_a_webhook_and_a_friend_skips(tmp_path, new_phone):
    imports = "from msgspec import Struct\nfrom tableside.engine import *\n"
    (game := tmp_path / "counting.py").write_text(imports + getsource(Count) + getsource(Counting))
    with StandIn() as discord:
        flags = "--discord-stand-in", discord.url, "--game", game
        with Server(tmp_path, *flags) as server:
            ann = new_phone(server).hosts("Ann", "counting")
            bo = new_phone(server).joins(ann.code, "Bo")
            ann.unfold("Play by post")
            ann.page.get_by_label("skip after three days").check()
            bo.sees("Anyone silent for three days can be skipped.", "#house")
            ann.page.get_by_label("Discord webhook").fill("the general channel")
            ann.tap("Post turns to Discord")
            ann.sees("not the address of a Discord webhook")
            ann.is_accessible()
            ann.page.get_by_label("Discord webhook").fill(WEBHOOK)
            ann.tap("Post turns to Discord")
            ann.sees("Turns are posted to Discord.")
            kept = ann.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
            assert SECRET not in kept + ann.page.content()
            ann.tap_dock("Begin the game")
            ann.tap_dock("Count")
            eventually(lambda: "It is up to Bo." in discord.news)
            bo.page.goto("./")
            bo.sees("Your turn")

            server.kill()
            server.program, discord.answers = days_later(3), [(500, {}, "")]
            server.start()
            ann.sees("Bo has not answered for three days.")
            ann.page.locator("button:not([aria-disabled])", has_text="Skip Bo").tap()
            ann.tap_dock("Count")
            ann.sees("Discord refused a post (500).", "#now")
            ann.is_accessible()
            ann.tap("Table")
            ann.unfold("Played by post")
            ann.page.get_by_label("Live, all at once").check()
            ann.sees("Nothing is posted to Discord while you play live.", "#menu")
