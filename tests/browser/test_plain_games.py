"""Games with no view code, on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.server import SEEDED, Server

ROOT = Path(__file__).parents[2]
GAMES = ["tests/support/bazaar.py", "examples/return_to_sender.py", "examples/tic_tac_toe.py"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = [flag for game in GAMES for flag in ("--game", ROOT / game)]
    with Server(tmp_path_factory.mktemp("plain"), *flags, program=SEEDED) as running:
        yield running


@pytest.fixture
def trader(server, new_phone):
    """Bo, whose turn it is. Ann is the GM."""
    ann = server.create("bazaar")
    bo = new_phone().joins(ann.code, "Bo")
    ann.invite("Cy"), ann.invite("Di")
    ann.do("start")
    bo.sees("Your turn")
    return ann, bo


def form(phone, move):
    return phone.page.locator(f'#you form[data-move="{move}"]')


def test_a_card_shows_only_the_targets_that_it_allows(trader):
    ann, bo = trader
    play = form(bo, "play")
    buttons = play.locator("button:visible")
    expect(bo.page.locator(".face:visible")).to_have_count(5)
    expect(play.get_by_role("radio", name="Stone")).to_be_disabled()
    bo.sees("Take a coin from a <b>rival</b>.")
    play.get_by_role("radio", name="Gift").tap()
    expect(buttons).to_have_text(["Ann"])
    play.get_by_role("radio", name="Thief").tap()
    ann.do("pause"), ann.do("resume")
    expect(play.locator("button:visible:enabled")).to_have_text(["Cy", "Di"])
    bo.is_accessible()
    bo.tap("Di")
    bo.sees("Bo: Play a card (Thief, Di).")
    play.get_by_role("radio", name="Long nap").first.tap()
    expect(buttons).to_have_text(["Play a card"])
    bo.tap("Play a card")
    bo.sees("Bo: Play a card (Long nap).")


def test_some_cards_are_picked_in_the_form(trader):
    _, bo = trader
    bo.unfold("Discard")
    bo.tap("Discard")
    bo.sees("Pick at least 1 card first.")
    for nap in form(bo, "discard").get_by_role("checkbox", name="Long nap").all():
        nap.tap()
    bo.tap("Discard")
    bo.sees("Bo: Discard (Long nap and Long nap).")


def test_an_optional_choice_can_be_made_and_unmade(trader):
    _, bo = trader
    bo.unfold("Set up a stall")
    stall = form(bo, "stall")
    expect(stall).to_contain_text("Where? the gate")
    stall.get_by_label("Price 2 to 50").fill("9")
    stall.get_by_label("Cy").tap()
    stall.get_by_label("None").tap()
    bo.tap("Set up a stall")
    bo.sees("Bo: Set up a stall (the gate, none, 9).")
    bo.unfold("Set up a stall")
    stall.get_by_label("Price").fill("3")
    stall.get_by_label("dried figs").tap()
    stall.get_by_label("Cy").tap()
    bo.tap("Set up a stall")
    bo.sees("Bo: Set up a stall (the gate, dried figs, 3, Cy).")
    bo.sees("Partner: Cy", "#board")


def test_a_short_range_is_a_button_for_each_number(trader):
    _, bo = trader
    expect(form(bo, "tip").locator("button:visible")).to_have_text(["1", "2", "3", "None"])
    bo.tap("2")
    bo.sees("Bo: Tip (2).")
    bo.tap("None")
    bo.sees("Bo: Tip.")


def test_a_folded_house_rule_is_under_more_settings(new_phone):
    ann = new_phone().hosts("Ann", "bazaar")
    expect(ann.page.get_by_text("Haggling")).to_be_visible()
    expect(ann.page.get_by_label("Purse")).to_be_hidden()
    ann.unfold("More settings")
    expect(ann.page.get_by_label("Purse")).to_be_visible()
    ann.page.goto("lab/bazaar")
    ann.unfold("House rules")
    expect(ann.page.locator('[name="set.haggling"]')).to_be_visible()
    expect(ann.page.locator('[name="set.purse"]')).to_be_hidden()


def test_a_square_is_tapped_on_the_board(server, new_phone):
    ann = server.create("tic-tac-toe")
    bo = new_phone().joins(ann.code, "Bo")
    ann.do("start"), ann.do("mark", square=4)
    bo.tap("Row 3, column 1")
    squares = ["", "", "", "", "Ann", "", "Bo", "", ""]
    expect(bo.page.locator("#front .board td")).to_have_text(squares)


def test_return_to_sender_is_played_to_its_end_with_a_bot(new_phone):
    ann = new_phone().hosts("Ann", "return-to-sender")
    ann.page.get_by_label("Length").select_option("1")
    ann.tap_dock("Add a bot")
    ann.tap_dock("Begin the game")
    form(ann, "post").get_by_role("radio").first.tap()
    form(ann, "post").get_by_label("Wasps -3").tap()
    form(ann, "post").locator("fieldset:visible button").first.tap()
    ann.sees("Judge the label", "#you")
    ann.is_accessible()
    ann.tap("It’s a lie")
    ann.sees("The end")
    expect(ann.page.locator("body")).not_to_contain_text("Waiting")
    ann.page.get_by_role("link", name="Read the story").tap()
    assert "Inside:\n\n- **" in ann.download("Markdown")
    assert 'class="face titled' in ann.download("HTML")
