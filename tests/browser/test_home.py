import pytest
from playwright.sync_api import expect

from tableside.games import installed
from tests.support.server import Client


def cover(phone, game):
    return phone.page.locator(f'[data-game="{game}"]')


def test_a_name_is_asked_once_and_a_game_starts_on_its_first_preset(new_phone, server):
    ann = new_phone().hosts("Ann", "brofessionals")
    assert Client(server, ann.code).view()["options"]["tie_break"] == "on"
    ann.page.goto("./")
    expect(ann.page.get_by_label("Your name")).to_have_value("Ann")
    expect(cover(ann, "ladder").locator(".takes span")).to_have_text(
        ["1 to 6 players", "20 to 60 minutes"]
    )
    cover(ann, "ladder").get_by_role("button", name="Start a table").tap()
    ann.sees("Ann you, host")
    ann.watches(server.create(name="Bo").code).tap("Take a seat")
    ann.sees("Ann you")


@pytest.mark.parametrize("game", installed())
def test_trying_it_alone_is_one_tap(new_phone, server, game):
    phone = new_phone()
    phone.page.goto("./")
    cover(phone, game).get_by_role("button", name="Try it alone").tap()
    phone.connected()
    view = Client(server, phone.code).view()
    assert view["is_test"] or (view["status"], view["players"][0]) == ("playing", "Guest")
    assert len(view["bots"]) == 3 * game.startswith("brofessionals")


def test_one_who_tries_it_alone_can_be_given_a_scheme(new_phone):
    phone = new_phone()
    phone.page.goto("./")
    cover(phone, "brofessionals").get_by_role("button", name="Try it alone").tap()
    phone.connected()
    ideas = []
    for _ in range(2):
        phone.tap("Give me one")
        ideas.append(phone.telling.input_value())
    phone.telling.press("Enter")
    phone.sees(ideas[1], "#feed .chapter[data-mark=opening]")
    assert ideas[0] not in ("", ideas[1])
