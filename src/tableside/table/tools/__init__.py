"""The moves that every table has, whatever its game. They are declared just as a game's are."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from tableside.engine import Seat
from tableside.engine.mover import Mover, Offer
from tableside.engine.moves import Move
from tableside.table.draft import Draft
from tableside.table.presence import Attendance
from tableside.table.record import Record
from tableside.table.snapshot import Snapshot
from tableside.table.tools import (
    bots,
    by_post,
    door,
    hosting,
    lost_seats,
    pausing,
    prompts,
    random_tables,
    rolling,
    starting,
    talking,
    tellings,
    undo,
)

UNNAMED = ("pause", "resume", "pass-prompt")
"""Nobody is told who made these."""
UNLOGGED = ("set-webhook",)
"""Their arguments are kept out of the log."""
UNDOING = ("take_back", "rewind")
"""While the host is here and no seat is claimed, the others depend only on a snapshot's setting."""

DASHED = (
    "applaud_telling", "by_post", "skip_silent", "end_countdown", "set_webhook", "forget_webhook",
    "pass_prompt",
)  # fmt: skip
"""They go by names with dashes, which cannot be those of a released game's own moves."""

OpenTable = Callable[[Record, str], str]
"""Stores a new table, with the random tables of the one named, and gives its code."""


class Tools(
    Mover,
    parts=[
        bots,
        rolling,
        random_tables,
        lost_seats,
        door,
        hosting,
        by_post,
        starting,
        talking,
        pausing,
        tellings,
        prompts,
        undo,
    ],
):
    """Guards and fields read the snapshot. A move writes to the draft."""

    draft: Draft
    open_table: OpenTable

    def __init__(self, snapshot: Snapshot, attendance: Attendance) -> None:
        self.snapshot, self.attendance = snapshot, attendance
        self.record, self.game, self.saves = snapshot.record, snapshot.game, snapshot.saves
        self.names = snapshot.game.players
        self.status = snapshot.game.status

    def use(
        self,
        seat: Seat,
        name: str,
        prompt: str,
        args: Mapping[str, object],
        draft: Draft,
        open_table: OpenTable,
    ) -> None:
        """Check a move, then make it."""
        checked = self.check(seat, name, prompt, args, hosting=self._acts_as_host(seat, name))
        self.draft, self.open_table = draft, open_table
        self.moves[name].make(self, seat, checked)

    def offered_to(self, seat: Seat, names: Iterable[str]) -> list[Offer]:
        moves = (self.moves[name] for name in names)
        mine = (move for move in moves if not move.host or self._acts_as_host(seat, move.name))
        return [offer for move in mine if (offer := self.offer(move, seat))]

    def _acts_as_host(self, seat: Seat, name: str) -> bool:
        """Whoever has a say in a lost seat answers for it as the host would."""
        has_a_say = name in ("give_back", "turn_away") and lost_seats.mine_to_decide(self, seat)
        return seat == self.record.host or bool(has_a_say)


def _as_it_is_sent(move: Move) -> Move:
    return replace(move, name=move.name.replace("_", "-")) if move.name in DASHED else move


Tools.moves = {it.name: it for it in map(_as_it_is_sent, Tools.moves.values())}
