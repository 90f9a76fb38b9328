"""An evening of each campaign, with a desk, three phones and a stage."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.desk import LAPTOP, Evening, button, opens, shows, tile, touch
from tests.support.night import LOOK, TV
from tests.support.server import Client, Server

pytestmark = pytest.mark.slow

CREW = ("Sprocket", "Velvet", "Lunk", "Moth", "Gary the Unremarkable")
USES = ("Reroll", "Two more dice", "Flashback", "Clue", "Heal", "Ability")
COINS = """() => new Promise((done) => {
    const seen = [];
    const look = () => {
        const moment = document.querySelector(".moment");
        if (!moment) return seen.length ? done(seen) : requestAnimationFrame(look);
        const turned = moment.querySelectorAll(".coins li:not(.to-come)").length;
        const verdict = getComputedStyle(moment.querySelector(".result")).opacity > 0;
        const words = [".shown", "main"].map((it) => document.querySelector(it).textContent);
        const paid = /\\+\\d|sells/.test(words.join());
        const state = [turned, verdict, paid];
        if (String(state) !== String(seen.at(-1))) seen.push(state);
        requestAnimationFrame(look);
    };
    look();
})"""


@pytest.fixture
def evening_of(server, new_phone):
    with ExitStack() as stack:
        yield lambda game, **options: Evening(server, new_phone, stack, game, **options)


def makes_a_character(night, phone, name, submit):
    """With a tap for each suggestion. The name is typed, so that the test knows it."""
    you = phone.page.locator("#you")
    suggestions = you.get_by_role("button", name="Suggest").all()
    with night.takes(phone, len(suggestions) + 1, measured=False):
        for each in suggestions:
            each.tap()
        assert all(it.input_value() for it in you.locator("[data-draft]").all())
        you.get_by_label("Character’s name").fill(name)
        for box in you.get_by_label("Stats").all():
            box.fill("Brawn 1, Wits 3, Nerve 2")
        for box in you.get_by_label("Limits").all():
            box.fill("Vain\nCannot resist a red button\nAfraid of geese")
        for box in you.get_by_label("Powers").all():
            box.fill("Rocket Punch\nOverdrive")
        send = you.get_by_role("button", name=submit)
        assert send.bounding_box()["y"] < 844 - 2 * 64
        send.tap()


def begins(night):
    night.gm.button("Begin the campaign").click()
    expect(night.gm.button("Start evening 1")).to_be_enabled()
    with night.takes(night.gm, 1, measured=False):
        night.gm.button("Start evening 1").click()
    night.watch()


def test_an_evening_of_witless_minion(evening_of, request):
    night = evening_of("minion", dilemma="on", scars="on", die=10)
    gm, (ann, bo, cy), stage = night.gm, night.phones, night.stage
    for phone, name in zip(night.phones, CREW, strict=False):
        makes_a_character(night, phone, name, "Make your minion")
    for seat, name in zip(night.seats[3:], CREW[3:], strict=True):
        seat.do("make_character", name=name, limits="Lamps", stats="Wits 2")
    touch(gm, "Prepare a scene", then="Keep it for later", Its_title="Payroll", A_few="It is dark.")
    touch(gm, "Prepare a scene", then="Keep it for later", Its_title="The aquarium")
    touch(gm, "Sketch an adversary", then="Add an adversary", Name="Shrew", Stats="Cunning 6")
    touch(gm, "Pick a seed", then="The boss is putting on a fighting tournament")
    gm.sees("Heroes sneak in")
    begins(night)
    assert not [it for it in (ann, stage) if "Payroll" in it.page.content()]
    for use in USES:
        expect(button(ann, use)).to_be_disabled()
        expect(button(ann, use)).to_contain_text("You have no drama point to spare.")

    for label in ("Dismiss", "Tell the crew", "Show it", "seething", "Show the name"):
        night.does(gm, label)
    for words in ("Payroll", "It is dark.", "tournament", "seething", "Pot", "Shrew"):
        stage.sees(words)
    assert not [it for it in (ann, stage) if "Cunning" in it.page.content()]

    # Each in one tap, and one takes it back.
    for label, on, account in (("+ point", "Velvet", "drama"), ("+", "Lunk", "wounds")):
        night.does(gm, label, on)
        shows(gm, on, **{account: 1})
        night.does(gm, "Take back")
        shows(gm, on, **{account: 0})
    night.does(gm, "Raise the stakes")
    night.does(gm, "Take back")
    shows(gm, "The pot", pot=5)
    with night.takes(gm, 3):
        button(gm, "+", "Sprocket").click(click_count=3)
    night.does(gm, "−", "Sprocket")
    shows(ann, "Sprocket", wounds=2)
    for name in ("Sprocket", "Sprocket", "Sprocket", "Velvet", "Velvet", "Lunk"):
        night.does(gm, "+ point", name)

    # A stat asks for its pool once, and an act can still be taken back after a player's roll.
    with night.takes(ann, 2):
        touch(ann, "Wits 3", then="3")
    night.does(gm, "Take back")
    shows(cy, "Lunk", drama=0)
    night.does(ann, "Wits 3")
    night.does(gm, "It fails", "Sprocket")
    night.does(gm, "Take back")
    night.does(ann, "Reroll")
    with night.takes(gm, 2):
        touch(gm, "Call a roll", "Sprocket", then="Wits", Against=12)
    ann.sees("Roll Wits, against 12")
    night.does(ann, "Roll 3d10")
    stage.sees("against 12", "#front")
    night.does(gm, "It fails", "Sprocket")

    # Two requests, five characters and an adversary.
    night.does(ann, "Vain")
    night.does(bo, "Flashback")
    expect(gm.page.locator(".queue .tile")).to_have_count(2)
    for limit in ("Vain; Cannot resist a red button; Afraid of geese", "Lamps"):
        expect(gm.page.locator(".tile .line", has_text=limit).first).to_be_in_viewport(ratio=1)
    for screen in (gm, ann, stage):
        screen.is_accessible()
    if request.config.getoption("--rewrite"):
        gm.page.screenshot(path=Path(__file__).parents[2] / "docs" / "desk.png")
    night.does(ann, "Vain")
    night.does(cy, "Afraid of geese")
    night.does(gm, "Refuse", "Lunk asks for a point, for failing on purpose")
    night.does(gm, "Take back")
    night.does(gm, "Approve", "Lunk asks for a point, for failing on purpose")
    night.does(gm, "Approve", "Velvet asks for a flashback")
    with night.takes(bo, 2):
        touch(
            bo, "Note your flashback", then="Note it", The_method="Hid a key", The_end="to get out"
        )
    with night.takes(ann, 2):
        touch(ann, "Take a scar", then="Ask to take a scar", The_scar="A singed eyebrow")
    night.does(gm, "Approve")

    night.does(gm, "Start turns")
    ann.sees("You are up")
    night.does(ann, "I’m done")
    stage.sees("is up", ".badge.active:has-text('Velvet')")
    night.does(gm, "Stop turns")

    night.does(gm, "Dilemma!")
    for seat in night.seats[3:]:
        seat.do("flip", side="heads")
    for phone, side in ((ann, "Tails: "), (bo, "Heads: "), (cy, "Heads: ")):
        with night.takes(phone, 1, measured=phone is not cy):
            phone.tap(side)
    night.watch()
    shows(gm, "Sprocket", drama=7)
    night.does(gm, "Put the coins away")

    with night.takes(gm, 2, measured=False):
        touch(gm, "End the evening", then="2 XP: a good night’s work")
    with night.takes(gm, 1, measured=False):
        gm.button("Start evening 2").click()
    night.watch()
    for screen in (gm, bo, stage):
        screen.sees("“Payroll”.")
        screen.sees("Velvet’s flashback: Hid a key — to get out.")
    for screen in (*night.phones, stage):
        wanted = {"scene", "adversary", "cheer", "limit", "flashback", "scar", "check", "dilemma"}
        assert set(night.marks(screen)) >= {*wanted, "recap", "previously"}
    assert night.marks(gm) == ["dilemma", "recap"]


def test_an_evening_of_genre_points(evening_of):
    night = evening_of("genre", scheme="gods-of-war", spent_per_power=4)
    gm, (ann, bo, _), stage = night.gm, night.phones, night.stage
    for phone, name in zip(night.phones, ("Rin", "Kestrel", "Dmitri"), strict=True):
        makes_a_character(night, phone, name, "Make your character")
    for seat, name in zip(night.seats[3:], ("Juno", "Tamsin"), strict=True):
        seat.do("make_character", name=name, themes="Second best, and knows it")
    touch(gm, "Sketch an adversary", then="Add an adversary", Name="Kraken", From_your="Armour 9")
    begins(night)
    expect(tile(gm, "Juno").locator(".line")).to_have_text("Themes: Second best, and knows it")
    assert "Lasting" not in ann.page.locator("#desk").inner_text()

    with night.takes(gm, 2):
        touch(gm, "Enter it", then="3")
    assert "The book’s figure" not in gm.page.locator("#desk").inner_text()
    with night.takes(gm, 2):
        touch(gm, "Start an Episode", then="Start an Episode", Its_title="The Water Remembers")
    with night.takes(gm, 2):
        touch(gm, "Write on it", then="Show it now", Its_title="The dam")
    night.does(gm, "Show the name")
    night.does(gm, "+ pizza", "Kestrel")
    night.does(gm, "Take back")
    shows(bo, "Kestrel", lasting=0)
    with night.takes(gm, 7):
        button(gm, "+ point", "Rin").click(click_count=7)
    ann.sees("+2 from 7 points held")
    with night.takes(gm, 2):
        touch(gm, "Start an Operation", then="Start an Operation")
    for words in ("The dam", "The Water Remembers", "Operation 1", "Kraken"):
        stage.sees(words)
    assert "Armour" not in stage.page.content()

    with night.takes(ann, 2):
        touch(ann, "Rocket Punch", then="2")
    night.does(ann, "Rocket Punch")
    shows(gm, "Rin", lasting=3)
    for screen in (gm, ann, stage):
        screen.is_accessible()
    with night.takes(ann, 2):
        touch(ann, "Name it", then="Add it to my sheet", Its_name="Drill Storm")
    expect(button(ann, "Drill Storm")).to_be_enabled()
    night.does(gm, "Won")
    with night.takes(gm, 2):
        touch(gm, "Start an Operation", then="Start an Operation")
    night.does(gm, "Lost")

    night.does(gm, "End the evening", measured=False)
    with night.takes(gm, 1, measured=False):
        gm.button("Start evening 2").click()
    night.watch()
    stage.sees("Rin’s new Power is Drill Storm.")
    for screen in (*night.phones, stage):
        wanted = {"episode", "operation", "award", "fired", "power", "named", "won", "lost"}
        assert set(night.marks(screen)) >= {*wanted, "previously"}
    assert any("ROCKET PUNCH!" in it["text"] for it in night.moments[stage])


def test_release_1s_campaigns_open_on_the_desk_with_their_history(tmp_path, new_phone):
    save = Path(__file__).parents[1] / "saves" / "schema-3-record-1.db"
    shutil.copy(save, tmp_path / "tables.db")
    index = json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))
    with Server(tmp_path) as server:
        seats = {
            it["game"]: [Client(server, it["code"], token) for token in it["tokens"]]
            for it in index
        }
        gm = new_phone(server, **LAPTOP).sits(seats["minion"][0])
        gm.sees("Brawn 9", "#desk")
        gm.sees("It was dear.", "#feed")
        expect(opens(gm, "Number 1")).to_contain_text("A bribe — to get in")
        gm.page.keyboard.press("Escape")
        new_phone(server).sits(seats["minion"][2]).tap("Heads: ")
        shows(gm, "Number 1", drama=2)
        touch(gm, "End the evening", then="1 XP: an interlude")
        gm.button("Start evening 2").click()
        gm.sees("Number 1 has a flashback: A bribe — to get in.", '[data-look="screen"]')

        gm.sits(seats["genre"][0])
        shows(gm, "Number 1", lasting=9, temporary=0)
        gm.sees("The Dam", "#desk")
        touch(gm, "Won")
        opens(gm, "Number 2").get_by_role("link", name="Genre Point").click()
        gm.sees("These lines add up to 10")


def seated(server, players, **options):
    table = server.create("minion", "Gail", **options)
    seats = [table.invite(f"Player {n}") for n in range(players)]
    for seat, name in zip(seats, CREW, strict=False):
        seat.do("make_character", name=name, limits="Vain")
    table.do("start")
    table.do("start_evening")
    return table, seats


def test_the_coins_turn_one_at_a_time_before_any_verdict_or_payment(server, new_phone):
    table, seats = seated(server, 3, dilemma="on")
    table.do("call_check")
    seats[0].do("flip", side="tails")
    seats[1].do("flip", side="heads")
    stage = new_phone(watches=True, reduced_motion="no-preference", **TV)
    stage.watches(f"{table.code}/screen").page.evaluate(f"void (window.seen = ({COINS})())")
    seats[2].do("flip", side="heads")
    seen = stage.page.evaluate("window.seen")
    # A busy machine may drop a frame, and with it a step.
    assert seen == sorted(seen)
    assert (seen[0][0] < 3, seen[-1]) == (True, [3, True, False])
    assert not [it for it in seen if it[2] or (it[1] and it[0] < 3)]
    stage.sees("Sprocket sells the others out")


def test_on_a_phone_the_desk_is_tabs_and_they_count_what_waits(server, new_phone):
    table, seats = seated(server, 3)
    gm = new_phone().sits(table)
    expect(gm.page.locator("[data-tab]")).to_have_text(["Crew", "Scene", "Asking"])
    seats[0].do("fail_on_purpose", limit="Vain")
    seats[1].do("roll", dice=2)
    expect(gm.page.locator("[data-tab]")).to_have_text(["Crew 1", "Scene", "Asking 1"])
    for tab in gm.page.locator("[data-tab]").all():
        tab.tap()
        look = gm.page.evaluate(LOOK)
        assert (look["scrolls"], look["small"]) == (0, [])
        expect(gm.page.locator(".column:visible")).to_have_count(1)
    gm.is_accessible()
    expect(button(gm, "Approve")).to_be_in_viewport(ratio=1)
    touch(gm, "Approve")
    shows(gm, "Sprocket", drama=1)
    expect(gm.page.locator('[data-tab="Asking"]')).to_have_attribute("aria-pressed", "true")


def test_requests_stay_oldest_first_and_close_up_only_when_the_gm_answers(server, new_phone):
    table, seats = seated(server, 5)
    gm = new_phone(**LAPTOP).sits(table)
    for seat in seats:
        seat.do("fail_on_purpose", limit="Vain")
    queue = gm.page.locator(".queue .tile")
    expect(queue).to_have_count(5)
    for n in range(3):
        expect(queue.nth(n)).to_be_in_viewport(ratio=0.99)
    places = [it.bounding_box()["y"] for it in queue.all()]
    seats[0].do("never_mind", request=1)
    expect(queue).to_have_count(4)
    assert [it.bounding_box()["y"] for it in queue.all()] == places[1:]
    touch(gm, "Approve")
    expect(queue).to_have_count(3)
    assert [it.bounding_box()["y"] for it in queue.all()] == places[:3]


def test_a_run_of_the_same_moment_is_cut_short(server, new_phone):
    table, _ = seated(server, 2)
    stage = new_phone(watches=True, **TV).watches(f"{table.code}/screen")
    for _ in range(4):
        seq = table.do("cheer", who=1, moment="Ate the evidence")["seq"]
    expect(stage.page.locator("[data-table]")).to_have_attribute("data-seq", str(seq))
    for _ in range(2):
        stage.page.keyboard.press("Escape")
    assert stage.page.locator(".badge .stat b").first.inner_text() == "4"
