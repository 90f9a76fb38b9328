"""Reads and writes the files that a command is given."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

_SQLITE = b"SQLite format 3\0"


def read_file(name: str, most: int) -> bytes:
    """One byte more than `most` at the most, so that a huge file is refused unread."""
    if name == "-":
        return sys.stdin.buffer.read(most + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Malformed(
            f"Cannot read {quoted(Path(name).name or name)}: {error.strerror}."
        ) from None


def refuse_to_replace(file: Path) -> None:
    """One slip of tab completion must not cost every table, or a game's code."""
    if not file.is_file():
        return
    database = file.with_name(file.name.removesuffix("-wal").removesuffix("-shm"))
    with suppress(OSError), database.open("rb") as reading:
        if reading.read(len(_SQLITE)) == _SQLITE:
            raise Malformed(f"{quoted(file.name)} holds a database. Choose another file.")
    if file.suffix == ".py":
        raise Malformed(f"{quoted(file.name)} holds Python code. Choose another file.")


def write_file(file: Path | None, data: bytes) -> None:
    """A file that is there already is kept, unless all of the new one can be written."""
    from tableside.store.copying import in_place_of

    if file is None or str(file) == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    refuse_to_replace(file.resolve())
    try:
        # A device or a pipe is written to, and never replaced.
        if file.exists() and not file.is_file():
            file.write_bytes(data)
            return
        with in_place_of(file.resolve()) as new, new.open("wb") as writing:
            writing.write(data)
            writing.flush()
            os.fsync(writing.fileno())
    except OSError as error:
        raise Malformed(f"Cannot write {quoted(file.name or file)}: {error.strerror}.") from None
