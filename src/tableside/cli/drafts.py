"""The files that `serve --game` names, loaded again whenever they are saved."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tableside import games
from tableside.cli.author import refuse_clashes
from tableside.engine import Refusal

if TYPE_CHECKING:
    from tableside.table import Tables

LOOK_SECONDS = 0.3
ADVICE = "Give the game an Upgrade, undo the change, or start a new table."


class Drafts:
    def __init__(self, files: Iterable[Path]) -> None:
        self._saved = {file: _contents(file) for file in files}
        self.mistakes: set[Path] = set()
        for file in self._saved:
            add_draft(file)

    def watch(self, tables: "Tables") -> None:
        if self._saved:
            threading.Thread(target=self._keep_watch, args=[tables], daemon=True).start()

    def _keep_watch(self, tables: "Tables") -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            for file, was in self._saved.items():
                # An editor may empty or remove a file for a moment as it saves.
                if (now := _contents(file)) and now != was:
                    self._saved[file] = now
                    try:
                        reopened = tables.reopen(add_draft(file))
                    except Refusal as mistake:
                        self.mistakes.add(file)
                        print(f"{mistake}\nThe last good version is still being served.")
                    else:
                        self.mistakes.discard(file)
                        print(f"Loaded {file.name} again.")
                        for table in (table for table in reopened if table.misfit):
                            print(f"Table {table.code} is on hold. {table.misfit} {ADVICE}")


def _contents(file: Path) -> bytes:
    with suppress(OSError):
        return file.read_bytes()
    return b""


def add_draft(file: Path) -> str:
    """Gives its id."""
    refuse_clashes(games.load(str(file)))
    return games.add(file).id
