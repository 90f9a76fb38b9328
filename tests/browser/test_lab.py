import pytest
from playwright.sync_api import expect

from tests.support.server import Client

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
    phone.page.get_by_label("Players").select_option("2")
    phone.is_accessible()
    phone.tap("Run it")
    expect(phone.page.locator("#progress")).to_contain_text("of 5,000", timeout=60_000)
    phone.tap("Cancel")
    phone.sees("This run was cancelled")
