"""Makes a sheet's cells into a game's class, which the table and the lab take like any other."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Struct, defstruct

from tableside.engine import HouseRule, NoRules, Traits, house_rules
from tableside.engine.game import AnyGame
from tableside.engine.text import cut_short, tidy
from tableside.props import prose
from tableside.sheet_games import lab, reading
from tableside.sheet_games.cells import Cells
from tableside.sheet_games.game import SheetGame, all_or_none
from tableside.sheet_games.playbook import LARGEST_COUNT, Playbook

MOST_PLAYERS = 12
LONGEST_BLURB = 280
_TAKEN = {"players", *dir(Struct)}


def id_from(title: str) -> str:
    """It goes in addresses and in the names of files."""
    if re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]*", title):
        return title
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", ""))) or "sheet"


def cells_of(game: type[AnyGame]) -> Cells | None:
    """None for a game that is Python."""
    return game.cells if issubclass(game, SheetGame) else None


def playbook_of(game: type[AnyGame]) -> Playbook | None:
    return game.playbook if issubclass(game, SheetGame) else None


def starts_in(game: type[AnyGame], options: Mapping[str, object]) -> dict[str, int]:
    """The counters that these house rules set, by the names that the sheet gives them."""
    book, usual = playbook_of(game), game.rules_type()
    named = dict(zip(usual.__struct_fields__, book.counters if book else (), strict=False))
    rules = house_rules.changed(usual, {it: options[it] for it in named if it in options})
    return {counter: getattr(rules, it) for it, counter in named.items() if it in options}


@lru_cache(maxsize=32)
def game_from(game_id: str, stored: str, module: str = __name__) -> type[AnyGame]:
    """`stored` is its cells, encoded. A game that is installed has a theme beside its `module`."""
    cells = Cells.decoded(stored)
    book = reading.read(cells)
    about: dict[str, Any] = {
        "__module__": module,
        "id": game_id,
        "title": book.title,
        "blurb": cut_short(tidy(prose.as_plain(book.blurb)), LONGEST_BLURB),
        "credit": book.byline.rstrip("."),
        "max_players": len(book.roles) or MOST_PLAYERS,
        "latecomers": not book.roles,
        # Only roles hold any, and without them a shared phone needs no cover.
        "has_secrets": bool(book.roles),
        "rules_type": _rules(tuple(book.counters.items())),
        "study": lab.study_of(book),
        "cells": cells,
        "playbook": book,
    }
    if book.judges_endings and book.has_choices:
        about["winners"] = all_or_none
    traits = Traits(real_dice=book.has_dice, minutes=_minutes(book))
    return type("SheetGame", (SheetGame,), about, traits=traits)


def _minutes(book: Playbook) -> tuple[int, int]:
    """A guess: one to three for each card, in fives."""
    least = max(5, 5 * round(book.length / 5))
    return least, 3 * least


@lru_cache(maxsize=256)
def _rules(counters: tuple[tuple[str, int], ...]) -> type[Struct]:
    """What each counter starts at, so that a host can change it, and the lab can tune it."""
    fields: dict[str, Any] = {}
    for n, (counter, start) in enumerate(counters, 1):
        name = re.sub(r"\W+", "_", counter.lower()).strip("_")
        if not name.isidentifier() or name in _TAKEN or name in fields or name[:7] == "counter":
            name = f"counter_{n}"
        step = max(1, abs(start) // 20)
        near = range(start - 20 * step, start + 21 * step, step)
        values = [it for it in near if abs(it) <= LARGEST_COUNT and (it >= 0 or start < 0)]
        rule = HouseRule(f"{counter} at the start", {it: str(it) for it in values})
        fields[name] = name, Annotated[int, rule], start
    return defstruct("Starts", list(fields.values()), frozen=True) if fields else NoRules
