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
from tableside.games.watchdog import Loop, watched

MODULE = "tableside_file_"
FAULTS = (Exception, SystemExit)
"""What a game's code can raise, and be blamed for."""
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
        with watched():
            exec(compile(source, file, "exec"), vars(module))
        own = (it for it in vars(module).values() if isinstance(it, type) and it.__module__ == name)
        games = [it for it in own if issubclass(it, Game)]
        found = mistakes(games[-1], source) if games else []
    except FAULTS as error:
        raise Malformed(blamed(error, file)) from None
    if not games:
        raise Malformed(f"{file.name} has no game: a subclass of Game. `tableside new` writes one.")
    if found:
        raise Malformed("\n".join(f"{file.name}, line {line}: {advice}" for line, advice in found))
    return games[-1]


def blamed(error: BaseException, file: Path) -> str:
    """The error, with the last line that it came through in this file, or else anywhere."""
    if isinstance(error, SyntaxError):
        return f"{file.name}, line {error.lineno or 1}: {error.msg}"
    if isinstance(error, Loop):
        return str(error)
    last = traceback.extract_tb(error.__traceback__)[-1]
    where = line_in(error, file) or f"{Path(last.filename).name}, line {last.lineno}"
    if isinstance(error, SystemExit):
        return f"{where}: SystemExit: a game must not exit the program. self.finish() ends a game."
    return f"{where}: {type(error).__name__}: {error}"


def line_in(error: BaseException, file: Path) -> str:
    """The last line of this file that the error came through. Empty if there is none."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(file)]
    return f"{file.name}, line {lines[-1]}" if lines else ""
