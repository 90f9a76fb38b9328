"""Lays a screen out as fragments, region by region.

A region with a dot in its name is the rest of the one before. It has what many viewers share.
"""

from collections.abc import Sequence

from msgspec import structs

from tableside.engine import Tap, Wait, listed
from tableside.web.page import fragments, things
from tableside.web.page.controls import as_form
from tableside.web.page.fragments import Fragment, Prompt, around
from tableside.web.page.presses import Press
from tableside.web.page.screen import Screen
from tableside.web.page.scroll import HEADLINES, HEADLINES_BESIDE_SHEETS, in_chapters
from tableside.web.page.spot import Spot

Regions = dict[str, Sequence[Fragment]]


_UNDRESSED: Regions = dict.fromkeys(
    ("badges", "portrait", "tips", "aside", "dock.taps", "routes"), ()
)


def of_the_spot(spot: Spot) -> Regions:
    """Those that no move of play changes."""
    if not spot.is_a_phone:
        return {"join": [fragments.Join(spot)]}
    return {"bar": [fragments.TopBar(spot)], "here": [fragments.Here(spot)]}


def of_play(screen: Screen, typed_name: str = "") -> Regions:
    spot, room, scene = screen.spot, screen.room, screen.view.scene
    presses = screen.presses() if screen.view.terms else None
    regions: Regions = {
        "now": _alerts(screen),
        "now.headline": _headline(screen),
        "now.lately": _lately(screen),
        "now.end": _under_the_headline(screen),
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
    regions["you"] = _you(screen)
    regions["house"] = (fragments.House(spot, screen.game_tools),) if room.status == "lobby" else ()
    regions["feed"] = _feed(screen)
    regions["feed.end"] = (fragments.Colophon(room.code, room.traits.story_noun),) * has_story
    dock = _dock(screen, bool(taps))
    regions["dock"] = (dock,)
    if not (presses or scene.badges or scene.portrait or scene.tips or scene.aside):
        return regions | _UNDRESSED
    is_likely = taps and dock.pass_to is None and room.game.moves[taps[-1].tap.move].likely
    likeliest = taps[-1] if is_likely else None
    others = [it for it in scene.badges if it.seat != room.seat or not screen.has_front]
    return regions | {
        "badges": things.badges(screen, others, presses),
        "portrait": [fragments.Looming(scene.portrait)] if scene.portrait else (),
        "tips": [fragments.Tips(scene.tips)] if scene.tips else (),
        "aside": things.widgets(screen, scene.aside, None),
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


def _alerts(screen: Screen) -> Sequence[Fragment]:
    spot, room = screen.spot, screen.room
    if not (away := room.host_away):
        alerts = fragments.Alerts(spot, screen.next_up, False, False)
        return (alerts, *_way_on(screen)) if spot.away and spot.hosting else (alerts,)
    absent = [seat for seat in screen.view.awaited if spot.is_away(seat)]
    # Not for every phone that falls asleep, but when it holds the table up.
    is_held_up = (room.status == "lobby" or bool(absent)) and not room.paused
    # A GM who owns the table can take hosting back at any time.
    is_ours = room.host in (room.seat, *spot.held) or room.owner == room.seat is not None
    misses_the_host = not is_ours and (not away.take_over or is_held_up)
    a_bot_would_help = room.status == "playing" and any(seat != room.owner for seat in absent)
    return (fragments.Alerts(spot, screen.next_up, misses_the_host, a_bot_would_help),)


def _way_on(screen: Screen) -> list[Fragment]:
    """Not where a countdown will see to it, nor in a campaign, whose players come and go."""
    spot, room, view = screen.spot, screen.room, screen.view
    absent = [seat for seat in spot.away if seat in view.awaited]
    if (
        not absent
        or room.status != "playing"
        or room.paused
        or room.traits.open_ended
        or view.countdown
    ):
        return []
    stand_in = next((it for it in screen.stand_ins if it.for_seat == absent[0]), None)
    return [fragments.WayOn(spot, absent[0], stand_in)]


def _headline(screen: Screen) -> Sequence[Fragment]:
    view, room, scene = screen.view, screen.room, screen.view.scene
    if not view.waits and room.status == "lobby":
        return (fragments.Headline(scene.title, [], screen.spot),)
    if scene.line:
        lines = [(scene.line, screen.is_awaited)]
    else:
        lines = [(_waiting(screen.spot, wait), room.seat in wait.seats) for wait in view.waits]
    if not lines or (room.traits.has_sheets and scene.note):
        lines.insert(0, (scene.note, False))
    headline = fragments.Headline(scene.title, lines, None, scene.kicker, scene.mood)
    if (floor := view.floor) and floor.cue.seat != room.seat:
        cue, name = floor.cue, room.names[floor.cue.seat]
        return headline, fragments.Floor(
            name, cue.seat, "" if cue.voice in (name, scene.title) else cue.voice, cue.text
        )
    return (headline,)


def _waiting(spot: Spot, wait: Wait) -> str:
    players, me = spot.room.players, spot.room.seat
    names = ["you"] if me in wait.seats else []
    for seat in wait.seats:
        if seat != me:
            names.append(f"{players[seat]} (away)" if spot.is_away(seat) else players[seat])
    return f"Waiting for {names[0] if len(names) == 1 else listed(names)} {wait.to}."


def _lately(screen: Screen) -> Sequence[Fragment]:
    room = screen.room
    most = (
        HEADLINES_BESIDE_SHEETS if room.traits.has_sheets and screen.spot.is_a_phone else HEADLINES
    )
    if screen.view.scene.line and not screen.has_front:
        return ()
    if room.status == "playing" or (screen.has_front and room.traits.has_sheets):
        return screen.scroll.headlines(most, beside_cards=screen.has_front)
    return ()


def _under_the_headline(screen: Screen) -> Sequence[Fragment]:
    view, countdown = screen.view, screen.view.countdown
    found: list[Fragment] = []
    # A shared phone's seats are spared.
    if countdown and not (countdown.move and screen.next_up):
        found.append(
            fragments.Timer(countdown.then, countdown.seconds, round(view.seconds_left, 1))
        )
    if screen.has_front and (
        widget := screen.scroll.spotlight(with_scores=screen.room.traits.has_ledger)
    ):
        found.append(fragments.Spotlight(widget))
    return found


def _feed(screen: Screen) -> Sequence[Fragment]:
    scroll, seat = screen.scroll, screen.room.seat
    if seat not in scroll.cued:
        return scroll.fragments
    prompted = {prompt.moment for prompt in screen.prompts}

    def with_editor(it: fragments.FeedPassage) -> fragments.FeedPassage:
        edits = it.moment.cues and it.moment.id not in prompted and it.moment.cue_for(seat)
        return structs.replace(it, editor=seat) if edits else it

    return in_chapters([list(map(with_editor, chapter)) for chapter in scroll.chapters])


def _you(screen: Screen) -> list[Fragment]:
    paused, prompts = screen.room.paused, screen.prompts and _prompts(screen)
    # With cards on the table, the moves stay next to them, and a telling that can wait comes after.
    later: list[Fragment] = []
    found: list[Fragment] = []
    for prompt in prompts:
        (later if screen.has_front and not prompt.tell else found).append(prompt)
    for form in screen.forms:
        found.append(fragments.Offered(form, screen.is_unfolded(form), paused))
    if groups := screen.groups:
        drawers: list[Fragment] = []
        for group, forms in groups.items():
            tucked = (fragments.Tucked(form, len(forms) > 1, paused) for form in forms)
            drawers += around(fragments.Drawer(group), *tucked)
        found += around(fragments.Drawers(), *drawers)
    for label, why in screen.view.too_dear:
        found.append(fragments.Thumbed(Press(Tap(label, ""), why_not=why), ""))
    found += later
    for offer in screen.view.take_back:
        found.append(fragments.Button(as_form(offer), "quiet"))
    return found


def _prompts(screen: Screen) -> list[Prompt]:
    room, likeliest = screen.room, screen.likeliest
    is_in_the_dock = "skip" in screen.view.terms or (likeliest and likeliest.move == "skip")
    skip = None if is_in_the_dock else screen.offer("skip")
    return [
        structs.replace(it, is_open=True, paused=room.paused, skip=skip)
        if it.tell
        else structs.replace(it, is_open=room.status == "over" and it is screen.prompts[-1])
        for it in screen.prompts
    ]


def _dock(screen: Screen, has_taps: bool) -> fragments.Dock:
    view, room = screen.view, screen.room
    is_idle = room.status == "lobby" and room.seat not in view.awaited
    first = screen.forms[0] if screen.forms and not is_idle else None
    return fragments.Dock(
        screen.spot,
        view.cue.moment if view.cue and not room.paused else None,
        screen.next_up[0] if screen.next_up and not screen.is_awaited else None,
        screen.likeliest,
        screen.has_front,
        screen.has_front and screen.must_act_above,
        (first.move, first.label) if first else None,
        bool(view.awaited),
        has_taps,
        bool(view.cue and view.cue.cue.ideas),
    )
