"""Moments and the players' words, as they play in real time, and what a phone teaches."""

import pytest
from playwright.sync_api import expect

from tests.support.night import TV
from tests.support.server import Server

QUIET_YEAR = dict(
    zip(
        ("ultrawealthy", "wealthy", "rich", "middle-class", "worker", "poor"),
        (9, 8, 7, 5, 4, 2),
        strict=True,
    )
)
MOVING = {"watches": True, "reduced_motion": "no-preference"}
COUNTS_SOUNDS = """window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (...when) {
  sounds++;
  start.apply(this, when);
};"""


def born(server, **options):
    ann = server.create(real_dice="on", **options)
    bo = ann.invite("Bo")
    ann.do("become", name="Chet", rung="rich")
    bo.do("become", name="Polly", rung="poor")
    ann.do("start")
    return ann, bo


def held_still(phone):
    """From here on, the page's time passes only when the test says so."""
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    return phone.page.clock


def test_the_d20_lands_last_and_nothing_is_given_away_before_it(new_phone, server):
    ann, bo = born(server, telling="aloud")
    phone = new_phone(**MOVING)
    phone.page.clock.install()
    page, clock = phone.sits(bo).page, held_still(phone)
    ann.do("roll", dice=QUIET_YEAR | {"ultrawealthy": 20})
    phone.sees("Year 1", "#moment")
    to_come = page.locator("#moment .to-come text")
    expect(to_come).to_have_count(6)
    clock.run_for(1800)
    expect(to_come).to_have_text(["20"])
    assert "collapse" not in page.locator("body").inner_text().lower() + page.title()
    clock.run_for(2300)
    phone.sees("The world collapses", "#moment")
    expect(page.locator("#moment .result")).to_have_css("opacity", "0")
    phone.sees("Born", "h1")
    phone.sees("The world collapses, The d20 shows 20., Everyone dies.", "#news")


def test_with_reduced_motion_a_moment_is_still_and_a_tap_skips_it(new_phone, server):
    ann, bo = born(server, telling="aloud")
    phone = new_phone(watches=True)
    phone.page.clock.install()
    page, clock = phone.sits(bo).page, held_still(phone)
    ann.do("roll", dice=QUIET_YEAR | {"rich": 1})
    phone.sees("Year 1", "#moment")
    assert page.evaluate(
        "[document.getAnimations().length, document.querySelector('.to-come')]"
    ) == [0, None]
    page.locator("#moment").tap()
    phone.sees("Year 1", "#moment h2")
    for then in ("Chet falls to Middle Class", ""):
        clock.run_for(500)
        page.locator("#moment").tap()
        phone.sees(then, "#moment")
    phone.sees("Year 1", "h1")


def test_a_pause_stops_the_show_at_once(new_phone, server):
    ann, bo = born(server, telling="aloud")
    phone = new_phone(watches=True)
    phone.page.clock.install()
    held_still(phone.sits(bo))
    ann.do("roll", dice=QUIET_YEAR | {"poor": 1})
    phone.sees("Year 1", "#moment")
    ann.do("pause")
    phone.sees("Paused", "#now")
    expect(phone.page.locator("#moment")).to_be_hidden()


@pytest.mark.slow
def test_moments_do_not_pile_up_behind_fast_moves_or_a_reconnect(new_phone, own_server):
    ann, _ = born(own_server, telling="aloud")
    stage = new_phone(own_server, watches=True, **TV).watches(f"{ann.code}/screen")
    for _ in range(30):
        view = ann.do("roll", dice=QUIET_YEAR)
    expect(stage.page.locator("main")).to_have_attribute("data-seq", str(view["seq"]))
    waiting = 0
    while stage.page.locator("#moment").is_visible():
        stage.page.keyboard.press("Escape")
        waiting += 1
    assert 1 <= waiting <= 4
    stage.sees("Year 30", "h1")

    stage.page.evaluate(
        "played = 0; new MutationObserver(() => played++).observe(moment, { attributes: true })"
    )
    own_server.kill()
    stage.context.set_offline(True)
    own_server.start()
    ann.do("roll", dice=QUIET_YEAR)
    stage.context.set_offline(False)
    stage.sees("Year 31", "h1")
    assert stage.page.evaluate("played") == 0


@pytest.mark.slow
def test_one_tap_allows_sound_and_one_mutes_it(new_phone, server):
    ann, _ = born(server, telling="aloud")
    stage = new_phone(watches=True, **TV)
    stage.page.add_init_script(COUNTS_SOUNDS)
    page = stage.watches(f"{ann.code}/screen").page

    def sounds_of_a_year():
        page.evaluate("sounds = 0")
        year = ann.do("roll", dice=QUIET_YEAR)["state"]["year"]
        stage.sees(f"Year {year}", "h1")
        return page.evaluate("sounds")

    page.get_by_role("button", name="Turn the sound on").click()
    expect(stage.button("Mute")).to_be_visible()
    assert sounds_of_a_year() > 0
    stage.button("Mute").click()
    expect(stage.button("Turn the sound on")).to_be_visible()
    assert sounds_of_a_year() == 0


def test_words_wait_for_one_who_is_writing_and_applause_reaches_the_keepsake(new_phone, server):
    ann, bo = born(server)
    phone, teller = new_phone(watches=True).sits(bo), new_phone().sits(ann)
    stage = new_phone(watches=True, **TV).watches(f"{ann.code}/screen")
    phone.telling.fill("Polly mends nets.")
    words = "Chet is always one deal away. " * 12 + "<b>Always.</b>"
    ann.do("tell", text=words)
    stage.sees("Chet · 1 of 2", "#words")
    phone.sees("one deal away", "#feed")
    expect(phone.page.locator("#words")).to_be_hidden()
    phone.tap_dock("Tell what you wrote")
    phone.sees("Chet is always", "#words")
    phone.is_accessible()
    phone.page.locator("[data-applauds]").tap()
    stage.sees("♥", "#words .hearts")
    teller.sees("1 person applauds what you wrote.", "#news")
    phone.page.keyboard.press("Escape")
    phone.sees("Chet · 2 of 2", "#words")
    expect(phone.page.locator("[data-applauds]")).to_be_disabled()
    for then in ("<b>Always.</b>", "Polly mends nets."):
        stage.page.keyboard.press("Escape")
        stage.sees(then, "#words")
    phone.page.goto(f"/t/{ann.code}/story")
    expect(phone.page.locator(".best-loved .telling")).to_have_count(1)
    expect(phone.page.get_by_role("img", name="applauded by 1")).to_have_count(2)


@pytest.mark.slow
def test_a_teller_sees_the_next_moment_no_sooner_and_a_speech_is_cut_short(new_phone, server):
    ann = server.create("brofessionals", ride_seconds=0)
    bo = ann.invite("Bo")
    ann.do("start"), bo.do("skip")
    phone = new_phone(watches=True).sits(ann)
    stage = new_phone(watches=True, **TV).watches(f"{ann.code}/screen")
    ann.do("tell", text="Raccoon Valet: " + "They have the gloves. " * 150)
    phone.sees("Ann · 1 of 3", "#words")
    expect(phone.page.locator("[data-applauds]")).to_be_disabled()
    for screen in (stage, phone):
        screen.sees("Ann · 1 of 3", "#words")
        for then in ("2 of 3", "The rest is in the story."):
            screen.page.keyboard.press("Escape")
            screen.sees(then, "#words")
        screen.page.keyboard.press("Escape")
        screen.sees("Raccoon Valet", "#moment h2")


@pytest.mark.slow
def test_a_new_chapter_waits_for_earlier_words_and_a_move_within_one_does_not(new_phone, server):
    ann = server.create("brofessionals", ride_seconds=0, starting_effort=0)
    bo, cy = ann.invite("Bo"), ann.invite("Cy")
    ann.do("start")
    stage = new_phone(watches=True, **TV)
    stage.page.clock.install()
    held_still(stage.watches(f"{ann.code}/screen"))

    def shows(view, *texts):
        expect(stage.page.locator("main")).to_have_attribute("data-seq", str(view["seq"]))
        for text in texts:
            assert text in stage.page.locator("#moment:visible, #words:visible").inner_text()
            stage.page.keyboard.press("Escape")

    ann.do("tell", text="Raccoon Valet"), bo.do("tell", text="Rent-a-Goose")
    shows(cy.do("skip"), "Raccoon Valet", "Rent-a-Goose", "Ann is called to work")
    while stage.page.locator("#moment").is_visible():
        stage.page.keyboard.press("Escape")
    pitch = next(it["id"] for it in cy.view()["events"] if it.get("cues"))
    cy.do("retell", moment=pitch, text="Bath Bomb Disposal")
    stage.sees("Bath Bomb Disposal", "#words")
    shows(ann.do("shirk"), "Ann shirks")


@pytest.mark.slow
def test_the_stage_and_the_players_go_along_to_the_next_game(new_phone, server):
    ann, bo = born(server, telling="aloud")
    phone, stage = new_phone().sits(bo), new_phone(**TV).watches(f"{ann.code}/screen#no-code")
    ann.do("call_collapse")
    sequel = ann.do("play_again")["next_table"]
    expect(stage.page).to_have_url(f"{server.url}/t/{sequel}/screen#no-code")
    # As if by the QR code that the stage now shows.
    phone.watches(sequel).sees("Make your character")
    stage.watches(f"{ann.code}/screen").sees("The end", "h1")


@pytest.mark.slow
def test_a_long_name_is_made_smaller_and_not_broken(new_phone, server):
    _, bo = born(server)
    bo.do("rename", name="Konstantinopoulou")
    name = new_phone().sits(bo).page.locator("#board .name", has_text="Konstantinopoulou")
    lines = """it => {
        const range = new Range();
        range.selectNodeContents(it);
        return new Set([...range.getClientRects()].map((box) => Math.round(box.bottom))).size;
    }"""
    assert name.evaluate(lines) == 1
    assert name.evaluate("it => it.offsetWidth <= it.parentElement.clientWidth")


@pytest.mark.slow
def test_a_game_with_no_moments_of_its_own_still_ends_with_one(new_phone, tmp_path):
    with Server(tmp_path, "--game", "examples/tic_tac_toe.py") as server:
        ann = server.create("tic-tac-toe")
        bo = ann.invite("Bo")
        ann.do("start")
        stage = new_phone(server, watches=True, **TV).watches(f"{ann.code}/screen")
        for player, square in zip((ann, bo, ann, bo, ann), (0, 3, 1, 4, 2), strict=True):
            player.do("mark", square=square)
        stage.sees("Ann wins", "#moment .result")
        expect(stage.page.locator("main")).not_to_contain_text("wins")


@pytest.fixture
def flat(server):
    """It is Ann's Work, and Bo may meddle."""
    ann = server.create("brofessionals", ride_seconds=0, starting_effort=2)
    bo, cy = ann.invite("Bo"), ann.invite("Cy")
    ann.do("start"), ann.do("skip"), bo.do("skip"), cy.do("skip"), cy.do("let_all_ride")
    return ann, bo


def test_a_move_that_cannot_be_made_yet_is_in_view_and_says_why(new_phone, flat):
    ann, bo = (new_phone().sits(it) for it in flat)
    expect(ann.button("Lay ")).to_be_disabled()
    expect(ann.button("Lay ")).to_contain_text("The others may meddle first.")
    bo.page.locator("#badges summary", has_text="Cy").tap()
    expect(bo.button("Pass the buck ")).to_be_disabled()
    expect(bo.button("Pass the buck ")).to_contain_text("That takes 3 Effort.")
    expect(bo.button("Drain ").get_by_role("img", name="costs 2")).to_be_visible()
    bo.is_accessible()
    bo.tap("Drain ")
    ann.sees("Bo spends 2 Effort", "#now")
    expect(bo.page.locator(".tray:visible")).to_have_count(0)
    expect(ann.button("Lay ")).to_be_enabled()


def test_an_idea_is_taught_once_where_it_first_matters(new_phone, flat):
    ann, bo = flat
    phone = new_phone()
    phone.page.clock.install()
    tip = phone.sits(bo).page.locator(".tip:visible", has_text="let it ride")
    expect(tip).to_have_count(1)
    phone.page.clock.run_for(3000)
    phone.tap_dock("Let it ride")
    phone.sees("Take back", "#you")
    ann.do("buy_card", player=0)
    phone.page.reload()
    phone.sees("Want to meddle?", "#now")
    phone.connected()
    expect(tip).to_have_count(0)


def test_the_main_screen_offers_the_host_the_way_on(new_phone, flat):
    ann = new_phone().sits(flat[0])
    ann.sees("Bo is away.", "#now")
    expect(ann.page.locator("#now").get_by_role("button", name="Let a bot play")).to_be_visible()
    ann.page.locator("#now").get_by_role("button", name="Let it ride for Bo").tap()
    expect(ann.page.locator(".way-on")).to_have_count(0)
    expect(ann.button("Lay ")).to_be_enabled()


def test_a_year_of_real_dice_is_six_numbers_and_one_tap(new_phone, server):
    ann, _ = born(server, telling="aloud")
    phone = new_phone().sits(ann)
    for year in (1, 2):
        first = phone.page.locator('[name="dice.ultrawealthy"]')
        expect(first).to_have_value("")
        first.focus()
        phone.page.keyboard.type("1280542")
        phone.page.locator("#you button:not([aria-disabled])", has_text=f"Roll year {year}").tap()
        phone.sees(f"Year {year}", "h1")
        assert [life["roll"]["face"] for life in ann.view()["state"]["ladder"].values()] == [
            12,
            8,
            10,
            5,
            4,
            2,
        ]
        assert phone.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
