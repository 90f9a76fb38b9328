"""Reads and writes the files that a command is given."""

import os
import sys
from pathlib import Path

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted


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


def write_file(file: Path | None, data: bytes) -> None:
    """A file that is there already is kept, unless all of the new one can be written."""
    from tableside.store.copying import in_place_of

    if file is None or str(file) == "-":
        sys.stdout.buffer.write(data)
        return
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
