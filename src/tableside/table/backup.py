"""A whole table as one JSON file, secrets included, that another server can take in."""

import hashlib
import json
from typing import Any

import msgspec
from msgspec import Struct, structs

from tableside.engine import Event, Refusal
from tableside.engine.refusal import Malformed
from tableside.props.random_tables import RandomTable
from tableside.store import Store
from tableside.table.draft import row_of
from tableside.table.keys import hashed, new_token
from tableside.table.record import Record
from tableside.table.snapshot import Snapshot, decoded_events
from tableside.table.view import view_of

FORMAT = 1
LARGEST_BACKUP = 300 * 2**20
_NO_KEY = "none"
"""Stands for a person's key. No token has it as its hash."""


class Backup(Struct):
    seq: int
    record: Record
    events: list[Event]
    random_tables: dict[int, RandomTable]


class _File(Struct):
    tableside_backup: int
    sha256: str = ""
    table: Any = None


def _digest(table: Any) -> str:
    # Of the data rather than the bytes, so that reformatting the file does it no harm.
    return hashlib.sha256(msgspec.json.encode(table, order="sorted")).hexdigest()


def written(store: Store, snapshot: Snapshot) -> bytes:
    """It holds no token, no hash of one, and nothing to rewind to."""
    code, record = snapshot.code, snapshot.record
    players = [structs.replace(player, key=player.key and _NO_KEY) for player in record.players]
    backup = Backup(
        snapshot.seq,
        structs.replace(record, players=players, claims=[], last_move=None, next_table=None),
        decoded_events(store.events(code)),
        {
            n: msgspec.json.decode(store.random_table(code, n), type=RandomTable)
            for n in record.shelf
        },
    )
    table = msgspec.json.decode(msgspec.json.encode(backup))
    return msgspec.json.encode(_File(FORMAT, _digest(table), table))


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
        record = backup.record
        view_of(Snapshot("", backup.seq, record, record.open_game(), [], [], {}), record.host, 0)
    except (msgspec.DecodeError, Refusal, LookupError) as error:
        raise Malformed(f"That backup cannot be opened here: {error}") from None
    return backup


def restore(store: Store, code: str, backup: Backup) -> str:
    """Gives the host's new token. The others ask the host for their seats."""
    token, record = new_token(), backup.record
    record.players[record.host].key = hashed(token)
    store.create(
        code,
        record.encoded(),
        backup.seq,
        [row_of(event, event.seq) for event in backup.events],
        {n: msgspec.json.encode(table).decode() for n, table in backup.random_tables.items()},
    )
    return token
