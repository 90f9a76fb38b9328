"""Lays a scene's widgets and badges out as fragments, with the viewer's moves on them."""

from itertools import repeat

from msgspec import structs

from tableside.engine import (
    Badge,
    Cards,
    Coins,
    Counters,
    Dials,
    Dossier,
    Figure,
    Ranking,
    StoryCard,
    Widget,
)
from tableside.web.page import fragments
from tableside.web.page.fragments import Fragment, Placed, around
from tableside.web.page.presses import Presses
from tableside.web.page.screen import Screen
from tableside.web.remembering import for_the_latest


def in_front(screen: Screen, presses: Presses | None) -> list[Fragment]:
    """The viewer's own badge goes over their hand."""
    front = screen.front
    own = [it for it in screen.view.scene.badges if it.seat == screen.room.seat]
    hand = len(front) - (bool(front) and getattr(front[-1], "look", "") == "fan")
    return [
        *widgets(screen, front[:hand], presses),
        *badges(screen, own, presses),
        *widgets(screen, front[hand:], presses),
    ]


def widgets(screen: Screen, each: list[Widget], presses: Presses | None) -> list[Fragment]:
    found: list[Fragment] = []
    for it in each:
        if isinstance(it, Counters):
            found += _scoreboard(it)
        elif isinstance(it, Cards):
            found.append(_dealt(screen, it, presses))
        elif isinstance(it, Ranking):
            found += _ranking(screen, it, presses)
        elif isinstance(it, (Dossier, Coins)):
            found.append(_with_taps(screen, it, presses))
        elif isinstance(it, StoryCard):
            touched = presses.of(it.taps) if presses else []
            found.append(fragments.FaceUp(structs.replace(it, taps=[]), touched))
        elif isinstance(it, Dials):
            found.append(
                fragments.Dialled(it, [presses.of(d.taps) if presses else [] for d in it.dials])
            )
        else:
            found.append(Placed(it))
    return found


def badges(screen: Screen, each: list[Badge], presses: Presses | None) -> list[Fragment]:
    found: list[Fragment] = []
    for it in each:
        tray, quick = (presses.of(it.taps), presses.of(it.quick)) if presses else ([], [])
        face = Badge(it.seat, it.name, it.figures, it.doing, it.mark)
        found.append(fragments.BadgeFace(face, it.seat in screen.spot.away, bool(tray)))
        if tray:
            found += around(fragments.Tray(it.name), *map(fragments.InTray, tray))
        found.append(fragments.BadgeRest(it.fact, quick))
    return found


def on_stage(screen: Screen) -> tuple[list[Badge], list[Widget]]:
    """Every player is in view. Beside cards, the scoreboard becomes their badges."""
    room, view, scene = screen.room, screen.view, screen.view.scene
    scores = next((it for it in scene.widgets if isinstance(it, Counters)), None)
    if scene.badges:
        return scene.badges, scene.widgets
    if scores and any(isinstance(it, Cards) for it in scene.front or ()):
        found = [
            Badge(
                row.seat,
                row.name,
                list(map(Figure, scores.columns, row.numbers)),
                row.note,
                row.mark,
            )
            for row in scores.rows
            if row.seat is not None
        ]
        if len(found) == len(scores.rows):
            return found, [it for it in scene.widgets if it is not scores]
    shown = (*scene.widgets, *(scene.front or ()))
    if room.status != "lobby" and any(isinstance(it, (Ranking, Counters)) for it in shown):
        return [], scene.widgets
    present = room.players.items() if room.status != "over" else ()
    return [
        Badge(seat, name, [], "bot" * (seat in room.bots), "awaited" * (seat in view.awaited))
        for seat, name in present
    ], scene.widgets


@for_the_latest
def _scoreboard(it: Counters) -> list[Fragment]:
    rows = map(fragments.Score, it.rows, repeat(it.columns))
    return around(fragments.Scoreboard(it.title, it.columns), *rows)


def _dealt(screen: Screen, it: Cards, presses: Presses | None) -> Fragment:
    codes = {card.code for card in it.cards}
    answers = {k: v for k, v in screen.card_taps.items() if k in codes} if screen.forms else {}
    touched = {code: presses.of(taps) for code, taps in it.taps.items()} if presses else {}
    return fragments.Dealt(structs.replace(it, taps={}), touched, answers)


def _ranking(screen: Screen, it: Ranking, presses: Presses | None) -> list[Fragment]:
    room, rungs = screen.room, []
    for place in it.places:
        throws = presses.of([place.tap]) if presses and place.tap and place.roll else []
        player = "" if place.seat is None else room.players.get(place.seat, "")
        is_mine = place.seat == room.seat is not None
        rungs.append(fragments.Occupied(place, player, is_mine, next(iter(throws), None)))
    return around(fragments.Rails(it.title), *rungs)


def _with_taps(screen: Screen, it: Dossier | Coins, presses: Presses | None) -> Fragment:
    room = screen.room
    forms = {tap.move: form for tap in it.taps if (form := screen.offer(tap.move))}
    barred = presses.of(tap for tap in it.taps if tap.move not in forms) if presses else []
    ledger = f"{room.code}/ledger" if screen.spot.is_a_phone else ""
    return Placed(it, forms, barred, room.paused, ledger)
