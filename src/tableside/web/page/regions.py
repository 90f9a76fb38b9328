"""Lays a screen out as fragments, region by region.

A region with a dot in its name is the rest of the one before. It has what many viewers share.
"""

from collections.abc import Sequence
from itertools import repeat

from msgspec import structs

from tableside.engine import Cards, Coins, Counters, Dossier, Ranking, Wait, Widget, listed
from tableside.web.page import fragments
from tableside.web.page.controls import as_form
from tableside.web.page.fragments import Fragment, Placed, Prompt, around
from tableside.web.page.screen import Screen
from tableside.web.page.scroll import in_chapters
from tableside.web.page.spot import Spot
from tableside.web.remembering import for_the_latest

Regions = dict[str, Sequence[Fragment]]


def of_the_spot(spot: Spot) -> Regions:
    """Those that no move of play changes."""
    if not spot.is_a_phone:
        return {"join": [fragments.Join(spot)]}
    return {"bar": [fragments.TopBar(spot)], "here": [fragments.Here(spot)]}


def of_play(screen: Screen, typed_name: str = "") -> Regions:
    spot, room = screen.spot, screen.room
    regions: Regions = {
        "now": (_alerts(screen),),
        "now.headline": (_headline(screen),),
        "now.lately": _lately(screen),
        "now.end": _beside_cards(screen) if screen.has_front else (),
        "front": _widgets(screen, screen.front) if screen.has_front else (),
        "board": _widgets(screen, screen.view.scene.widgets),
        "feed": _feed(screen),
    }
    if spot.is_a_phone:
        is_prompted = room.traits.open_ended and bool(screen.prompts)
        has_story = bool(screen.scroll.chapters)
        regions["welcome"] = (fragments.Welcome(spot, is_prompted, typed_name),)
        regions["you"] = _you(screen)
        regions["house"] = (
            (fragments.House(spot, screen.game_tools),) if room.status == "lobby" else ()
        )
        regions["feed.end"] = (fragments.Colophon(room.code, room.traits.story_noun),) * has_story
        regions["dock"] = (_dock(screen),)
    return regions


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


def _alerts(screen: Screen) -> Fragment:
    spot, room = screen.spot, screen.room
    if not (away := room.host_away):
        return fragments.Alerts(spot, screen.next_up, False, False)
    absent = [seat for seat in screen.view.awaited if spot.is_away(seat)]
    # Not for every phone that falls asleep, but when it holds the table up.
    is_held_up = (room.status == "lobby" or bool(absent)) and not room.paused
    # A GM who owns the table can take hosting back at any time.
    is_ours = room.host in (room.seat, *spot.held) or room.owner == room.seat is not None
    misses_the_host = not is_ours and (not away.take_over or is_held_up)
    a_bot_would_help = room.status == "playing" and any(seat != room.owner for seat in absent)
    return fragments.Alerts(spot, screen.next_up, misses_the_host, a_bot_would_help)


def _headline(screen: Screen) -> Fragment:
    view, room, scene = screen.view, screen.room, screen.view.scene
    if not view.waits and room.status == "lobby":
        return fragments.Headline(scene.title, [], screen.spot)
    lines = [(_waiting(screen.spot, wait), room.seat in wait.seats) for wait in view.waits]
    if not lines or (room.traits.has_sheets and scene.note):
        lines.insert(0, (scene.note, False))
    return fragments.Headline(scene.title, lines, None)


def _waiting(spot: Spot, wait: Wait) -> str:
    players, me = spot.room.players, spot.room.seat
    names = ["you"] if me in wait.seats else []
    for seat in wait.seats:
        if seat != me:
            names.append(f"{players[seat]} (away)" if spot.is_away(seat) else players[seat])
    return f"Waiting for {names[0] if len(names) == 1 else listed(names)} {wait.to}."


def _lately(screen: Screen) -> Sequence[Fragment]:
    room = screen.room
    if screen.has_front:
        is_short = room.traits.has_sheets or room.is_plain
        return screen.scroll.headlines(beside_cards=True, is_short=is_short)
    lines = screen.scroll.headlines(beside_cards=False)
    return lines if room.status == "playing" or (room.status == "over" and len(lines) < 3) else ()


def _beside_cards(screen: Screen) -> list[Fragment]:
    view, traits, countdown = screen.view, screen.room.traits, screen.view.countdown
    # A shared phone's seats are spared.
    if countdown and not (countdown.move and screen.next_up):
        left = round(view.seconds_left, 1)
        timer = fragments.Timer(traits.has_sheets, countdown.then, countdown.seconds, left)
    else:
        timer = fragments.Timer(traits.has_sheets or screen.room.is_plain)
    widget = screen.scroll.spotlight(with_scores=traits.has_ledger)
    return [timer, fragments.Spotlight(widget)] if widget else [timer]


def _widgets(screen: Screen, widgets: list[Widget]) -> list[Fragment]:
    found: list[Fragment] = []
    for it in widgets:
        if isinstance(it, Counters):
            found += _scoreboard(it)
        else:
            found.append(_placed(screen, it))
    return found


@for_the_latest
def _scoreboard(it: Counters) -> list[Fragment]:
    rows = map(fragments.Score, it.rows, repeat(it.columns))
    return around(fragments.Scoreboard(it.title, it.columns), *rows)


def _placed(screen: Screen, widget: Widget) -> Placed:
    room = screen.room
    if isinstance(widget, Cards) and screen.forms:
        codes, taps = {card.code for card in widget.cards}, screen.card_taps
        return Placed(widget, {code: tap for code, tap in taps.items() if code in codes})
    if isinstance(widget, (Dossier, Coins)):
        forms = {tap.move: form for tap in widget.taps if (form := screen.offer(tap.move))}
        ledger = f"{room.code}/ledger" if screen.spot.is_a_phone else ""
        return Placed(widget, forms=forms, paused=room.paused, ledger=ledger)
    if isinstance(widget, Ranking):
        return Placed(widget, viewer=room.seat, players=room.players)
    return Placed(widget)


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
    found += later
    for offer in screen.view.take_back:
        found.append(fragments.Button(as_form(offer), "quiet"))
    if screen.room.status == "over" and (again := screen.spot.offer("play_again")):
        found.append(fragments.Button(again, "wide", "Play again with this group"))
    return found


def _prompts(screen: Screen) -> list[Prompt]:
    room, likeliest = screen.room, screen.likeliest
    skip = None if likeliest and likeliest.move == "skip" else screen.offer("skip")
    return [
        structs.replace(it, is_open=True, paused=room.paused, skip=skip)
        if it.tell
        else structs.replace(it, is_open=room.status == "over" and it is screen.prompts[-1])
        for it in screen.prompts
    ]


def _dock(screen: Screen) -> Fragment:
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
    )
