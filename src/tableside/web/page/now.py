"""The top of a screen: what is amiss, how the game stands, and whom it waits for."""

from collections.abc import Container, Sequence

from tableside.engine import Seat, Wait, listed
from tableside.web.page import fragments
from tableside.web.page.fragments import Fragment
from tableside.web.page.screen import Screen
from tableside.web.page.scroll import HEADLINES, HEADLINES_BESIDE_SHEETS
from tableside.web.page.spot import Spot


def alerts(screen: Screen) -> Sequence[Fragment]:
    spot, room = screen.spot, screen.room
    if not (away := room.host_away):
        found = fragments.Alerts(spot, screen.next_up, False, False)
        return (found, *_way_on(screen)) if spot.away and spot.hosting else (found,)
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


def headline(screen: Screen) -> Sequence[Fragment]:
    view, room, scene = screen.view, screen.room, screen.view.scene
    waits = view.waits if room.status != "lobby" else _for_people(view.waits, room.bots)
    if not waits and room.status == "lobby":
        return (fragments.Headline(scene.title, [], screen.spot),)
    if scene.line:
        lines = [(scene.line, screen.is_awaited)]
    else:
        lines = [(_waiting(screen.spot, wait), room.seat in wait.seats) for wait in waits]
    if not lines or (room.traits.has_sheets and scene.note):
        lines.insert(0, (scene.note, False))
    top = fragments.Headline(scene.title, lines, None, scene.kicker, scene.mood, scene.quote)
    if (floor := view.floor) and floor.cue.seat != room.seat:
        cue, name = floor.cue, room.names[floor.cue.seat]
        voice = "" if cue.voice in (name, scene.title) else cue.voice
        moment = floor.moment if screen.spot.can_pass_over(cue) else None
        return top, fragments.Floor(name, cue.seat, voice, cue.text, moment)
    return (top,)


def _for_people(waits: list[Wait], bots: Container[Seat]) -> list[Wait]:
    """No bot moves in a lobby."""
    each = ((it, [seat for seat in it.seats if seat not in bots]) for it in waits)
    return [Wait(seats, it.to, it.move) for it, seats in each if seats]


def _waiting(spot: Spot, wait: Wait) -> str:
    players, me = spot.room.players, spot.room.seat
    names = ["you"] if me in wait.seats else []
    for seat in wait.seats:
        if seat != me:
            names.append(f"{players[seat]} (away)" if spot.is_away(seat) else players[seat])
    return f"Waiting for {names[0] if len(names) == 1 else listed(names)} {wait.to}."


def lately(screen: Screen) -> Sequence[Fragment]:
    room = screen.room
    most = (
        HEADLINES_BESIDE_SHEETS if room.traits.has_sheets and screen.spot.is_a_phone else HEADLINES
    )
    if screen.view.scene.desk or (screen.view.scene.line and not screen.view.scene.front):
        return ()
    if room.status == "playing" or (screen.has_front and room.traits.has_sheets):
        return screen.scroll.headlines(most, beside_cards=screen.has_front)
    return ()


def under_the_headline(screen: Screen) -> Sequence[Fragment]:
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
