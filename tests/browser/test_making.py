"""From an idea to three phones, the lab and paper."""

import re

import pytest
from playwright.sync_api import expect

from tableside.sheet_games import FORMATS
from tableside.story import printing
from tests.support.night import SMALL_PHONE, SMALL_TV
from tests.support.server import Client
from tests.support.sheets import FORKS, game_of, rows_of, template, written

FITS = """() => {
    const card = document.querySelector(":is(#front, #board) .story-card").getBoundingClientRect();
    return document.documentElement.scrollHeight <= innerHeight + 1
        && card.top >= 0 && card.bottom <= innerHeight && card.height > innerHeight / 5;
}"""


def pasted(phone, sheet):
    phone.page.goto("./")
    phone.page.get_by_role("link", name="Make a game", exact=True).tap()
    phone.page.get_by_label("paste them here").fill(written(rows_of(sheet), "\t"))
    phone.tap("Preview it")
    phone.page.get_by_label("Your name").fill("Ann")


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_three_phones_and_a_stage_finish_each_format_on_one_screen(new_phone, server, format):
    ann = new_phone()
    pasted(ann, template(format))
    ann.is_accessible()
    ann.tap("Start a table")
    ann.connected()
    phones = [
        ann,
        new_phone(**SMALL_PHONE).joins(ann.code, "Bo"),
        new_phone().joins(ann.code, "Cy"),
    ]
    stage, watcher = new_phone(**SMALL_TV).watches(f"{ann.code}/screen"), Client(server, ann.code)
    ann.tap_dock("Begin the game")
    ann.sees("Waiting for you to draw")
    written_down = []
    while (view := watcher.view())["status"] != "over":
        phone, card = phones[view["awaited"][0]], view["state"]["card"]
        expect(stage.page.locator("[data-table]")).to_have_attribute("data-seq", str(view["seq"]))
        for screen in (*phones, stage):
            screen.page.wait_for_function(FITS)
        if card and card["is_choosing"]:
            phone.page.locator(".offered button:not([aria-disabled])").first.tap()
        elif "to answer" not in phone.page.locator("#now").inner_text():
            phone.tap_dock(re.compile("^(Draw|Read|Spin)"))
        elif written_down[1:]:
            phone.tap_dock("Told it aloud")
        else:
            phone.is_accessible()
            written_down.append(f"Answer {view['seq']}")
            phone.tells(written_down[-1])
        seq = re.compile(f"^(?!{view['seq']}$)")
        expect(stage.page.locator("[data-table]")).to_have_attribute("data-seq", seq)
        for each in phones:
            each.page.wait_for_timeout(50)
    ann.page.get_by_role("link", name="Read the story").tap()
    for answer in written_down:
        expect(ann.page.locator(".chapter:has(.story-card)", has_text=answer)).to_be_visible()
    ann.is_accessible()


@pytest.mark.slow
def test_a_card_is_passed_over_on_every_screen_and_so_is_a_built_in_games_prompt(new_phone):
    ann = new_phone().hosts("Ann", "aunt-odile")
    bo, stage = (
        new_phone().joins(ann.code, "Bo"),
        new_phone(**SMALL_TV).watches(f"{ann.code}/screen"),
    )
    ann.tap_dock("Begin the game")
    ann.tap_dock("Read the first card")
    bo.tap("Skip the instructions")
    bo.tap_dock("Draw a card")
    bo.sees("Card 1 of 14")
    heading = bo.page.locator("#front h2").inner_text()
    stage.sees(heading)
    ann.tap("Pass this card over")
    for screen in (ann, bo, stage):
        screen.sees("That card was passed over")
        assert heading not in screen.page.content()

    ann.hosts("Ann")
    bo.joins(ann.code, "Bo").becomes("Polly", "poor")
    ann.becomes("Rich", "rich")
    ann.tap_dock("Begin the game")
    ann.tap_dock("Told it aloud")
    ann.page.locator(".floor").get_by_role("button", name="Pass this prompt over").tap()
    bo.sees("That prompt was passed over")
    assert "Introduce Polly" not in bo.page.locator("main").inner_text()


@pytest.mark.slow
def test_the_lab_says_how_often_an_uploaded_game_ends_badly(new_phone):
    ann = new_phone()
    pasted(ann, FORKS)
    ann.tap("Take it to the lab")
    ann.tap("Run it")
    ann.sees(re.compile(r"It ends badly in [45]\d\.\d%"))
    ann.page.get_by_role("link", name="Change the run").tap()
    ann.tap("Work out exact odds instead")
    ann.sees("It ends badly: 50.00%")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Start a table with these rules")
    ann.sees("Forks")


@pytest.mark.slow
def test_the_numbers_that_tuning_finds_go_into_the_game_with_no_code(new_phone):
    ann = new_phone()
    pasted(ann, FORKS)
    ann.tap("Take it to the lab")
    ann.page.get_by_label("Should be").first.select_option("<")
    ann.page.get_by_label("Number", exact=True).first.fill("10")
    ann.tap("Tune it")
    expect(ann.page.locator("main")).to_contain_text(
        "In the sheet, start Food at 3", timeout=90_000
    )
    ann.sees("With that, no game came to “Ending 1: Despair”")
    assert "Preset" not in ann.page.content()
    ann.page.get_by_role("link", name="Put these numbers in my game").tap()
    ann.tap("Save this version")
    ann.page.get_by_role("link", name="Rules").tap()
    ann.sees(re.compile("Hope starts at [345]"))


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_printed_cards_are_poker_size_and_no_word_falls_off_one(new_phone, paper, points):
    words = "Where did the keeper go, and why? "
    rows = [["Deck", "Heading", "Text", "Back", "Choices"], ["counter", "Oil", "1"]]
    rows += [
        ["1", "A heading of some length", words * n, "", f"{words}: Oil -1 | No" * (n % 2)]
        for n in (*range(1, 40, 3), 200)
    ]
    rows += [["1", "", "灯台守はどこへ行った。" * 40], ["1", "", "- item\n" * 60, "Overleaf"]]
    page = new_phone(**SMALL_TV).page
    page.set_content(printing.as_html(game_of(written(rows)), paper))
    page.emulate_media(media="print")
    box = page.locator(".cut").first.bounding_box()
    assert (round(box["width"] / 96, 2), round(box["height"] / 96, 2)) == (2.5, 3.5)
    spilling = (
        "all => all.filter(it => it.scrollHeight > it.clientHeight + 1).map(it => it.innerText)"
    )
    assert page.locator(".story-card").evaluate_all(spilling) == []
    text = " ".join(page.locator(".prose").all_inner_texts())
    assert text.count("keeper") == sum(range(1, 40, 3)) + 200
    pdf = page.pdf(prefer_css_page_size=True).decode("latin-1")
    sizes = [
        (round(float(x)), round(float(y)))
        for x, y in re.findall(r"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    ]
    assert sizes == [points] * (page.locator(".page").count() + 1)
