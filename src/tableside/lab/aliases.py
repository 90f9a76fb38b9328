"""Finds a list, or the like, that is held in two places.

A table saves and loads the state after each move, which makes two of it. Play in place does not.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, cast

from msgspec import Struct

Places = dict[int, tuple[str, object]]
"""Where each mutable object was met, by its id. It is kept too, so that no other takes that id."""
_PLAIN = {int, str, bool, float, type(None)}


def held_twice(state: Struct, met: Places | None = None) -> str:
    """In words, or empty. With `met` from states since discarded, it finds a global's too."""
    here: Places = {}
    for path, value in _mutables(state, "state"):
        what = type(value).__name__
        if id(value) in here:
            return f"{here[id(value)][0]} and {path} are the same {what}."
        if met and id(value) in met:
            return f"The {what} at {path} is also kept outside the state."
        here[id(value)] = path, value
    if met is not None:
        met |= here
    return ""


def _mutables(value: Any, path: str) -> Iterator[tuple[str, object]]:
    parts: Any
    if isinstance(value, Struct):
        is_mutable, step = not value.__struct_config__.frozen, "{}.{}"
        parts = ((name, getattr(value, name)) for name in value.__struct_fields__)
    elif isinstance(value, list | tuple | dict):
        is_mutable, step = not isinstance(value, tuple), "{}[{!r}]"
        parts = value.items() if isinstance(value, dict) else enumerate(value)
    elif is_dataclass(value):
        is_mutable, step = not cast(Any, value).__dataclass_params__.frozen, "{}.{}"
        parts = ((field.name, getattr(value, field.name)) for field in fields(value))
    else:
        is_mutable, step, parts = isinstance(value, set | bytearray), "", ()
    if is_mutable:
        yield path, value
    for key, part in parts:
        if type(part) not in _PLAIN:
            yield from _mutables(part, step.format(path, key))
