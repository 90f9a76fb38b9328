"""A game that is one file of Python."""

import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType

from tableside.engine.game import AnyGame, Game
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted


@cache
def game_in(file: Path) -> type[AnyGame]:
    """The last game that the file defines."""
    try:
        source = file.read_bytes()
    except OSError as error:
        raise Malformed(f"Cannot read {quoted(file.name)}: {error.strerror}.") from None
    # Registered, since type hints are looked up by their module's name.
    name = f"tableside_game_{file.stem.replace('.', '_')}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    try:
        exec(compile(source, file, "exec"), vars(module))
    except Exception as error:
        raise Malformed(blamed(error, file)) from None
    classes = (it for it in vars(module).values() if isinstance(it, type) and it.__module__ == name)
    games = [it for it in classes if issubclass(it, Game) and hasattr(it, "id")]
    if not games:
        raise Malformed(f"{file.name} has no game: a subclass of Game, with an id.")
    return games[-1]


def blamed(error: Exception, file: Path) -> str:
    """The error, with the last line that it came through in this file, or else anywhere."""
    if isinstance(error, SyntaxError):
        return f"{file.name}, line {error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    last = ([frame for frame in frames if frame.filename == str(file)] or frames)[-1]
    return f"{Path(last.filename).name}, line {last.lineno}: {type(error).__name__}: {error}"
