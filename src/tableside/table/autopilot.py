"""Moves the bots and runs the countdown. It works from the snapshot, so a restart resumes it."""

import logging
from collections.abc import Callable

from msgspec import structs

from tableside import loading
from tableside.engine import Chance, Seat
from tableside.engine.bots import bot_named, can_move, decide
from tableside.engine.game import AnyGame
from tableside.engine.traits import traits_of
from tableside.table.alarm import Alarm
from tableside.table.draft import Draft
from tableside.table.errors import NoSuchTable, Unavailable, running_a_game
from tableside.table.snapshot import Snapshot

log = logging.getLogger(__name__)

USUAL_PACE = 1.5
RETRY_SECONDS = 5
RETRY_A_LOOP_SECONDS = 60
"""Longer, since each try holds the table and slows the server."""


def could_move(game: AnyGame) -> list[Seat]:
    """Those of whom one must move, when nobody in particular is awaited."""
    if traits_of(game).open_ended:
        return []
    return [seat for seat in game.playing if can_move(game, seat)]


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


def _is_running(snapshot: Snapshot) -> bool:
    return snapshot.game.status == "playing" and not snapshot.record.is_paused


class Autopilot:
    """`change` holds the table, and stores the draft if it was given a move to log."""

    def __init__(
        self, change: Callable[[Callable[[Draft], None]], object], pace: float | None
    ) -> None:
        self._change, self._pace = change, pace
        self.bots = Alarm(lambda key: self._try(self.bots, key, self._move_a_bot))
        self.countdown = Alarm(lambda key: self._try(self.countdown, key, Draft.time_up))

    def plan(self, snapshot: Snapshot) -> None:
        """Called with the table held, after every change. With no pace, it plans nothing."""
        if (pace := self._pace) is None:
            return
        if _bots_awaited(snapshot):
            # Long enough to read what has just happened. A silent move needs almost no time.
            lines = sum(event.seq == snapshot.seq for event in snapshot.feed.story)
            # Keyed by the position, so that the pace holds when another server moves a bot first.
            position = snapshot.record.rewinds, sum(snapshot.game.moves_made.values())
            self.bots.set(position, pace * (0.25 + 0.5 * min(lines, 4)))
        else:
            self.bots.clear()
        if _is_running(snapshot) and (countdown := snapshot.countdown()):
            key = snapshot.record.rewinds, countdown._replace(seats=())
            self.countdown.set(key, countdown.seconds)
        else:
            self.countdown.clear()

    def move_now(self, snapshot: Snapshot) -> bool:
        """For a table with no pace. False if no bot has a move."""
        if moves := bool(_bots_awaited(snapshot)):
            self._change(self._move_a_bot)
        return moves

    def stop(self) -> None:
        self._pace = None
        self.bots.clear()
        self.countdown.clear()

    def _try(self, alarm: Alarm, key: object, move: Callable[[Draft], None]) -> None:
        def unless_overtaken(draft: Draft) -> None:
            if alarm.key == key:
                alarm.clear()
                move(draft)

        try:
            self._change(unless_overtaken)
        except NoSuchTable:
            return
        except Unavailable:
            alarm.set(key, RETRY_SECONDS / 5)
        except Exception as error:
            log.exception("The table could not make a move of its own. It will try again.")
            alarm.clear()
            alarm.set(
                key, RETRY_A_LOOP_SECONDS if isinstance(error, loading.Loop) else RETRY_SECONDS
            )

    def _move_a_bot(self, draft: Draft) -> None:
        game, chance = draft.before.game, Chance()
        if seats := _bots_awaited(draft.before):
            seat = chance.choose(seats)
            bot = bot_named(game, draft.record.players[seat].bot or "")
            move, args = structs.astuple(decide(game, seat, bot, chance))
            draft.play(seat, move, game.prompt(game.moves[move], seat), args)
            draft.record.last_move = None
            draft.log(move=move, seat=seat, args=args, bot=True)
