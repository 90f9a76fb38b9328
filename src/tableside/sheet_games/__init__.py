"""Games that are a spreadsheet: one small game, which reads its cards and numbers from cells."""

from tableside.sheet_games.cells import LARGEST_FILE, SUFFIXES, Cells, cells_in
from tableside.sheet_games.making import cells_of, game_from, id_from, playbook_of, starts_in
from tableside.sheet_games.playbook import FORMATS, Playbook

__all__ = [
    "FORMATS",
    "LARGEST_FILE",
    "SUFFIXES",
    "Cells",
    "Playbook",
    "cells_in",
    "cells_of",
    "game_from",
    "id_from",
    "playbook_of",
    "starts_in",
]
