from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.server import Client, Server

pytestmark = pytest.mark.slow


def test_from_the_lab_to_a_table_with_its_rules(new_phone, server):
    phone = new_phone()
    phone.page.goto("/")
    phone.page.get_by_role("link", name="The lab for Brofessionals", exact=True).tap()
    phone.page.get_by_label("Games").select_option("100")
    phone.page.get_by_label("The others are").select_option("random")
    phone.unfold("House rules")
    phone.page.locator('[name="set.rounds"]').select_option("1")
    phone.tap("Run it")
    phone.sees("A game has 4.00 Works")
    phone.sees("Games won by one bot of each kind")
    phone.is_accessible()
    assert "--set rounds=1" in phone.download("Download")

    phone.page.get_by_role("link", name="Read the longest game").tap()
    phone.sees("The reckoning")
    phone.page.go_back()
    phone.page.get_by_label("Your name").fill("Ann")
    phone.tap("Start a table with these rules")
    phone.connected()
    assert Client(server, phone.code).view()["options"]["rounds"] == 1


def test_a_long_run_shows_its_progress_and_can_be_cancelled(new_phone):
    phone = new_phone()
    phone.page.goto("/lab/brofessionals-panic")
    phone.page.get_by_label("Games").select_option("5000")
    phone.unfold("Compare values")
    phone.page.get_by_label("Of what?").select_option("jokers")
    expect(phone.page.get_by_label("The values")).to_have_value("1, 2, 0")
    phone.page.locator('[name="players"]').select_option("2")
    phone.is_accessible()
    phone.tap("Run it")
    expect(phone.page.locator("#progress")).to_contain_text("of 5,000", timeout=60_000)
    phone.tap("Cancel")
    phone.sees("This run was cancelled")


def test_tuning_on_the_page_leads_to_a_table_with_what_it_found(new_phone, server):
    phone = new_phone()
    page = phone.page
    page.goto("/lab/brofessionals")
    page.get_by_label("Games").select_option("100")
    phone.unfold("Find house rules")
    expect(page.get_by_label("Another goal").first).to_be_hidden()
    page.get_by_label("Goal", exact=False).first.select_option("works")
    page.get_by_label("Should be").first.select_option("=")
    page.get_by_label("By changing").select_option("rounds")
    phone.is_accessible()
    page.locator('[name="goal.0.number"]').fill("lots")
    phone.tap("Tune it")
    phone.sees("A goal is a metric")
    page.locator('[name="goal.0.number"]').fill("8")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The goal is met with rounds=2.")).to_be_visible(timeout=90_000)
    phone.is_accessible()
    page.get_by_label("Your name").fill("Ann")
    phone.tap("Start a table with these rules")
    phone.connected()
    assert Client(server, phone.code).view()["options"]["rounds"] == 2


def test_an_audit_on_the_page_shows_its_progress_and_a_game_for_each_finding(new_phone, tmp_path):
    with Server(
        tmp_path, "--game", Path(__file__).parents[2] / "examples/tic_tac_toe.py"
    ) as server:
        phone = new_phone()
        phone.page.goto(f"{server.url}/lab/tic-tac-toe")
        phone.tap("Audit it")
        expect(phone.page.locator("#progress")).to_contain_text("%", timeout=60_000)
        expect(phone.page.get_by_text("It is often tied.")).to_be_visible(timeout=180_000)
        phone.page.get_by_text("Read a game that shows it").first.tap()
        expect(phone.page.locator(".told").first).to_contain_text("marks square")
        phone.is_accessible()
