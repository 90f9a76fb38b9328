"""Browsers that lack something, and networks that let only some things through."""

import pytest
from playwright.sync_api import expect

from tableside.engine import Number
from tableside.games import find
from tableside.loading import about
from tableside.story.css import without_light_dark
from tableside.web.page.field_html import keypad

AN_OLD_IPHONE = """
    delete Element.prototype.checkVisibility;
    delete Navigator.prototype.vibrate;
    Object.defineProperty(document, "fullscreenEnabled", { value: undefined });
    const view = Object.assign(new EventTarget(), { height: 844, offsetTop: 0, scale: 1 });
    Object.defineProperty(window, "visualViewport", { value: view });
"""


def test_an_old_iphone_plays_and_is_offered_nothing_that_it_lacks(new_phone):
    ann = new_phone()
    ann.page.add_init_script(AN_OLD_IPHONE)
    ann.hosts("Ann").becomes("Polly", "poor")
    ann.tap_dock("Begin the game")
    ann.telling.focus()
    ann.page.evaluate(
        "visualViewport.height = 500, visualViewport.dispatchEvent(new Event('resize'))"
    )
    dock, box = ann.page.locator(".dock").bounding_box(), ann.telling.bounding_box()
    assert (round(dock["y"] + dock["height"]), box["y"] + box["height"] < dock["y"]) == (500, True)
    ann.tells("Born in a ditch.")

    ann.tap("Table")
    expect(ann.page.get_by_role("checkbox", name="Chime when the table")).to_be_visible()
    ann.page.goto(f"/t/{ann.code}/screen")
    expect(ann.button("Hide the code")).to_be_visible()
    expect(ann.button("Full screen")).to_be_hidden()


def test_colours_follow_the_scheme_without_light_dark(new_phone, server):
    ann = new_phone().hosts("Ann", "genre")
    for path in ("/look.css", "/static/site.css", "/static/table.css", f"/t/{ann.code}/story.html"):
        assert "light-dark(" not in server.http.get(path).text
    for media, scheme, paper in (
        ("screen", "light", "rgb(227, 233, 238)"),
        ("screen", "dark", "rgb(10, 16, 22)"),
    ):
        ann.page.emulate_media(media=media, color_scheme=scheme)
        expect(ann.page.locator("body")).to_have_css("background-color", paper)
    assert without_light_dark("light-dark(rgb(1, 2, 3), red)").startswith(
        "var(--if-light, rgb(1, 2, 3)) var(--if-dark, red)"
    )


def test_a_number_that_can_be_negative_gets_a_keyboard_with_a_minus():
    modes = [keypad(Number("By", least, 3)) for least in (-3, 0)]
    assert modes == ["text", "numeric"]


def test_a_page_whose_socket_never_opens_says_so(new_phone, server):
    phone = new_phone()
    # As a proxy that does not pass the upgrade on: the address gets a plain answer.
    phone.page.add_init_script(
        """WebSocket = class extends WebSocket {
            constructor(url) { super(url.replace("/live", "/nowhere")) }
        }"""
    )
    phone.page.goto(f"/t/{server.create().code}")
    phone.sees("cannot open its live link", "#offline")


@pytest.mark.parametrize(
    ("css", "served"),
    [
        ("& { a: b } /* c */", '[data-game="ladder"] { a: b }'),
        (
            "p::after, :is(a, :not(b, i)) {}",
            '[data-game="ladder"] p::after, [data-game="ladder"] :is(a, :not(b, i)) {}',
        ),
        ("p { b {} }", '[data-game="ladder"] {\np { b {} }}'),
        ("@media print { a: b }", '[data-game="ladder"] {\n@media print { a: b }}'),
    ],
)
def test_a_theme_is_served_nested_only_if_it_has_nesting_of_its_own(monkeypatch, css, served):
    monkeypatch.setattr(about, "asset", lambda game, name: css)
    assert about.theme(find("ladder")).strip() == served
