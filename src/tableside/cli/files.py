"""Reads the file that a command is given."""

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
