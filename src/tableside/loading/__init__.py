"""Runs an author's code: loads it from a file, finds its mistakes, and stops it if it loops."""

import sys
from pathlib import Path
from traceback import walk_tb

from tableside.engine.game import AnyGame, Game
from tableside.loading import files, importing
from tableside.loading.files import FAULTS, last_read, run_again
from tableside.loading.importing import MODULE as DRAFT
from tableside.loading.importing import contents
from tableside.loading.shadows import shadowed
from tableside.loading.slips import line_of
from tableside.loading.vetting import in_the_presets as preset_mistakes
from tableside.loading.watchdog import Loop, watched

__all__ = [
    "DRAFT",
    "FAULTS",
    "Loop",
    "blamed",
    "contents",
    "exited",
    "file_of",
    "files",
    "is_a_draft",
    "last_read",
    "line_in",
    "line_of",
    "preset_mistakes",
    "run_again",
    "shadowed",
    "sources_of",
    "watched",
]


def blamed(error: BaseException, game: type[AnyGame]) -> str:
    """An error in a game's code, with the file and line of the game's that it came through."""
    return files.blamed(error, file_of(game))


def exited(error: SystemExit) -> str:
    """The blame for it, if it came from a game."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    # A signal handler of ours may exit in the midst of a game's code.
    if frames[-1].f_globals.get("__name__", "").startswith("tableside."):
        return ""
    for frame in frames:
        if isinstance(game := frame.f_locals.get("self"), Game):
            return blamed(error, type(game))
        if frame.f_globals.get("__name__", "").startswith(DRAFT):
            return files.blamed(error, Path(frame.f_code.co_filename))
    return ""


def line_in(error: BaseException, game: type[AnyGame]) -> str:
    return files.line_in(error, file_of(game))


def file_of(game: type[AnyGame]) -> Path:
    return Path(sys.modules[game.__module__].__file__ or "")


def sources_of(game: type[AnyGame]) -> dict[Path, bytes]:
    """Its file, and for a draft those that it has imported from beside it."""
    package = importing.Package.of(game.__module__)
    return package.read if package else {file_of(game): file_of(game).read_bytes()}


def is_a_draft(game: type[AnyGame]) -> bool:
    """It was loaded from a file."""
    return game.__module__.startswith(DRAFT)
