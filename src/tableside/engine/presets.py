"""Presets: named sets of house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tableside.engine import house_rules
from tableside.engine.refusal import Malformed
from tableside.engine.text import listed, quoted


@dataclass(frozen=True, eq=False)
class Preset:
    """Goes in a game's `presets={"book": Preset("By the book", {"die": 10})}`."""

    title: str
    options: Mapping[str, object] = field(default_factory=dict)
    """The house rules that it sets. The others are at their defaults."""


def as_declared(presets: object) -> dict[str, Preset]:
    if not isinstance(presets, Mapping) or not all(
        isinstance(name, str)
        and isinstance(it, Preset)
        and isinstance(it.title, str)
        and isinstance(it.options, Mapping)
        for name, it in presets.items()
    ):
        raise TypeError('Write presets as in presets={"quick": Preset("Quick", {"rounds": 3})}.')
    return dict(presets)


def of(game: Any) -> Mapping[str, Preset]:
    """By id."""
    found: Mapping[str, Preset] = game.__presets__
    return found


def options(
    game: Any, preset: str | None, overrides: Mapping[str, object] | None = None
) -> dict[str, Any]:
    """A preset's house rules as people write them, with others laid over. None is no preset."""
    if preset is None:
        return dict(overrides or {})
    if preset not in (presets := of(game)):
        valid = f"Choose {listed(presets, 'or')}." if presets else "It has none."
        raise Malformed(f"{game.title} has no preset called {quoted(preset)}. {valid}")
    own = {name: house_rules.spelled(value) for name, value in presets[preset].options.items()}
    return {**own, **(overrides or {})}


def first(game: Any) -> str | None:
    """The one that the pages start a new table on."""
    return next(iter(of(game)), None)


def in_full(game: Any, preset: str) -> dict[str, str]:
    """Every house rule as a form would send it, so that nothing is left of another preset."""
    whole = house_rules.options(game.rules_type()) | options(game, preset)
    return {name: str(value) for name, value in whole.items()}


def described(game: Any) -> dict[str, dict[str, Any]]:
    return {
        name: {"title": it.title, "options": options(game, name)} for name, it in of(game).items()
    }
