"""Every table in a database, for its operator. No event is read, and so no telling."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tableside import loading
from tableside.engine import Seat
from tableside.engine.game import AnyGame
from tableside.store import Store
from tableside.story.history import History, PastMove
from tableside.table.errors import reaching_the_store
from tableside.table.record import Record

WALKING_OUT = ("seat_bot", "remove_player")


class TableEntry(Struct):
    code: str
    game: str
    status: str
    players: list[str]
    updated: datetime
    bots: list[str]
    """Those of the players that are."""
    test: bool


class _Status(Struct):
    status: str


class _Logged(Struct):
    move: str = ""
    seat: Seat | None = None
    bot: bool = False
    counts: dict[str, Any] | None = None
    args: Raw = Raw()
    """Left as it is, but for a rewind's."""


def _records(store: Store) -> Iterator[tuple[str, Record | None, datetime]]:
    with reaching_the_store():
        rows = store.every_table()
    for code, text, updated in rows:
        try:
            yield code, Record.decoded(text), updated
        except msgspec.DecodeError:
            yield code, None, updated


def listing(store: Store) -> Iterator[TableEntry]:
    """The latest first. It runs no game's code, so it lists tables of games that are not here."""
    for code, record, updated in _records(store):
        found = TableEntry(code, "", "unreadable", [], updated, [], False)
        if record:
            found.game, found.test = record.game, record.is_test
            found.players = list(record.names.values())
            found.bots = [it.name for it in record.players if it.bot and not it.gone]
            with suppress(msgspec.DecodeError):
                found.status = msgspec.json.decode(record.position, type=_Status).status
        yield found


def histories(store: Store, game_id: str) -> Iterator[History]:
    for code, record, updated in _records(store):
        if record and record.game == game_id:
            with reaching_the_store():
                log = [
                    (n, msgspec.json.decode(it, type=_Logged), at) for n, it, at in store.log(code)
                ]
                sheet = record.sheet_in(store, code)
            yield _history(code, record, sheet, updated, log)


def _history(
    code: str,
    record: Record,
    sheet: str | None,
    updated: datetime,
    log: Sequence[tuple[int, _Logged, datetime]],
) -> History:
    game: AnyGame | None = None
    with suppress(*loading.FAULTS), loading.watched():
        game = record.open_game(sheet)
    began = next((n for n, (_, it, _) in enumerate(log) if it.move == "start"), None)
    reader = _LogReader(game)
    for seq, logged, at in log[began:] if began is not None else ():
        reader.read(seq, logged, at)
    is_counted = began is not None and log[began][1].counts is not None
    if game and is_counted:
        for name, times in (it for counts in reader.counts.values() for it in counts.items()):
            game.count(name, 0 if isinstance(times, str) else times)

    def is_a_bots(seat: Seat) -> bool:
        by_bot, by_person = (reader.made[seat, it] for it in (True, False))
        return by_bot > by_person if by_bot + by_person else bool(record.players[seat].bot)

    bots = {seat: record.players[seat].bot or "bot" for seat in record.names if is_a_bots(seat)}
    return History(
        code, game, updated, record.is_test, record.post is not None, bots,
        len(bots) < len(record.names), None if began is None else list(reader.steps.values()),
        is_counted, reader.undone, reader.walkouts,
    )  # fmt: skip


class _LogReader:
    """Goes through a log. It makes no move, since the rules may have changed since."""

    def __init__(self, game: AnyGame | None) -> None:
        self.steps: dict[int, PastMove] = {}
        self.counts: dict[int, dict[str, Any]] = {}
        self.made = Counter[tuple[Seat | None, bool]]()
        self.undone: list[str] = []
        self.walkouts: list[str] = []
        self._moves = game.moves if game else {}
        self._since: datetime | None = None

    def read(self, seq: int, logged: _Logged, at: datetime) -> None:
        name = logged.move if logged.move in self._moves else logged.move.removesuffix("_for")
        standing = (
            [n for n, step in self.steps.items() if step.stands] if name in _LOOKS_BACK else []
        )
        if name in self._moves or name == "time_up":
            seconds = (at - self._since).total_seconds() if self._since else None
            self.steps[seq] = PastMove(name, name != "time_up" and not logged.bot, seconds)
            self.made[logged.seat, logged.bot] += name == logged.move
            self._since = at
        elif name == "rewind":
            self._undo_from(int(msgspec.json.decode(logged.args)["before"]), standing)
        elif name == "take_back" and standing:
            self._undo_from(standing[-1], standing)
        elif name in WALKING_OUT:
            self.walkouts.append(self.steps[standing[-1]].move if standing else "")
        elif name in ("start", "resume", "pause"):
            self._since = None if name == "pause" else at
        if logged.counts:
            self.counts[seq] = logged.counts

    def _undo_from(self, first: int, standing: Sequence[int]) -> None:
        undone = [seq for seq in standing if seq >= first]
        self.undone += [self.steps[seq].move for seq in undone[:1]]
        self.steps |= {seq: self.steps[seq]._replace(stands=False) for seq in undone}
        self.counts = {seq: counts for seq, counts in self.counts.items() if seq < first}


_LOOKS_BACK = ("rewind", "take_back", *WALKING_OUT)
