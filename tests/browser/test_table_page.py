import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

QUIET_YEAR = (9, 8, 7, 5, 4, 2)


@pytest.fixture
def pair(new_phone):
    """Ann and Bo, being asked for introductions. They type their dice."""
    ann = new_phone().hosts("Ann")
    bo = new_phone().joins(ann.code, "Bo")
    ann.becomes("Chet", "rich")
    bo.becomes("Polly", "poor")
    ann.page.get_by_label("We roll real dice").tap()
    ann.tap("Begin the game")
    bo.sees("Introduce Polly")
    return ann, bo


def typing(phone):
    return phone.page.evaluate(
        "() => { const e = document.activeElement; return [e.value, e.selectionStart] }"
    )


def test_the_pages_away_from_the_table_are_accessible(new_phone, server):
    phone = new_phone()
    for path in (
        "/",
        "/rules/ladder",
        "/rules/brofessionals",
        "/rules/brofessionals-panic",
        "/t/NOPE",
        f"/t/{server.create().code}",
    ):
        phone.page.goto(path)
        phone.is_accessible()


def test_one_player_reaches_the_first_roll_in_five_taps_and_a_name(new_phone):
    ann = new_phone().hosts("Ann")
    ann.tap("Worker · d6")
    ann.tap("Begin the game")
    ann.tap("Told it aloud. Throw your d6")
    ann.sees("Year 1", "#feed")
    ann.page.get_by_role("link", name="Rules").tap()
    ann.sees("Our ruling")
    ann.page.get_by_role("link", name="Back to the table").tap()
    ann.sees("Year 1", "#feed")


def test_nobody_elses_move_disturbs_my_typing(pair, new_phone):
    ann, bo = pair
    bo.telling.tap()
    bo.page.keyboard.type("Polly is proud")
    for _ in range(5):
        bo.page.keyboard.press("ArrowLeft")
    undisturbed = ["Polly is proud", 9]

    ann.tells("Chet is loud.")
    cy = new_phone().joins(ann.code, "Cy")
    cy.tap("Make your character…")
    cy.becomes("Late", "worker")
    ann.tap("Pause")
    bo.sees("Paused")
    assert typing(bo) == undisturbed
    ann.tap("Everyone is ready: resume")

    ann.tap("Table")
    ann.unfold("House rules")
    ann.page.get_by_label("Aloud: we just talk").tap()
    ann.tap("Close")
    ann.rolls(*QUIET_YEAR)
    bo.sees("Year 1", "#now")
    expect(bo.page.get_by_text("The table has moved on").first).to_be_visible()
    assert typing(bo) == undisturbed

    bo.page.keyboard.type("very ")
    bo.page.locator(".late").get_by_role("button", name="Tell it").tap()
    ann.sees("Polly is very proud", '.chapter[data-mark="prologue"]')
    expect(bo.page.locator(".late")).to_have_count(0)


def test_a_draft_survives_a_reload_even_if_the_year_has_passed(pair):
    ann, bo = pair
    bo.telling.fill("Half a thought")
    bo.page.reload()
    expect(bo.telling).to_have_value("Half a thought")

    ann.tap("Table")
    ann.tap("Skip Bo’s telling")
    ann.rolls(*QUIET_YEAR)
    bo.sees("Year 1", "#now")
    bo.page.reload()
    expect(bo.telling).to_have_value("")
    bo.tap("Story")
    expect(bo.page.locator("#feed textarea:visible")).to_have_value("Half a thought")
    bo.tap("Save")
    ann.sees("Half a thought", "#feed")
    expect(bo.page.locator(".late")).to_have_count(0)


def test_a_name_being_typed_outlasts_the_start_of_the_game(new_phone):
    ann = new_phone().hosts("Ann")
    bo = new_phone().joins(ann.code, "Bo")
    bo.page.get_by_label("Character’s name").tap()
    bo.page.keyboard.type("Pol")
    ann.becomes("Chet", "rich")
    ann.tap("Begin the game")
    bo.sees("Chet is born Rich")
    assert typing(bo) == ["Pol", 3]
    bo.page.keyboard.press("Enter")
    bo.becomes("Polly", "poor")


def test_a_wrong_die_is_refused_and_the_rest_are_kept(pair):
    ann, bo = pair
    bo.tap("Told it aloud")
    ann.rolls(9, 8, 7, 5, 4, 5)
    ann.sees("Polly: a d4 cannot show “5”")
    ann.page.locator('input[name="dice.poor"]').fill("٤")
    expect(ann.page.locator("#you")).not_to_contain_text("cannot show")
    ann.tap("Roll year 1")
    expect(bo.page.locator("#board").get_by_role("img", name="9 on a real d20")).to_be_visible()


def test_one_player_rolls_a_real_die(new_phone):
    ann = new_phone().hosts("Ann")
    ann.becomes("Chet", "rich")
    ann.tap("I’ll roll a real die")
    ann.tap("Begin the game")
    ann.is_accessible()
    ann.tap("10 (0)")
    expect(ann.page.locator("#board").get_by_role("img", name="10 on a real d10")).to_be_visible()


def test_markup_and_any_script_stay_text(new_phone):
    name, words = "<b>مريم</b> 🎲", '<img src=x onerror="alert(1)"> **李雷** {{ 7 }}'
    ann = new_phone().hosts(name)
    watcher = new_phone().watches(ann.code)
    ann.becomes("W" * 24 + "</svg><i>x</i>", "rich")
    ann.tap("Begin the game")
    ann.tells(words)
    ann.tap("Talk ")
    ann.page.get_by_label("Message").fill(words)
    ann.tap("Send")
    watcher.sees(f"{name}: {words}", "#talk")
    expect(watcher.button("Talk ")).to_have_attribute("data-unread", "1")
    ann.is_accessible()
    ann.tap("Close")
    ann.tap("Throw your d10")
    watcher.sees("Year 1", "#feed")
    for page in ("", "/story"):
        watcher.page.goto(f"/t/{ann.code}{page}")
        watcher.sees(words)
        expect(watcher.page.locator("img, i")).to_have_count(0)
        watcher.is_accessible()


def test_a_lost_seat_is_given_back_and_the_old_phone_loses_it(pair, new_phone):
    ann, bo = pair
    found = new_phone().watches(ann.code)
    found.unfold("I already have a seat here")
    found.tap("Ann")
    ann.sees("Someone is asking for a seat")
    found.tap("Never mind")
    found.unfold("I already have a seat here")
    expect(ann.page.locator(".alarm")).to_have_count(0)
    found.tap("Bo")
    number = found.page.locator("#welcome .code").inner_text()
    ann.sees(f"Bo, with the number {number}")
    ann.is_accessible()
    ann.tap("Give the seat back")
    found.sees("Introduce Polly", "#you")
    bo.sees("You are watching", "#dock")
    bo.sees("gave Bo’s seat to a new device", "#talk")
    found.tells("Back again.")


def test_the_menu_is_up_to_date_when_it_is_opened_and_while_it_is_open(pair):
    ann, bo = pair
    choices = ann.page.locator("#rewind option")
    bo.tap("Told it aloud")
    ann.sees("Waiting for you to make introductions", "#now")
    expect(choices).to_have_count(0)
    ann.tap("Table")
    expect(choices).to_contain_text(["Told it aloud"])
    bo.tap("Take back “Told it aloud”")
    bo.tells("Polly mends nets.")
    expect(choices.first).to_contain_text("Tell it")


def test_what_is_chosen_in_a_list_stays_chosen_as_the_list_grows(pair):
    ann, bo = pair
    ann.tap("Told it aloud")
    bo.tap("Told it aloud")
    ann.sees("Roll year")
    ann.tap("Table")
    ann.unfold("Rewind")
    choice = ann.page.locator("#rewind select")
    [oldest] = choice.select_option(index=1)
    bo.rolls(*QUIET_YEAR)
    expect(choice.locator("option")).to_have_count(3)
    expect(choice).to_have_value(oldest)


def test_take_back_rewind_and_play_again(pair):
    ann, bo = pair
    bo.tap("Told it aloud")
    bo.tap("Take back “Told it aloud”")
    bo.telling.fill("Polly, properly.")
    expect(bo.button("Told it aloud")).to_be_hidden()
    bo.tap("Tell what you wrote")
    ann.rolls(*QUIET_YEAR)
    bo.sees("Year 1", "#now")
    bo.telling.fill("A year that never was")

    ann.tap("Table")
    ann.unfold("Rewind")
    ann.is_accessible()
    ann.tap("Rewind")
    bo.sees("Waiting for Ann to make introductions", "#now")
    expect(bo.page.locator("#feed")).not_to_contain_text("Year 1")
    expect(bo.page.get_by_text("This moment has been undone")).to_be_visible()
    bo.tap("Throw it away")

    ann.tap("Table")
    ann.tap("Bring on the collapse")
    bo.sees("the host brings on the end")
    bo.tells("Floods.")
    for phone in pair:
        phone.sees("why do they die?", "#you")
        phone.tap("Told it aloud")
    old = ann.code
    ann.tap("Play again")
    bo.page.get_by_role("link", name="Go to the next game").tap()
    for phone in pair:
        phone.sees("Make your character")
    assert ann.code == bo.code != old


def test_a_telling_is_edited_and_withdrawn_on_the_story_page(pair):
    ann, bo = pair
    bo.tells("Pollly hopes.")
    bo.reads_the_story()
    bo.unfold("Edit your telling")
    bo.page.get_by_label("Your telling").fill("Polly  hopes.\nAnd waits.")
    bo.tap("Save")
    ann.sees("Polly hopes.", "#feed")
    bo.sees("And waits.", ".telling")
    bo.unfold("Edit your telling")
    bo.tap("Withdraw it")
    expect(ann.page.locator(".telling")).to_have_count(0)
    bo.sees("Add your telling")
