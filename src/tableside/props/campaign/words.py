"""What people type: entries on a sheet, lists with an item to a line, and reasons."""

from collections.abc import Iterable, Mapping
from typing import Any

from tableside.engine import Text
from tableside.props import stats


def list_field(label: str, example: str = "") -> Text:
    return Text(f"{label}, one a line", 2000, paragraphs=True, example=example, erasable=True)


def fill_in(sheet: object, entries: Mapping[str, Any]) -> list[str]:
    """Set attributes to what was typed, and name those that changed. None leaves one as it is."""
    changed = []
    for entry, value in entries.items():
        if value is None:
            continue
        was = getattr(sheet, entry)
        if isinstance(was, list):
            value = list(dict.fromkeys(filter(None, value.splitlines())))
        elif isinstance(was, dict):
            value = stats.read(value)
        setattr(sheet, entry, value)
        if value != was:
            changed.append(entry)
    return changed


def as_typed(sheet: object, entries: Iterable[str]) -> dict[str, Any]:
    """The attributes as `fill_in` takes them, for a form to start with."""
    return {entry: _typed(getattr(sheet, entry)) for entry in entries}


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return stats.written(value)
    return "\n".join(value) if isinstance(value, list) else value


def filled(facts: Mapping[str, str]) -> list[tuple[str, str]]:
    """For a widget: those that are not empty."""
    return [(name, fact) for name, fact in facts.items() if fact]


def because(reason: str) -> str:
    """The end of a sentence, with a player's own words if they gave any."""
    return f": {sentence(reason)}" if reason else "."


def sentence(text: str) -> str:
    return text if text[-1] in ".!?…。" else f"{text}."
