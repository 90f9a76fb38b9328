"""With a keyboard alone, large text, and a screen reader."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Client

pytestmark = pytest.mark.slow

FOCUSED = """() => {
  const it = document.activeElement;
  return it.tabIndex < 0 ? "" : (it.labels?.[0]?.innerText || it.ariaLabel || it.innerText).trim();
}"""
LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const it of changes) heard.push(...[...it.addedNodes].map((line) => line.textContent));
  }).observe(document.getElementById("news"), { childList: true });
}"""


def tab_to(phone, words):
    for _ in range(80):
        if phone.page.evaluate(FOCUSED).startswith(words):
            return
        phone.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached “{words}”.")


def press(phone, words):
    expect(phone.page.locator("#dock[aria-disabled]")).to_have_count(0)
    tab_to(phone, words)
    phone.page.keyboard.press("Enter")


def fits(phone):
    assert (
        phone.page.evaluate("document.documentElement.scrollWidth")
        <= phone.page.viewport_size["width"]
    )


def test_a_whole_game_by_keyboard_alone_at_twice_the_text_size(new_phone):
    ann = new_phone(is_mobile=False, has_touch=False)
    ann.context.new_cdp_session(ann.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    ann.page.goto("/")
    assert ann.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    fits(ann)
    tab_to(ann, "Your name")
    ann.page.keyboard.type("Ann")
    press(ann, "Start a table")
    ann.connected()
    fits(ann)
    press(ann, "Rich")
    ann.sees("Begin when everyone is here")
    press(ann, "Begin the game")
    ann.sees("Introduce")
    tab_to(ann, "Your telling")
    ann.page.keyboard.type("I was born lucky.")
    ann.page.keyboard.press("Control+Enter")
    ann.sees("I was born lucky.", "#feed")
    assert ann.page.evaluate("document.activeElement !== document.body")
    fits(ann)
    press(ann, "Table")
    press(ann, "Bring on the collapse")
    ann.sees("the host brings on the end")
    for then in ("why do they die?", "The world ended"):
        press(ann, "Told it aloud")
        ann.sees(then)
    fits(ann)
    press(ann, "Read the story")
    ann.sees("Every life on the ladder")
    fits(ann)


def test_cards_are_picked_by_keyboard_and_every_game_fits_at_twice_the_text_size(new_phone, server):
    phone = new_phone(is_mobile=False, has_touch=False)
    phone.context.new_cdp_session(phone.page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": 32}}
    )
    for game in ("minion", "genre", "brofessionals-panic"):
        host = server.create(game)
        others = [host.invite(name) for name in ("Bo", "Cy")]
        host.do("start")
        moves = [(each, "skip", {}) for each in (host, *others)] + [
            (each, "decline", {}) for each in others
        ]
        if game != "brofessionals-panic":
            moves = [(each, "make_character", {"name": "Wilhelmina"}) for each in others]
            moves.append((host, "start_evening", {}))
        for client, move, args in moves:
            client.do(move, **args)
        for client in (others[0], host):
            phone.context.clear_cookies()
            phone.page.goto(f"/t/{client.code}/seat/{client.token}")
            fits(phone)
    card = phone.page.locator("[data-card]").first
    for _ in range(30):
        if card.evaluate("it => it === document.activeElement"):
            break
        phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Space")
    expect(card).to_be_checked()


def test_a_screen_reader_hears_each_event_once_and_focus_stays_put(new_phone, own_server):
    ann = new_phone(own_server).hosts("Ann")
    ann.page.evaluate(LISTEN)
    name = ann.page.locator("#you").get_by_label("Character’s name")
    name.focus()
    bo = Client(own_server, ann.code).invite("Bo")
    bo.do("become", name="Polly", rung="poor")
    ann.sees("Polly", "#board")
    own_server.kill()
    own_server.start()
    bo.do("talk", text="Still there?")
    ann.sees("Still there?", "#news")
    expect(name).to_be_focused()

    ann.tap("Table")
    bo.do("talk", text="And now?")
    ann.sees("And now?", "dialog[open] [aria-live]")
    assert ann.page.evaluate("heard") == ["Bo sat down.", "Bo: Still there?", "Bo: And now?"]
    assert ann.page.locator("[aria-live]").count() == 1


def test_from_the_home_page_to_the_first_roll_is_four_taps_and_a_name(new_phone):
    ann = new_phone().hosts("Ann")
    ann.page.locator('#you button[value="poor"]').tap()
    ann.sees("Begin when everyone is here")
    ann.tap_dock("Begin the game")
    ann.tap_dock("Throw your d4")
    ann.sees("Year 1", "#feed")
