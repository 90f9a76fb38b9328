"""A game's own random tables and lines, kept as text files with one entry to a line."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from tableside.engine import Chance, Malformed, notes, story_chance
from tableside.engine.game import AnyGame
from tableside.engine.text import tidy
from tableside.props.sheets import decoded

__all__ = ["WordTables"]

LONGEST_ENTRY = 300
"""A group's own may run to pages, and these are read on phones."""
TRIES = 21


class WordTables:
    """Each `NAME.txt` in a folder is a table. A group's own table of that name comes first."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.entries = cache(self._read)

    def _read(self, name: str) -> list[str]:
        file = self._folder / f"{name}.txt"
        try:
            lines = [tidy(line) for line in decoded(file.read_bytes()).splitlines()]
        except Malformed as error:
            raise ValueError(f"{file.name}: {error}") from None
        if not any(lines):
            raise ValueError(f"{file.name} has no entries. Write one to a line.")
        return list(filter(None, lines))

    def roll(self, game: AnyGame, name: str, taken: Collection[str] = ()) -> str:
        """For a rule: an entry that is not taken, if one can be had."""
        if name not in game.own_tables:
            entries = self.entries(name)
            return game.chance.choose([it for it in entries if it not in taken] or entries)
        for _ in range(TRIES):
            if (entry := _theirs(game, name, game.chance)) not in taken:
                break
        return entry

    def line(self, game: AnyGame, name: str, /, **blanks: str) -> str:
        """For narration: one that has not been heard lately, with each `{blank}` filled in."""
        if name in game.own_tables:
            line = _theirs(game, name, story_chance(game))
        else:
            lines = self.entries(name)
            used = notes(game).setdefault("lines_used", {}).setdefault(name, [])
            if len(used) >= len(lines):
                used.clear()
            used.append(story_chance(game).choose([n for n in range(len(lines)) if n not in used]))
            line = lines[used[-1]]
        # Not format(): a group's own line may have any braces in it.
        return re.sub(r"\{(\w+)\}", lambda blank: blanks.get(blank[1], blank[0]), line)


def _theirs(game: AnyGame, name: str, chance: Chance) -> str:
    entry = game.own_tables[name](chance)
    return entry if len(entry) <= LONGEST_ENTRY else entry[: LONGEST_ENTRY - 1] + "…"
