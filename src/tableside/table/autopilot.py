"""Moves the bots and runs the countdown. It works from the snapshot, so a restart resumes it."""

import logging
import time
from collections.abc import Callable
from functools import partial
from weakref import WeakMethod

from tableside import loading
from tableside.bots import Search, bot_named, elsewhere
from tableside.engine import Bot, Chance, Choice, Seat
from tableside.engine.bots import decide
from tableside.table.alarm import Alarm
from tableside.table.draft import Draft
from tableside.table.errors import NoSuchTable, Unavailable, running_a_game
from tableside.table.snapshot import Snapshot
from tableside.table.turns import could_move

Change = Callable[[Draft], None]
Prepare = Callable[[], Change]
"""Is called before the table is held."""
log = logging.getLogger(__name__)

USUAL_PACE = 1.5
LONGEST_SHOW = 40
"""In seconds. Nobody is kept waiting longer for what is on the screens, such as a long telling."""
RETRY_SECONDS = 5
RETRY_A_LOOP_SECONDS = 60
"""Longer, since each try holds the table and slows the server."""


def _bots_awaited(snapshot: Snapshot) -> list[Seat]:
    if not (snapshot.has_bots and _is_running(snapshot)):
        return []
    game, players = snapshot.game, snapshot.record.players
    with running_a_game():
        if game.awaited:
            return [seat for seat in game.awaited if players[seat].bot]
        # Nobody in particular is awaited. People go first, but the game must not stall without one.
        able = could_move(game)
    return able if all(players[seat].bot for seat in able) else []


def _bot_in(snapshot: Snapshot, seat: Seat) -> Bot:
    return bot_named(type(snapshot.game), snapshot.record.players[seat].bot or "")


def _any_thinks(snapshot: Snapshot, seats: list[Seat]) -> bool:
    return any(isinstance(_bot_in(snapshot, seat), Search) for seat in seats)


def _move_a_bot(draft: Draft) -> None:
    if seats := _bots_awaited(draft.before):
        _thought_out(draft.before, seats)(draft)


def _thought_out(snapshot: Snapshot, seats: list[Seat]) -> Change:
    """One of these bots' moves. A search bot's takes seconds, so hold no lock for it."""
    seat = Chance().choose(seats)
    if isinstance(bot := _bot_in(snapshot, seat), Search):
        return partial(_play, seat, elsewhere.choice_of(bot, snapshot.game, seat))
    with running_a_game():
        return partial(_play, seat, decide(snapshot.game, seat, bot, Chance()))


def _play(seat: Seat, choice: Choice, draft: Draft) -> None:
    game = draft.before.game
    draft.play(seat, choice.move, game.prompt(game.moves[choice.move], seat), choice.args)
    draft.record.last_move = None
    draft.log(move=choice.move, seat=seat, args=choice.args, bot=True)


def _is_running(snapshot: Snapshot) -> bool:
    return snapshot.game.status == "playing" and not snapshot.record.is_paused


class Autopilot:
    """`change` holds the table, and stores the draft if it was given a move to log."""

    def __init__(self, change: Callable[[Change], object], pace: float | None) -> None:
        # Weak, so that a table that closes is freed without a search for cycles.
        self._change, self._pace = WeakMethod(change), pace
        self.bots, self.countdown = Alarm(), Alarm()
        self._shown_seq, self._show_ends = 0, 0.0

    def plan(self, snapshot: Snapshot) -> None:
        """Called with the table held, after every change. With no pace, it plans nothing."""
        if (pace := self._pace) is None:
            return
        showing = self._seconds_of_show(snapshot)
        if seats := _bots_awaited(snapshot):
            # Long enough to read what has just happened. A silent move needs almost no time.
            lines = sum(event.seq == snapshot.seq for event in snapshot.feed.story)
            wait = 0.5 + showing / USUAL_PACE if showing else 0.25 + 0.5 * min(lines, 4)
            # Keyed by the position, so that the pace holds when another server moves a bot first.
            position = snapshot.record.rewinds, sum(snapshot.game.moves_made.values())
            if _any_thinks(snapshot, seats):
                self._think(snapshot, seats, pace * wait)
            else:
                self._set(self.bots, position, pace * wait, lambda: _move_a_bot)
        else:
            self.bots.clear()
        if _is_running(snapshot) and (countdown := snapshot.countdown()):
            key = snapshot.record.rewinds, countdown._replace(seats=())
            self._set(self.countdown, key, showing + countdown.seconds, lambda: Draft.time_up)
        else:
            self.countdown.clear()

    def _think(self, snapshot: Snapshot, seats: list[Seat], wait: float) -> None:
        """It thinks during the wait. Any change to what it was shown overtakes its answer."""
        record, due = snapshot.record, time.monotonic() + wait
        key = (
            record.rewinds,
            bytes(record.position),
            record.options,
            [p.bot for p in record.players],
        )

        def prepare() -> Change:
            move = _thought_out(snapshot, seats)
            time.sleep(max(0, due - time.monotonic()))
            return move

        self._set(self.bots, key, 0, prepare)

    def _seconds_of_show(self, snapshot: Snapshot) -> float:
        """Until the screens have played the moments and the words of the moves so far."""
        now, seconds = time.monotonic(), 0
        for event in reversed(snapshot.feed.story):
            if event.seq != snapshot.seq or event.seq == self._shown_seq:
                break
            seconds += event.seconds
        self._shown_seq = snapshot.seq
        if seconds:
            # Where bots are hurried, screens drop the moments that they have fallen behind on.
            behind = max(0, self._show_ends - now) * min(1, (self._pace or 0) / USUAL_PACE)
            self._show_ends = now + min(behind + seconds, LONGEST_SHOW)
        return max(0, self._show_ends - now)

    def move_now(self, snapshot: Snapshot) -> bool:
        """For a table with no pace. False if no bot has a move."""
        if seats := _bots_awaited(snapshot):
            self._make(
                _thought_out(snapshot, seats) if _any_thinks(snapshot, seats) else _move_a_bot
            )
        return bool(seats)

    def stop(self) -> None:
        self._pace = None
        self.bots.clear()
        self.countdown.clear()

    def _make(self, move: Change) -> None:
        if change := self._change():
            change(move)

    def _set(self, alarm: Alarm, key: object, seconds: float, prepare: Prepare) -> None:
        alarm.set(key, seconds, partial(self._try, alarm, key, prepare))

    def _try(self, alarm: Alarm, key: object, prepare: Prepare) -> None:
        def unless_overtaken(move: Change, draft: Draft) -> None:
            if alarm.key == key:
                alarm.clear()
                move(draft)

        try:
            self._make(partial(unless_overtaken, prepare()))
        except NoSuchTable:
            return
        except Unavailable:
            self._set(alarm, key, RETRY_SECONDS / 5, prepare)
        except Exception as error:
            log.exception("The table could not make a move of its own. It will try again.")
            if alarm.key not in (key, None):
                return
            alarm.clear()
            wait = RETRY_A_LOOP_SECONDS if isinstance(error, loading.Loop) else RETRY_SECONDS
            self._set(alarm, key, wait, prepare)
