"""What is shown of a game before it is played: its listing, and the files beside its code."""

import re
from functools import cache
from importlib import resources
from typing import Any

from tableside.engine import house_rules, presets
from tableside.engine.game import AnyGame
from tableside.loading.importing import MODULE as DRAFT

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")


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
    """The game's CSS, made to hold only within that game's elements."""
    scope, css = f'[data-game="{game.id}"]', _COMMENT.sub("", asset(game, "theme.css"))
    if "@" in css or _RULE.sub("", css).strip():
        return f"{scope} {{\n{css}}}\n"
    # Plain rules are not nested, since a TV's browser may be too old for that.
    return "".join(f"{_within(scope, it)} {{{body}}}\n" for it, body in _RULE.findall(css))


def _within(scope: str, selectors: str) -> str:
    each = [""]
    for part in selectors.strip().split(","):
        is_open = each[-1].count("(") > each[-1].count(")")
        each[-1:] = [f"{each[-1]},{part}"] if is_open else [each[-1], part.strip()]
    return ", ".join(it.replace("&", scope) if "&" in it else f"{scope} {it}" for it in each[1:])


@cache
def _read(package: str, name: str) -> str:
    if not package or package.startswith(DRAFT):
        return ""
    file = resources.files(package) / name
    return file.read_text(encoding="utf-8") if file.is_file() else ""
