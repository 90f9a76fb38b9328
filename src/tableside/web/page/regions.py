"""Lays a screen out as fragments, region by region.

A region with a dot in its name is the rest of the one before. It has what many viewers share.
"""

from collections.abc import Sequence

from msgspec import structs

from tableside.web.page import by_post, desk, fragments, now, things, yours
from tableside.web.page.controls import as_form
from tableside.web.page.fragments import Fragment, around
from tableside.web.page.screen import Screen
from tableside.web.page.scroll import in_chapters
from tableside.web.page.spot import Spot

Regions = dict[str, Sequence[Fragment]]


_UNDRESSED: Regions = dict.fromkeys(
    ("badges", "portrait", "tips", "aside", "desk", "dock.taps", "routes"), ()
)


def of_the_spot(spot: Spot) -> Regions:
    """Those that no move of play changes."""
    if not spot.is_a_phone:
        return {"join": [fragments.Join(spot)]}
    return {"bar": [fragments.TopBar(spot)], "here": [fragments.Here(spot)]}


def of_play(screen: Screen, typed_name: str = "") -> Regions:
    regions = _of_play(screen, typed_name)
    if screen.room.post_days and screen.prompts and screen.spot.is_a_phone:
        by_post.for_writing(screen, regions)
    return regions


def _of_play(screen: Screen, typed_name: str) -> Regions:
    spot, room, scene = screen.spot, screen.room, screen.view.scene
    presses = screen.presses() if screen.view.terms else None
    regions: Regions = {
        "now": now.alerts(screen),
        "now.headline": now.headline(screen),
        "now.lately": now.lately(screen),
        "now.end": now.under_the_headline(screen),
        "front": things.in_front(screen, presses) if screen.has_front else (),
    }
    if not spot.is_a_phone:
        badges, widgets = things.on_stage(screen)
        regions["badges"] = things.badges(screen, badges, None)
        regions["board"] = things.widgets(screen, widgets, None)
        regions["portrait"] = [fragments.Looming(scene.portrait)] if scene.portrait else ()
        return regions
    is_prompted = room.traits.open_ended and bool(screen.prompts)
    has_story = bool(screen.scroll.chapters)
    taps = presses.of(scene.taps) if presses and not spot.is_cover else []
    regions["board"] = things.widgets(screen, scene.widgets, presses)
    regions["welcome"] = (fragments.Welcome(spot, is_prompted, typed_name),)
    regions["you"] = yours.moves(screen)
    regions["house"] = (fragments.House(spot, screen.game_tools),) if room.status == "lobby" else ()
    regions["feed"] = _feed(screen)
    regions["feed.end"] = (fragments.Colophon(room.code, room.traits.story_noun),) * has_story
    dock = yours.dock(screen, bool(taps))
    regions["dock"] = (dock,)
    if not (presses or scene.badges or scene.portrait or scene.tips or scene.aside or scene.desk):
        return regions | _UNDRESSED
    is_likely = taps and dock.pass_to is None and room.game.moves[taps[-1].tap.move].likely
    likeliest = taps[-1] if is_likely else None
    others = [it for it in scene.badges if it.seat != room.seat or not screen.has_front]
    return regions | {
        "badges": things.badges(screen, others, presses),
        "portrait": [fragments.Looming(scene.portrait)] if scene.portrait else (),
        "tips": [fragments.Tips(scene.tips)] if scene.tips else (),
        "aside": things.widgets(screen, scene.aside, None),
        "desk": desk.laid_out(screen, presses) if scene.desk else (),
        "dock.taps": [fragments.Thumbed(it, "primary" * (it is likeliest)) for it in taps],
        "routes": [fragments.Routes(presses.routes)] if presses else (),
    }


def of_talk(screen: Screen) -> Regions:
    said = [fragments.Said(event, screen.room.code) for event in reversed(screen.view.talk)]
    return {"talk": around(fragments.Talk(screen.spot, not said), *said)}


def of_the_menu(screen: Screen, *, is_open: bool) -> Regions:
    spot, view = screen.spot, screen.view
    rewind: list[Fragment] = [fragments.Rewind(None)] * (spot.hosting and view.status != "lobby")
    if is_open:
        rewind = [fragments.Rewind(as_form(it)) for it in view.rewind()]
    return {
        "menu": [fragments.Menu(spot, view.awaited, screen.game_tools, screen.stand_ins)],
        "rewind": rewind,
    }


def _feed(screen: Screen) -> Sequence[Fragment]:
    scroll, seat = screen.scroll, screen.room.seat
    if seat not in scroll.cued:
        return scroll.fragments
    prompted = {prompt.moment for prompt in screen.prompts}

    def with_editor(it: fragments.FeedPassage) -> fragments.FeedPassage:
        edits = it.moment.cues and it.moment.id not in prompted and it.moment.cue_for(seat)
        return structs.replace(it, editor=seat) if edits else it

    return in_chapters([list(map(with_editor, chapter)) for chapter in scroll.chapters])
