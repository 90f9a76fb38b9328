"""A table that is played by post: since when it has waited for whom, and what that allows."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from tableside.engine import Event, Seat, referee
from tableside.engine.game import AnyGame
from tableside.engine.seats import Viewer
from tableside.table.record import ByPost, Record, Turn
from tableside.table.turns import whose_turn

if TYPE_CHECKING:
    from tableside.table.snapshot import Snapshot

DAY = 24 * 3600
HOST_GONE_DAYS = 7


def now() -> float:
    """By the calendar, since these waits outlast the server."""
    return time.time()


class Silence(Struct, frozen=True):
    """What has lasted too long."""

    overdue: Sequence[Viewer] = ()
    """The seats that can be skipped, and None if the game's countdown can be ended."""
    host_is_missed: bool = False
    """The others have a say in the host's lost seat."""
    host_is_gone: bool = False
    """They can take over."""


def silence(record: Record, post: ByPost, host_is_here: bool) -> Silence:
    moment, patience = now(), post.days * DAY
    turns = () if record.is_paused else post.turns
    overdue = dict.fromkeys(it.seat for it in turns if moment - it.since >= patience)
    unheard = 0 if host_is_here else moment - post.host_heard
    return Silence(list(overdue), unheard >= patience, unheard >= HOST_GONE_DAYS * DAY)


def deadlines(post: ByPost) -> dict[Seat, float]:
    """The earliest for each seat."""
    latest_first = sorted(post.turns, key=lambda it: -it.since)
    return {it.seat: it.since + post.days * DAY for it in latest_first if it.seat is not None}


def followed(
    before: "Snapshot", record: Record, game: AnyGame, events: list[Event], sender: object
) -> ByPost:
    """After a change that `sender` made, which left this record and game and had these events."""
    assert record.post
    moment, was = now(), before.record
    earlier = {(it.seat, it.to, it.key): it for it in record.post.turns}
    has_turned_a_page = any(it.kind == "chapter" and it.reaches(None) for it in events)
    turns = []
    for seat, to, key in _awaited(record, game):
        last = earlier.get((seat, to, key))
        has_moved = seat is not None and (
            game.moves_made.get(seat) != before.game.moves_made.get(seat)
        )
        is_own = seat is not None and seat == sender
        # In a game that declares no waits, only a chapter tells one from the next.
        if last is None or (has_moved and not is_own) or (has_turned_a_page and not to):
            turns.append(Turn(seat, to, key, moment, before.seq + 1, is_own))
        else:
            begins_again = has_moved or was.is_paused
            turns.append(structs.replace(last, since=moment) if begins_again else last)
    is_heard = sender == record.host or record.host_name != was.host_name
    return ByPost(record.post.days, tuple(turns), moment if is_heard else record.post.host_heard)


def without_countdown(post: ByPost | None) -> ByPost | None:
    """It has been ended, so any that follows is a new one, even if it has the same key."""
    turns = tuple(it for it in post.turns if it.seat is not None) if post else ()
    return post and structs.replace(post, turns=turns)


def _awaited(record: Record, game: AnyGame) -> list[tuple[Viewer, str, str]]:
    if game.status == "over":
        return [(None, "", "over")]
    waits, people = whose_turn(game, referee.sight(game, None).waits), record.people
    found: list[tuple[Viewer, str, str]] = [
        (seat, wait.to, "") for wait in waits for seat in wait.seats if seat in people
    ]
    countdown = game.countdown() if game.status == "playing" else None
    # Unless skipping those who are awaited will end it.
    if countdown and not (countdown.move and set(countdown.seats) <= set(game.awaited)):
        found.append((None, countdown.then, repr(countdown.key)))
    return found
