"""Each game from its lobby to its end, with six players, phones and a stage."""

import base64
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.night import SMALL_PHONE, SMALL_TV, TV, Night

pytestmark = pytest.mark.slow

PICTURE = Path(__file__).parents[2] / "docs" / "game-night.png"
SCHEMES = (
    "Raccoon Valet: they already wear the little gloves",
    "Bath Bomb Disposal",
    "Rent-a-Goose",
    "We sell the stairs, one at a time, to people in bungalows who have always wondered",
)
SPENDS = {"move_target", "buy_card", "drain", "pass_the_buck"}
YEAR = "The winter was long, and I sold the piano in March."


@pytest.fixture
def night(new_phone, server):
    def of(game, players=6, phones=({}, SMALL_PHONE), stages=(TV,), **options):
        phones, stages = (
            [new_phone(watches=True, **it) for it in each] for each in (phones, stages)
        )
        return Night(server, stack, game, players, phones, stages, **options)

    with ExitStack() as stack:
        yield of


def pitches(game, seat):
    return SCHEMES[seat] if seat < len(SCHEMES) and not game.state.works else ""


def ends_with_a_ceremony_once(it):
    it.holds_the_sizes()
    (ann, *_), (stage,) = it.phones, it.stages
    for screen in (ann, stage):
        screen.is_accessible()
        screen.page.reload()
        screen.connected()
        expect(screen.page.locator("#moment")).to_be_hidden()
    expect(ann.page.locator("#dock :is(a, button)")).to_have_text(["Read the story", "Play again"])


def test_brofessionals(night):
    it = night("brofessionals", wraths=2, ride_seconds=0)
    it.begin()
    it.play_on("meddler", until=lambda game: game.state.work, writes=pitches)
    (ann, _), (stage,) = it.phones, it.stages
    assert set(it.words[stage]) == set(it.words[ann]) == set(SCHEMES)
    for screen in (ann, stage):
        screen.is_accessible()
    it.play_on("meddler")
    for screen in (ann, stage):
        assert it.marks(screen) >= {"work", "match", "success", "shirk", "buck", "wrath", "reveal"}
        titles = [m["text"].split("\n")[0] for m in it.moments[screen] if m["mark"] == "work"]
        assert (titles.count("Raccoon Valet"), titles.count("We sell the stairs")) == (2, 2)
        assert it.moments[screen][-1]["mark"] == "verdict"
    assert re.search(r"makes \d+, \w+ of \w+, .*=, \w+ of \w+", it.heard(ann, "match"))
    assert min(m["card"] for m in it.moments[stage] if m["mark"] == "match") >= 300
    assert it.taps["let_ride"] == it.taps["match"] == 1
    ends_with_a_ceremony_once(it)


def test_every_spend_and_every_face_card_takes_two_taps_at_most(night):
    rules = {"starting_effort": 9, "hand_size": 6, "wraths": 2, "ride_seconds": 0}
    it = night("brofessionals", 3, phones=({}, {}, {}), stages=(SMALL_TV,), **rules)
    wanted = SPENDS | {"face_draw", "face_steal", "face_swap", "face_event", "bring_vice", "shirk"}
    it.begin()
    it.play_on("sensible", until=lambda game: game.state.work)
    while missing := sorted(wanted - it.taps.keys(), key=lambda move: move == "shirk"):
        game = it.game
        assert game.state.work, missing
        legal = ((seat, move) for move in missing for seat in game.playing if game.may(seat, move))
        if found := next(legal, None):
            it.move(*found, game.moves[found[1]].sample(game, found[0], it.chance))
        else:
            seat = game.awaited[0]
            it.move(seat, "let_ride" if game.may(seat, "let_ride") else "shirk", {})
    assert max(it.taps.values()) == 2
    it.holds_the_sizes()


@pytest.mark.parametrize(("bot", "players", "tv"), [("sensible", 4, SMALL_TV), ("joiner", 6, TV)])
def test_panic(night, bot, players, tv):
    it = night("brofessionals-panic", players, stages=(tv,), panic_limit=2, join_seconds=0)
    it.begin()
    it.play_on(
        bot, until=lambda game: game.state.wrath and game.state.wrath.revealed, writes=pitches
    )
    (ann, _), (stage,) = it.phones, it.stages
    for screen in (ann, stage):
        screen.sees("out. A face card loses 2 Money.", "#now")
        screen.is_accessible()
    it.play_on(bot)
    for screen in (ann, stage):
        assert it.marks(screen) >= {"work", "match", "wrath", "ordeal", "award", "verdict"}
    assert max(it.taps.values()) <= 2
    ends_with_a_ceremony_once(it)


@pytest.mark.parametrize(
    ("game", "telling", "tv"), [("ladder", "in-turn", TV), ("ladder-48", "written", SMALL_TV)]
)
def test_the_ladder(night, game, telling, tv):
    it = night(game, stages=(tv,), telling=telling, dice="8-6-6-4-4-3")
    (ann, _), (stage,) = it.phones, it.stages
    it.begin()
    it.play_on("random", until=lambda game: game.state.year and game.cues)
    if telling == "in-turn":
        for asked in it.game.cues:
            stage.sees(it.game.players[asked.cue.seat], ".speaker")
            stage.sees(asked.cue.text, ".question")
            it.move(asked.cue.seat, "skip", {})
    for screen in (ann, stage):
        screen.is_accessible()
    it.play_on("random", writes=lambda game, seat: YEAR * (seat == 2))
    for screen in (ann, stage):
        assert it.marks(screen) >= {"year", "fall", "death"} | (
            {"meeting"} if game == "ladder" else set()
        )
        assert [m["mark"] for m in it.moments[screen][-4:]] == [
            "collapse",
            "collapse",
            "chart",
            "graves",
        ]
        assert YEAR in it.words[screen]
        for life in it.game.state.ladder.values():
            screen.sees(life.name, "#board .lineup")
    assert it.taps["throw_die"] == 1
    ends_with_a_ceremony_once(it)


def test_a_person_as_landlord_has_one_screen(night):
    it = night("brofessionals", landlord=True, phones=({}, {}), ride_seconds=0)
    (landlord, bo), page = it.phones, it.phones[0].page
    it.begin()
    it.play_on("sensible", until=lambda game: not game.cues, writes=pitches)
    expect(page.get_by_text("yet to work")).to_have_count(5)
    for bro in it.game.state.bros.values():
        landlord.sees(f"Secret Goal: {bro.goal}", "#badges")
    landlord.is_accessible()
    it.move(0, "give_effort", {"player": 2, "amount": 1})
    it.move(0, "judge_goal", {"player": 1, "ruling": "achieved"})
    landlord.sees(f"Achieved: {it.game.state.bros[1].goal}", "#badges")
    it.move(0, "judge_goal", {"player": 2, "ruling": "exposed"})
    assert landlord.questions == ["Show this Secret Goal to everyone? It cannot be hidden again."]
    expect(bo.page.locator(".unknown")).to_have_count(10)
    it.move(0, "show_scores", {"player": "all", "to": "owner"})
    expect(bo.page.locator(".unknown")).to_have_count(8)
    landlord.sees("Each takes a card or more, and Bo has 3 cards and 3 Effort.", "#badges")
    for worker in range(1, 6):
        it.move(0, "call_work", {"worker": worker, "targets": 6 - worker})
        it.play_on("sensible", until=lambda game: not game.state.work)
    it.move(0, "call_wrath", {})
    it.move(0, "end_game", {})
    assert (it.taps["give_effort"], it.taps["call_work"], it.taps["judge_goal"]) == (1, 2, 2)
    ends_with_a_ceremony_once(it)


def test_a_person_as_landlord_runs_panic(night):
    it = night("brofessionals-panic", 3, landlord=True, phones=({},), panic_limit=1, join_seconds=0)
    it.begin()
    it.play_on("sensible", until=lambda game: not game.cues)
    it.move(0, "call_work", {})
    it.move(0, "excuse", {"player": 2})
    it.move(0, "turn_targets", {"count": 2})
    it.play_on("sensible", until=lambda game: not game.state.work)
    it.move(0, "call_work", {})
    it.move(0, "turn_targets", {"count": 1})
    it.play_on("sensible", until=lambda game: not game.state.work)
    it.move(0, "call_wrath", {})
    it.play_on("sensible")
    assert (it.taps["call_work"], it.taps["call_wrath"]) == (1, 1)
    ends_with_a_ceremony_once(it)


def test_the_picture_in_the_readme(night, browser, request):
    sharp = {"device_scale_factor": 2}
    it = night("brofessionals", 4, phones=(sharp, sharp), order="seats", ride_seconds=0)
    it.begin()
    it.play_on("sensible", until=lambda game: game.state.work, writes=pitches)
    target = it.game.work.unmatched[0].card
    it.move(2, "move_target", {"target": target, "by": 1})
    shots = []
    for screen in (*it.stages, *it.phones):
        screen.sees("Raccoon Valet", "h1")
        screen.sees("“They already wear the little gloves”", ".headline")
        expect(screen.page.locator('.ticker .mark[data-seat="2"]').first).to_be_visible()
        screen.sees("Cyrus spends 1 Effort", "#now")
        expect(screen.page.locator("[aria-disabled]")).to_have_count(0)
        shots.append(base64.b64encode(screen.page.screenshot(animations="disabled")).decode())
    if request.config.getoption("--rewrite"):
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        style = "body{display:flex;gap:20px;margin:0}"
        style += "img{height:620px;border:6px solid #222;border-radius:22px}"
        page = browser.new_page(viewport={"width": 1752, "height": 632})
        page.set_content(f"<!doctype html><style>{style}</style>{images}")
        page.screenshot(path=PICTURE, omit_background=True)
        page.close()
