"""The files that `serve --game` names, loaded again whenever they are saved."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tableside import games
from tableside.cli.author import refuse_clashes
from tableside.engine import Refusal

LOOK_SECONDS = 0.3


class Drafts:
    def __init__(self, files: Iterable[Path]) -> None:
        self._saved = {file: _contents(file) for file in files}
        self.mistakes: set[Path] = set()
        for file in self._saved:
            _serve(file)

    def watch(self, changed: Callable[[str], list[str]]) -> None:
        """`changed` is given the id of each game that has been loaded again.

        It gives the tables that no longer fit.
        """
        if self._saved:
            threading.Thread(target=self._keep_watch, args=[changed], daemon=True).start()

    def _keep_watch(self, changed: Callable[[str], list[str]]) -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            for file, was in self._saved.items():
                # An editor may empty or remove a file for a moment as it saves.
                if (now := _contents(file)) and now != was:
                    self._saved[file] = now
                    try:
                        left_behind = changed(_serve(file))
                    except Refusal as mistake:
                        self.mistakes.add(file)
                        print(f"{mistake}\nThe last good version is still being served.")
                    else:
                        self.mistakes.discard(file)
                        print(f"Loaded {file.name} again.")
                        for code in left_behind:
                            print(f"Table {code} does not fit it, and keeps the old version.")


def _contents(file: Path) -> bytes:
    with suppress(OSError):
        return file.read_bytes()
    return b""


def _serve(file: Path) -> str:
    refuse_clashes(games.load(str(file)))
    return games.add(file).id
