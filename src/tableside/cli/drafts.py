"""The files that `serve --game` names, loaded again whenever they or their parts are saved."""

import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tableside import games, loading
from tableside.cli.author import warn_of_doubts
from tableside.engine import Refusal

if TYPE_CHECKING:
    from tableside.table import Tables

LOOK_SECONDS = 0.3
ADVICE = "Give the game an Upgrade, undo the change, or start a new table."


class Drafts:
    def __init__(self, files: Iterable[Path]) -> None:
        self._files = list(files)
        self.mistakes: set[Path] = set()
        self._sheets: dict[Path, bytes | None] = {}
        """Each as it was last read. A sheet has no parts."""
        for file in self._files:
            self._add(file)

    def _add(self, file: Path) -> str:
        if games.is_a_sheet(file.name):
            self._sheets[file] = loading.contents(file)
        return add_draft(file)

    def _has_changed(self, file: Path) -> bool:
        """Or a part of it has. An editor may empty or remove a file for a moment as it saves."""
        read = loading.last_read(file.absolute()) or {file: self._sheets.get(file)}
        return any((now := loading.contents(each)) and now != was for each, was in read.items())

    def watch(self, tables: "Tables") -> None:
        if self._files:
            threading.Thread(target=self._keep_watch, args=[tables], daemon=True).start()

    def _keep_watch(self, tables: "Tables") -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            for file in self._files:
                if self._has_changed(file):
                    try:
                        reopened = tables.reopen(self._add(file))
                    except Refusal as mistake:
                        self.mistakes.add(file)
                        print(f"{mistake}\nThe last good version is still being served.")
                    else:
                        self.mistakes.discard(file)
                        print(f"Loaded {file.name} again.")
                        for table in (table for table in reopened if table.misfit):
                            print(f"Table {table.code} is on hold. {table.misfit} {ADVICE}")


def add_draft(file: Path) -> str:
    """Gives its id."""
    game = games.add(file)
    warn_of_doubts(game)
    return game.id
