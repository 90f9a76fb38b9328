"""A whole table as one JSON file, secrets included, that another server can take in."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct, structs

from tableside import loading
from tableside.bots import is_a_bot
from tableside.engine import Event, Refusal
from tableside.engine.events import Chronicle
from tableside.engine.refusal import Malformed, NotYours
from tableside.engine.secrets import secrets_in
from tableside.engine.text import is_printable, tidy
from tableside.engine.traits import traits_of
from tableside.props.random_tables import RandomTable
from tableside.sheet_games import Cells, id_from
from tableside.store import Note, Store
from tableside.table.draft import row_of
from tableside.table.feed import Feed
from tableside.table.keys import hashed, new_token
from tableside.table.presence import HOST_AWAY, Presence
from tableside.table.record import NAME, VACANT, ByPost, Player, Record
from tableside.table.seating import MOST_SEATS
from tableside.table.snapshot import Snapshot, decoded_events
from tableside.table.view import Views

FORMAT = 1
LARGEST_BACKUP = 300 * 2**20
LARGEST_UPLOAD = 30 * 2**20
_MOST = 2**30


class Backup(Struct, omit_defaults=True):
    seq: int
    record: Record
    events: list[Event]
    random_tables: dict[int, RandomTable]
    sheet: Cells | None = None

    @property
    def stored_sheet(self) -> str | None:
        return self.sheet.encoded() if self.sheet else None


class _File(Struct):
    tableside_backup: int
    sha256: str = ""
    table: Any = None


def _digest(table: Any) -> str:
    # Of the data rather than the bytes, so that reformatting the file does it no harm.
    return hashlib.sha256(msgspec.json.encode(table, order="sorted")).hexdigest()


def _unlocked(record: Record) -> Record:
    """Without anything that belongs to one server."""
    players = [Player(p.name, p.key and VACANT, p.bot, p.gone, p.removed) for p in record.players]
    return structs.replace(
        record,
        players=players,
        claims=[],
        bot_votes={},
        held_moves={},
        last_move=None,
        next_table=None,
        post=record.post and ByPost(record.post.days),
        has_webhook=False,
        webhook_fault="",
    )


def written(store: Store, snapshot: Snapshot, *, for_the_gm: bool = False) -> bytes:
    """It holds no token, no hash of one, and nothing to rewind to. It is ASCII, since a shell's
    redirection may take it for text in some other encoding."""
    code, record = snapshot.code, snapshot.record
    chronicle = Chronicle(snapshot.seq, record.last_event)
    if not snapshot.misfit:
        game = snapshot.game.copy()
        game.chronicle = chronicle
        if before_backup := traits_of(game).before_backup:
            before_backup(game)
        if for_the_gm and not all(
            secret.seen_by(holder, game.master, game)
            for _, holder, _, secret in secrets_in(game.state)
        ):
            raise NotYours(
                "A backup would show you a secret. Ask whoever runs the server to export it."
            )
        record = structs.replace(
            record, position=Raw(game.saved(with_notes=True)), last_event=chronicle.last_id
        )
    backup = Backup(
        snapshot.seq,
        _unlocked(record),
        decoded_events(store.events(code)) + chronicle.events,
        {
            n: msgspec.json.decode(store.random_table(code, n), type=RandomTable)
            for n in record.shelf
        },
        Cells.decoded(sheet) if (sheet := record.sheet_in(store, code)) else None,
    )
    table = msgspec.json.decode(msgspec.json.encode(backup))
    file = _File(FORMAT, _digest(table), table)
    return json.dumps(structs.asdict(file), separators=(",", ":")).encode()


def refuse_over(most: int, data: bytes, otherwise: str) -> None:
    if len(data) > most:
        raise Refusal(
            f"That backup would be {len(data) / 2**20:,.1f} MB, and at most {most // 2**20} MB "
            f"can be restored. Remove some random tables, or {otherwise}."
        )


def read(data: bytes) -> Backup:
    """Raises Malformed unless all of it is sound."""
    if len(data) > LARGEST_BACKUP:
        raise Malformed("A backup can be at most 300 MB.")
    try:
        # A shell's redirection or an editor may have saved it in another encoding.
        file = msgspec.json.decode(data.decode(json.detect_encoding(data)), type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed("That is not a Tableside backup, or it has been cut short.") from None
    if file.tableside_backup > FORMAT:
        raise Malformed("That backup was made by a newer version of Tableside. Upgrade this one.")
    if file.sha256 != _digest(file.table):
        raise Malformed("That backup is damaged: it does not match its checksum.")
    try:
        backup = msgspec.json.decode(msgspec.json.encode(file.table), type=Backup)
        backup.record = _unlocked(backup.record)
        _prove(backup, file.table)
    except (msgspec.DecodeError, Refusal) as error:
        raise Malformed(f"That backup cannot be opened here: {tidy(str(error))}") from None
    except loading.FAULTS:
        # A game's code can fail in any way on a state that its rules never made.
        raise Malformed("That backup is damaged: its game cannot be shown.") from None
    return backup


def _prove(backup: Backup, table: Any) -> None:
    """Anyone can work out a checksum, so it shows only that a file was not harmed by accident."""
    record, ids = backup.record, [event.id for event in backup.events]
    game = record.open_game(backup.stored_sheet)
    sound = {
        "its events": ids == sorted(set(ids))
        and all(0 < e.id <= record.last_event and 0 <= e.seq <= backup.seq for e in backup.events),
        "its counters": 0 <= record.last_event < _MOST and 0 <= backup.seq < _MOST,
        "its seats": record.host in record.names
        and len(record.names) <= game.max_players + 1
        and len(record.players) <= MOST_SEATS
        and all(
            NAME.read(p.name) == p.name and (p.bot is None or is_a_bot(type(game), p.bot))
            for p in record.players
        ),
        "its random tables": set(record.replacing.values()) <= record.shelf.keys()
        and record.shelf.keys() == backup.random_tables.keys()
        and all(0 < number <= backup.seq for number in record.shelf),
        "its game’s id and sheet": record.has_sheet == bool(backup.sheet)
        and (not record.has_sheet or id_from(record.game) == record.game),
        "its words": all(map(is_printable, _strings_in(table))),
    }
    for part, is_sound in sound.items():
        if not is_sound:
            raise Malformed(f"{part} are not as Tableside writes them.")
    views = Views(Snapshot("", backup.seq, record, game, Feed.of([], []), {}), Presence(HOST_AWAY))
    for seat in (None, *record.names):
        for offer in views.of(seat).offers:
            offer.form.schema()


def _strings_in(data: Any) -> Iterator[str]:
    within = [data]
    while within:
        item = within.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            within += [*item, *item.values()]
        elif isinstance(item, list):
            within += item


def restore(store: Store, code: str, backup: Backup) -> str:
    """Gives the host's new token. The others ask the host for their seats."""
    token, record = new_token(), backup.record
    # It goes to its master, whoever was hosting it, since no host can give that seat back.
    master = record.open_game(sheet := backup.stored_sheet).master
    record.host = master if master is not None and master in record.names else record.host
    record.took_over = record.was_handed = False
    record.players[record.host].key, record.players[record.host].bot = hashed(token), None
    store.create(
        code,
        record.encoded(),
        backup.seq,
        [row_of(event, event.seq) for event in backup.events],
        {n: msgspec.json.encode(table).decode() for n, table in backup.random_tables.items()},
        {Note.SHEET: sheet} if sheet else None,
    )
    return token
