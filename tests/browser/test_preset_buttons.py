import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_g8_one_tap_picks_a_preset_and_leaves_nothing_of_the_last(new_phone):
    ann, bo = new_phone(), new_phone()
    ann.hosts("Ann", "genre")
    bo.joins(ann.code, "Bo")
    chosen = ann.page.locator('.presets [aria-pressed="true"]')
    expect(chosen).to_have_text("Standard")

    ann.unfold("More settings")
    cap = ann.page.get_by_label("Cap on lasting points")
    cap.select_option("5")
    expect(chosen).to_have_count(0)

    ann.tap("Gods of War")
    expect(chosen).to_have_text("Gods of War")
    expect(cap).to_have_value("scheme")
    expect(ann.page.locator('[name="options.scheme"]:checked')).to_have_value("gods-of-war")
    bo.sees("Preset. Gods of War.")
    ann.is_accessible()
