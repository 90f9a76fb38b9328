import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_dice_are_rolled_openly_in_secret_or_for_real_and_have_odds(new_phone):
    ann = new_phone().hosts("Ann", "brofessionals")
    bo, landlord = (new_phone().joins(ann.code, name) for name in ("Bo", "Lou"))
    landlord.tap("I’ll be the Landlord")
    bo.tap("Talk ")
    bo.unfold("Roll dice")

    def roll(dice, faces=""):
        bo.page.get_by_label("What to roll").fill(dice)
        bo.page.get_by_label("Rolled real dice?").fill(faces)
        bo.tap("Roll")

    roll("5d10>8")
    bo.sees("Which do you mean", "#talk")
    bo.page.get_by_label("Only Lou and me").tap()
    roll("d1 + 40 sneaking")
    landlord.sees("Bo rolls 41 on 1d1 + 40 # sneaking (in secret)", "#talk")
    bo.page.get_by_label("Everyone").tap()
    roll("4d6kh3", "1 6 2 5")
    ann.sees(
        "Bo rolls 13 on 4d6 (keep the highest 3), with real dice: 1 (dropped), 6, 2, 5", "#talk"
    )
    assert "sneaking" not in ann.page.content()
    bo.is_accessible()

    bo.page.get_by_role("link", name="odds").first.tap()
    expect(bo.page.get_by_role("row", name="18 ")).to_contain_text("7/432")
    bo.is_accessible()


def test_a_random_table_is_previewed_kept_and_rolled(new_phone, tmp_path):
    ann = new_phone().hosts("Ann")
    ann.tap("Talk ")
    ann.unfold("Random tables")
    ann.page.get_by_role("link", name="Add a table of your own").tap()
    ann.tap("Preview it")
    ann.sees("There is no table there")
    ann.page.get_by_label("Paste it").fill("d6 Weather\n1-2 Rain\n5-6 Fog")
    ann.tap("Preview it")
    ann.sees("There is a gap at 3–4")
    ann.is_accessible()

    ann.page.get_by_label("Paste it").fill("Sky\n1 Rain\n2 Fog\n\nSea\n1 Calm\n2 Swell\n3 Storm")
    ann.tap("Preview it")
    ann.sees("There are 2 tables here")
    ann.tap("Sea")
    ann.sees("3 rows")
    expect(ann.page.get_by_role("button", name="Sea")).to_have_attribute("aria-pressed", "true")
    ann.is_accessible()

    file = tmp_path / "Omens.csv"
    file.write_bytes("1-3;<b>Été</b> <img>\r\n4-6;Été <img>\r\n".encode("cp1252"))
    ann.page.get_by_label("Or choose a file").set_input_files(file)
    ann.tap("Preview it")
    ann.sees("2 rows")
    ann.tap("Keep it")
    ann.connected()
    ann.tap("Omens")
    ann.sees("on d6: Été <img>", "#talk")
