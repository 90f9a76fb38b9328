"""What is shown of a game before it is played: its listing, and the files beside its code."""

from functools import cache
from importlib import resources
from typing import Any

from tableside.engine import house_rules, presets
from tableside.engine.game import AnyGame
from tableside.loading.importing import MODULE as DRAFT


def described(game: type[AnyGame]) -> dict[str, Any]:
    """As `tableside games --json` and the API list it."""
    return {
        "id": game.id,
        "title": game.title,
        "min_players": game.min_players,
        "max_players": game.max_players,
        "options": {
            name: {"label": rule.label, "values": rule.choices, "default": rule.current}
            for name, rule in house_rules.choices(game.rules_type()).items()
        },
        "presets": presets.described(game),
    }


def asset(game: type[AnyGame], name: str) -> str:
    """A file beside a game's code, or its base's, such as `rules.md`. Empty if there is none."""
    texts = (_read(base.__module__.rpartition(".")[0], name) for base in game.__mro__)
    return next(filter(None, texts), "")


def theme(game: type[AnyGame]) -> str:
    """The game's CSS, nested so that it holds only within that game's elements."""
    return f'[data-game="{game.id}"] {{\n{asset(game, "theme.css")}}}\n'


@cache
def _read(package: str, name: str) -> str:
    if not package or package.startswith(DRAFT):
        return ""
    file = resources.files(package) / name
    return file.read_text(encoding="utf-8") if file.is_file() else ""
