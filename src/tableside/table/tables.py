"""All the tables in one database."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from tableside import games
from tableside.engine import house_rules, presets
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.engine.traits import traits_of
from tableside.sheet_games import cells_of
from tableside.store import Access, Conflict, Note, Store, StoreError
from tableside.table import backup
from tableside.table.autopilot import USUAL_PACE
from tableside.table.bookmarks import Bookmarks
from tableside.table.errors import NoSuchTable, Unavailable, reaching_the_store, running_a_game
from tableside.table.keys import hashed, new_code, new_token, read_code
from tableside.table.maintenance import Maintenance
from tableside.table.presence import HOST_AWAY, Presence
from tableside.table.queue import MoveQueue
from tableside.table.record import NAME, Player, Record
from tableside.table.snapshot import Snapshot
from tableside.table.table import Table
from tableside.table.uploads import Uploads, is_an_uploads

T = TypeVar("T")


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    bot_pace: float | None = USUAL_PACE
    """With None, nothing moves or is tidied by itself: that is a server's job."""
    host_away: float = HOST_AWAY
    idle: float = 600


class Tables:
    def __init__(self, store: Store, timing: Timing) -> None:
        self._store, self._timing = store, timing
        self._open: dict[str, Table] = {}
        self._lock = threading.Lock()
        self.queue = MoveQueue(store)
        self.bookmarks, self.uploads = Bookmarks(store), Uploads(store)
        self._maintenance = (
            Maintenance(store, self._open, self._close_if_idle, self.bookmarks)
            if timing.bot_pace is not None
            else None
        )

    @classmethod
    def open(
        cls,
        database: str,
        bot_pace: float | None = USUAL_PACE,
        access: Access = "create",
        **timing: float,
    ) -> "Tables":
        """The tables in a SQLite file, or in PostgreSQL."""
        try:
            return cls(Store(database, access), Timing(bot_pace, **timing))
        except StoreError as error:
            raise Unavailable(str(error)) from error

    @property
    def store(self) -> Store:
        return self._store

    @property
    def is_shared(self) -> bool:
        return self._store.is_shared

    @property
    def trouble(self) -> str:
        return self._store.trouble

    @property
    def in_memory(self) -> int:
        return len(self._open)

    def close(self) -> None:
        if self._maintenance:
            self._maintenance.stop()
        for table in list(self._open.values()):
            table.close()
        self.queue.close()
        self.bookmarks.save(all_of_them=True)
        self._store.close()

    def _close_if_idle(self, table: Table) -> None:
        """Out of memory, if it is idle. It stays in the database."""
        with self._lock:
            if not (table.is_idle(self._timing.idle) or table.is_deleted):
                return
            del self._open[table.code]
        table.close()

    def game_called(self, game_id: str) -> type[AnyGame]:
        """One that is installed, or one that was uploaded, as it now stands."""
        if game_id not in games.installed() and is_an_uploads(game_id):
            return self.uploads.find(game_id).game
        return games.find(game_id)

    def create(
        self, game_id: str, name: object, options: Mapping[str, object], preset: str | None = None
    ) -> tuple[Table, str]:
        """A new table, and the token of its host."""
        game, token = self.game_called(game_id), new_token()
        rules = house_rules.changed(game.rules_type(), presets.options(game, preset, options))
        with running_a_game():
            record = Record.in_lobby(game({}, rules), [Player(NAME.read(name), hashed(token))])
        with reaching_the_store():
            return self.find(self._store_new(record, game=game)), token

    def create_alone(self, game_id: str, name: str, preset: str | None) -> tuple[Table, list[str]]:
        """To try a game out: it has begun, with bots for company. A GM sits in every seat."""
        game = self.game_called(game_id)
        traits = traits_of(game)
        if traits.gm_owns_table:
            return self.create_test(
                game_id, max(game.min_players, min(2, game.max_players)), preset
            )
        table, token = self.create(game_id, name, {}, preset)
        usual = [next(iter(game.bots))] * (game.min_players - 1 - len(traits.company))
        for bot in (*traits.company, *usual):
            table.use(token, "add_bot", bot=bot)
        table.use(token, "start")
        return table, [token]

    def create_test(
        self, game_id: str, players: int, preset: str | None = None
    ) -> tuple[Table, list[str]]:
        """A table whose seats are all one designer's, and their tokens."""
        game = self.game_called(game_id)
        if not game.min_players <= players <= game.max_players:
            raise Malformed(f"{game.title} takes {game.min_players} to {game.max_players} players.")
        names = [f"Player {n + 1}" for n in range(players)]
        if traits_of(game).gm_owns_table:
            names.insert(0, "GM")
        tokens = [new_token() for _ in names]
        seated = [Player(name, hashed(token)) for name, token in zip(names, tokens, strict=True)]
        rules = house_rules.changed(game.rules_type(), presets.options(game, preset))
        with running_a_game():
            record = Record.in_lobby(game({}, rules), seated, is_test=True)
        with reaching_the_store():
            return self.find(self._store_new(record, game=game)), tokens

    def latest(self) -> Table | None:
        with reaching_the_store():
            code = self._store.latest()
        return self.find(code) if code else None

    def reopen(self, game_id: str) -> list[Table]:
        """The open tables of a game whose code has changed."""
        tables = [t for t in list(self._open.values()) if t.game.id == game_id and not t.is_deleted]
        for table in tables:
            table.reopen()
        return tables

    def restore(self, sound: backup.Backup) -> tuple[Table, str]:
        """A new table from a backup, and the token of its host."""
        with reaching_the_store():
            code, token = _under_a_new_code(lambda code: backup.restore(self._store, code, sound))
            return self.find(code), token

    def restore_campaign(self, data: bytes) -> tuple[Table, str]:
        """From a file that anyone may have sent."""
        if len(data) > backup.LARGEST_UPLOAD:
            raise Malformed("An uploaded backup can be at most 30 MB.")
        sound = backup.read(data)
        if sound.sheet or not traits_of(games.find(sound.record.game)).gm_owns_table:
            raise Malformed(
                "That is not a campaign. The operator can restore it with `tableside import`."
            )
        return self.restore(sound)

    def at_hand(self, typed_code: str) -> Table | None:
        """The table, if it is in memory. This never waits for the disk."""
        with self._lock:
            table = self._open.get(read_code(typed_code))
            if table is None or table.is_deleted:
                return None
            table.touch()
            return table

    def all_at_hand(self) -> list[Table]:
        return list(self._open.values())

    def find(self, typed_code: str) -> Table:
        if table := self.at_hand(typed_code):
            return table
        with reaching_the_store():
            snapshot = Snapshot.read(self._store, read_code(typed_code))
        if snapshot is None:
            raise NoSuchTable(
                f"No table has the code {quoted(typed_code)}. It may be mistyped, or deleted."
            )
        with self._lock:
            if snapshot.code not in self._open:
                presence, pace = Presence(self._timing.host_away), self._timing.bot_pace
                self._open[snapshot.code] = Table(
                    self._store, snapshot, self._store_new, pace, presence
                )
            table = self._open[snapshot.code]
        # A notice that came while it was being read found no table to wake.
        if self.is_shared:
            table.catch_up()
        return table

    def _store_new(
        self, record: Record, last_table: str = "", game: type[AnyGame] | None = None
    ) -> str:
        """A table that follows another plays the same version of a sheet."""
        cells = cells_of(game) if game else None
        sheet = cells.encoded() if cells else record.sheet_in(self._store, last_table)
        shelf = {n: self._store.random_table(last_table, n) for n in record.shelf}
        webhook = self._store.note(last_table, Note.WEBHOOK) if record.has_webhook else None
        notes = {note: it for note, it in ((Note.WEBHOOK, webhook), (Note.SHEET, sheet)) if it}
        # A random table's id is the move that added it, so the count starts above them all.
        seq = max(shelf, default=0)
        return _under_a_new_code(
            lambda code: self._store.create(code, record.encoded(), seq, shelf=shelf, notes=notes)
        )[0]


def _under_a_new_code(create: Callable[[str], T]) -> tuple[str, T]:
    for _ in range(20):
        with suppress(Conflict):
            return (code := new_code()), create(code)
    raise Unavailable("That table could not be stored under any code.")
