"""Keeps a game's own output apart from a command's."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

STDOUT, STDERR = 1, 2


@contextmanager
def prints_aside() -> Iterator[None]:
    """What a game prints goes to standard error, from this process and from any that it starts."""
    usual = sys.stdout
    usual.flush()
    kept = os.dup(STDOUT)
    os.dup2(STDERR, STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        usual.flush()
        os.dup2(kept, STDOUT)
        os.close(kept)
