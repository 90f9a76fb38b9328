"""Typed words are never lost."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.desk import touch
from tests.support.relay import Relay
from tests.support.server import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def writer(new_phone, server):
    """Bo's phone, asked to introduce Polly, and the host on the API."""

    def seat(at=server, game="ladder"):
        ann = server.create(game, real_dice="on")
        bo = ann.invite("Bo")
        ann.do("become", name="Chet", rung="rich")
        bo.do("become", name="Polly", rung="poor")
        ann.do("start")
        phone = new_phone(at)
        phone.page.goto(f"/t/{bo.code}/seat/{bo.token}")
        phone.connected()
        return ann, bo, phone

    return seat


def roll(host, top=5):
    faces = {
        "ultrawealthy": top,
        "wealthy": 5,
        "rich": 5,
        "middle-class": 5,
        "worker": 5,
        "poor": 2,
    }
    host.do("roll", dice=faces)


def rewind(host):
    offer = next(offer for offer in host.view()["offers"] if offer["move"] == "rewind")
    host.do("rewind", before=offer["params"]["properties"]["before"]["enum"][0])


def tellings(client):
    return [event["text"] for event in client.view()["events"] if event["kind"] == "telling"]


def reloaded(phone):
    phone.page.reload()
    phone.connected()


def test_what_is_typed_while_a_telling_is_on_its_way_is_kept(writer, server):
    with closing(Relay(server)) as relay:
        ann, _, phone = writer(relay)
        phone.telling.fill("Born in a ditch.")
        relay.go_down()
        phone.tap("Tell it")
        phone.telling.fill("Born in a ditch. It rained.")
        relay.come_up()
        phone.sees("Born in a ditch.", "#feed")
        expect(phone.page.get_by_text("The story has another version")).to_be_visible()
        reloaded(phone)
        expect(phone.telling).to_have_value("Born in a ditch. It rained.")
        phone.tap("Tell it")
        expect(phone.page.locator("#you textarea")).to_have_count(0)
    assert tellings(ann) == ["Born in a ditch. It rained."]


def test_a_telling_saved_on_the_story_page_answers_the_table(writer):
    ann, bo, phone = writer()
    phone.telling.fill("Begun at the table")
    story = phone.context.new_page()
    story.goto(f"/t/{bo.code}/story")
    story.locator("textarea").fill("Finished on the other page")
    story.get_by_role("button", name="Save").tap()
    phone.sees("Finished on the other page", "#feed")
    expect(phone.page.locator("#you textarea")).to_have_count(0)
    assert ann.view()["awaited"] == [0]


def test_undoing_a_telling_puts_its_words_back_in_the_box(writer):
    ann, bo, phone = writer()
    phone.tells("Born in a ditch.")
    phone.tap("Take back ")
    expect(phone.telling).to_have_value("Born in a ditch.")

    phone.tells("Born in a barn.")
    phone.page.goto("about:blank")
    rewind(ann)
    phone.watches(bo.code)
    expect(phone.telling).to_have_value("Born in a barn.")


def test_a_box_that_opens_again_holds_what_the_story_has(writer):
    ann, bo, phone = writer()
    moment = next(e["id"] for e in bo.do("skip")["events"] if e.get("cues", [{}])[-1].get("seat"))
    bo.do("retell", moment=moment, text="Written elsewhere")
    rewind(ann)
    expect(phone.page.locator(".awaited textarea")).to_have_value("Written elsewhere")


def test_a_late_draft_outlasts_a_reload_and_a_rewind(writer):
    ann, bo, phone = writer()
    bo.do("skip")
    roll(ann)
    phone.sees("Year 1", "#now")
    phone.telling.fill("A thin year")
    ann.do("skip_for")
    roll(ann)
    late = phone.page.locator("#you .late")
    for _ in range(2):
        phone.sees("Year 2", "#now")
        expect(late.locator("textarea")).to_have_value("A thin year")
        expect(late.get_by_text("The table has moved on")).to_be_visible()
        reloaded(phone)

    phone.page.goto("about:blank")
    for _ in range(3):
        rewind(ann)
    phone.watches(bo.code)
    expect(late.get_by_text("has been undone")).to_be_visible()
    expect(late.locator("textarea")).to_have_value("A thin year")
    phone.tap("Throw it away")
    reloaded(phone)
    expect(late).to_have_count(0)


def test_the_48_word_ending_does_not_ask_for_last_year(writer):
    ann, bo, phone = writer(game="ladder-48")
    roll(ann)
    for player in (ann, bo):
        player.do("skip")
    expect(phone.page.locator("#you .prompt")).to_have_count(1)
    roll(ann, top=20)
    phone.sees("Read the story", "#dock")
    expect(phone.page.locator("#you .prompt")).to_have_count(0)

    ann.do("play_again")
    phone.sees("Go to the next game", "#dock")
    rewind(ann)
    ann.do("house_rules", options={"real_dice": "off"})
    phone.sees("oll year 2", "#dock")


def test_withdrawn_words_leave_every_page(writer):
    ann, _, phone = writer()
    moment = ann.do("tell", text="A regrettable story")["events"][-1]["about"]
    phone.sees("A regrettable story", "#news")
    ann.do("withdraw", moment=moment)
    expect(phone.page.locator("body")).not_to_contain_text("regrettable")


def test_words_for_the_story_page_outlast_a_failed_save_and_a_rewind(writer):
    ann, bo, phone = writer()
    page = phone.page
    page.goto(f"/t/{bo.code}/story")
    phone.unfold("Add your telling")
    page.locator("textarea").fill("Born in a ditch.")
    page.route("**/story", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        phone.tap("Save")
    page.wait_for_url("chrome-error://**")
    page.goto(f"/t/{bo.code}/story")
    expect(page.locator("textarea")).to_have_value("Born in a ditch.")
    phone.tap("Save")
    expect(page.locator(".telling")).to_contain_text("Born in a ditch.")
    page.wait_for_url(lambda url: "saved" not in url)

    rewind(ann)
    phone.watches(bo.code)
    expect(phone.telling).to_have_value("Born in a ditch.")


def test_a_draft_asks_before_it_replaces_what_has_changed_since(new_phone, server):
    gm, phone, asked = server.create("minion"), new_phone(), []
    phone.page.on("dialog", lambda dialog: asked.append(dialog.message))
    phone.page.goto(f"/t/{gm.code}/seat/{gm.token}")
    phone.connected()
    box = phone.page.get_by_label("Only you see these")
    box.evaluate("it => { while (it = it.parentElement.closest('details')) it.open = true }")
    box.fill("The butler did it")
    gm.do("write_notes", notes="It was the cook")
    phone.sees("It was the cook")
    phone.tap("Save my notes")
    eventually(lambda: gm.view()["state"]["notes"] == "The butler did it")
    assert ["It was the cook" in question for question in asked] == [True]


def unsent(phone):
    """Each card under Table, as the words in it."""
    cards = phone.page.locator("#unsent section").all()
    return [[box.input_value() for box in card.locator("textarea").all()] for card in cards]


def test_words_whose_form_has_gone_are_kept_under_table(new_phone, server):
    ann = server.create("brofessionals")
    phone = new_phone().joins(ann.code, "Cy")
    phone.unfold("Write your own")
    phone.page.get_by_label("Background").fill("a <b>wizard</b>")
    phone.page.get_by_label("Secret Goal").fill("Get a cat")
    assert unsent(phone) == []
    ann.do("start")
    phone.sees("What you wrote is kept under Table", "#news")
    phone.page.reload()
    phone.connected()
    opener = phone.page.locator('[data-opens="menu-sheet"]')
    expect(opener).to_have_attribute("data-unread", "1")
    opener.tap()
    phone.sees("Not sent: Write your own character", "#unsent")
    assert unsent(phone) == [["a <b>wizard</b>", "Get a cat"]]
    phone.is_accessible()
    phone.page.locator("#unsent").get_by_role("button", name="Throw it away").tap()
    assert unsent(phone) == []


def test_a_rewind_gives_back_all_that_one_form_had_sent(new_phone, server):
    gm, phone = server.create("minion"), new_phone()
    gm.invite("Cy").do("make_character", name="Vex", limits="Vain")
    gm.invite("Bo")
    gm.do("start")
    phone.page.goto(f"/t/{gm.code}/seat/{gm.token}")
    phone.connected()
    form = phone.page.locator('[data-move="sketch_adversary"]')
    for count, sketch in enumerate([{"name": "Alpha", "powers": "Flight"}, {"name": "Beta"}], 1):
        touch(phone, "Sketch an adversary")
        for part, text in sketch.items():
            form.locator(f'[name="sketch.{part}"]').fill(text)
        form.get_by_role("button").tap()
        expect(phone.page.locator('[data-move="edit_adversary"]')).not_to_have_count(count - 1)
        expect(form.get_by_label("Name", exact=True)).to_have_value("")
    phone.tap("Table")
    options = phone.page.locator("#rewind option")
    expect(options).to_contain_text(["A move (Add an adversary)"] * 2)
    gm.do("rewind", before=int(options.last.get_attribute("value")))
    expect(form.get_by_label("Name", exact=True)).to_have_value("Beta")
    expect(form.get_by_label("powers")).to_have_value("")
    assert unsent(phone) == [["Alpha", "Flight"]]


def test_a_random_table_that_is_being_typed_is_kept_until_it_is_added(new_phone):
    phone = new_phone().hosts("Ann")
    address, box = f"/t/{phone.code}/random-table", phone.page.get_by_label("Paste it")
    phone.page.goto(address)
    box.fill("Rain\nFog")
    phone.tap("Preview it")
    phone.sees("2 rows")
    phone.page.goto(address)
    expect(box).to_have_value("Rain\nFog")
    phone.tap("Preview it")
    phone.tap("Keep it")
    phone.connected()
    phone.page.goto(address)
    expect(box).to_have_value("")


def test_a_draft_keeps_the_choice_of_whom_it_is_for(new_phone, server):
    ann = server.create("brofessionals")
    _, landlord = map(ann.invite, ("Bo", "Lee"))
    landlord.do("become_landlord")
    ann.do("describe", background="a wizard")
    phone = new_phone()
    phone.page.goto(f"/t/{ann.code}/seat/{landlord.token}")
    phone.connected()
    phone.unfold("Write a player’s character")
    phone.sees("Ann (written already)")
    phone.page.get_by_label("Background").fill("a baker")
    phone.page.locator("#you").get_by_text("Bo", exact=True).tap()
    phone.page.reload()
    phone.connected()
    phone.tap("Write a player’s character")
    phone.sees("a baker")
    assert [bro["background"] for bro in ann.view()["state"]["bros"].values()] == [
        "a wizard",
        "a baker",
    ]


@pytest.mark.parametrize("seat", ["", "1"])
def test_a_draft_that_release_1_kept_is_restored(writer, seat):
    _, bo, phone = writer()
    key = phone.telling.get_attribute("data-draft")
    phone.page.evaluate("it => localStorage.setItem(it, 'Born')", f"draft/{bo.code}/{seat}/{key}")
    phone.page.reload()
    expect(phone.telling).to_have_value("Born")
