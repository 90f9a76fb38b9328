"""Secrets are declared on the data, and cut out before anything else reads it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NoReturn, TypeVar, cast, get_args, get_origin

from msgspec import Struct, structs, to_builtins

from tableside.engine.seats import Viewer

T = TypeVar("T")
Path = tuple[object, ...]


@dataclass(frozen=True)
class Secret:
    """Annotates a field of the state. `seen_by(holder, viewer, game)` says who may see it."""

    seen_by: Callable[[Any, Viewer, Any], bool]
    counted: bool = False
    """Whether everyone may know how many items it holds."""


def owner(holder: Any, viewer: Viewer, game: object) -> bool:
    """Seen by the `seat` of the struct that holds it."""
    return bool(holder.seat == viewer)


def owner_until_the_end(holder: Any, viewer: Viewer, game: Any) -> bool:
    """And by everyone, once the game is over."""
    return bool(holder.seat == viewer or game.status == "over")


def nobody(holder: object, viewer: Viewer, game: object) -> bool:
    return False


class Leak(Exception):
    """Code that works for one seat has read what that seat may not see."""


class Hidden:
    """Stands where a secret was. Using it raises, since a stand-in value would hide the bug."""

    def __init__(self, name: str, count: int | None) -> None:
        self._name = name
        self._count = count

    def _leak(self, *_: object) -> NoReturn:
        raise Leak(f"{self._name} was read on behalf of someone who may not see it.")

    def __len__(self) -> int:
        return self._leak() if self._count is None else self._count

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __iter__ = __contains__ = __getitem__ = _leak
    __hash__ = __int__ = __index__ = __add__ = __radd__ = __str__ = __format__ = _leak

    def to_json(self) -> dict[str, int] | None:
        return None if self._count is None else {"hidden": self._count}


def known(value: T) -> T | None:
    """The value, or None if it is hidden from the viewer."""
    return None if isinstance(value, Hidden) else value


@cache
def _hints(struct: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(struct)}


@cache
def _declared(struct: type[Struct]) -> dict[str, Secret]:
    return {
        name: mark
        for name, hint in _hints(struct).items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Secret)
    }


def holds_secrets(hint: Any) -> bool:
    """Whether a secret is declared on this type or on any struct within it."""
    seen: set[type[Struct]] = set()
    hints = [hint]
    while hints:
        hint = hints.pop()
        kind = get_origin(hint) or hint
        if isinstance(kind, type) and issubclass(kind, Struct) and kind not in seen:
            seen.add(kind)
            hints += _hints(kind).values()
        hints += get_args(hint)
    return any(map(_declared, seen))


@cache
def _guarded(struct: type[Struct]) -> list[tuple[str, Secret | None, bool]]:
    """The fields that need looking at: each name, its secret, and whether more lie within it."""
    fields = ((n, _declared(struct).get(n), holds_secrets(h)) for n, h in _hints(struct).items())
    return [(name, secret, deep) for name, secret, deep in fields if secret or deep]


def redacted(value: T, viewer: Viewer, game: object) -> T:
    """The value as the viewer may see it. Whatever holds no secret is shared, not copied."""
    if isinstance(value, Struct):
        seen: dict[str, object] = {}
        for name, secret, deep in _guarded(type(value)):
            if secret and not secret.seen_by(value, viewer, game):
                seen[name] = Hidden(name, len(getattr(value, name)) if secret.counted else None)
            elif deep:
                seen[name] = redacted(getattr(value, name), viewer, game)
        return structs.replace(value, **seen) if seen else value
    if isinstance(value, dict):
        return cast(T, {key: redacted(item, viewer, game) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return cast(T, type(value)([redacted(item, viewer, game) for item in value]))
    return value


def secrets_in(value: object, path: Path = ()) -> Iterator[tuple[Path, Struct, str, Secret]]:
    """Every secret within a value: where it is, the struct that holds it, and its name there."""
    if isinstance(value, Struct):
        guarded = _guarded(type(value))
        yield from (((*path, name), value, name, secret) for name, secret, _ in guarded if secret)
        value = {name: getattr(value, name) for name, _, deep in guarded if deep}
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, item in value.items():
            yield from secrets_in(item, (*path, key))


def as_json(value: object) -> Any:
    """A redacted value as plain JSON data."""
    return to_builtins(value, enc_hook=Hidden.to_json, str_keys=True)
