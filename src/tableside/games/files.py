"""A game that is one file of Python. Only the operator names one: nothing uploaded is ever run."""

import sys
import traceback
from functools import lru_cache
from itertools import count
from pathlib import Path
from types import ModuleType

from tableside.engine.game import AnyGame, Game
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.games.vetting import mistakes

MODULE = "tableside_file_"
_numbers = count(1)


def game_in(file: Path) -> type[AnyGame]:
    """The last game that the file defines, as it is now."""
    try:
        return _run(file, file.read_bytes())
    except OSError as error:
        raise Malformed(f"Cannot read {quoted(file.name)}: {error.strerror}.") from None


@lru_cache(maxsize=32)
def _run(file: Path, source: bytes) -> type[AnyGame]:
    # Registered, since type hints are looked up by their module's name.
    name = f"{MODULE}{next(_numbers)}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    try:
        exec(compile(source, file, "exec"), vars(module))
        own = (it for it in vars(module).values() if isinstance(it, type) and it.__module__ == name)
        games = [it for it in own if issubclass(it, Game)]
        found = mistakes(games[-1], source) if games else []
    except Exception as error:
        raise Malformed(blamed(error, file)) from None
    if not games:
        raise Malformed(f"{file.name} has no game: a subclass of Game. `tableside new` writes one.")
    if found:
        raise Malformed("\n".join(f"{file.name}, line {line}: {advice}" for line, advice in found))
    return games[-1]


def blamed(error: Exception, file: Path) -> str:
    """The error, with the last line that it came through in this file, or else anywhere."""
    if isinstance(error, SyntaxError):
        return f"{file.name}, line {error.lineno or 1}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    last = ([frame for frame in frames if frame.filename == str(file)] or frames)[-1]
    return f"{Path(last.filename).name}, line {last.lineno}: {type(error).__name__}: {error}"
