"""Secrets are declared on the data, and cut out before anything else reads it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NoReturn, TypeVar, cast, get_args, get_type_hints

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
def _declared(struct: type[Struct]) -> dict[str, Secret]:
    return {
        name: mark
        for name, hint in get_type_hints(struct, include_extras=True).items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Secret)
    }


@cache
def holds_secrets(struct: type[Struct]) -> bool:
    """Whether a secret is declared on this struct or on any within it."""
    seen: set[type[Struct]] = set()
    hints: list[Any] = [struct]
    while hints:
        hint = hints.pop()
        if isinstance(hint, type) and issubclass(hint, Struct) and hint not in seen:
            seen.add(hint)
            hints += get_type_hints(hint).values()
        hints += get_args(hint)
    return any(map(_declared, seen))


def redacted(value: T, viewer: Viewer, game: object) -> T:
    """The value as the viewer may see it. Structs without secrets are shared, not copied."""
    if isinstance(value, Struct) and holds_secrets(type(value)):
        secrets = _declared(type(value))
        seen: dict[str, object] = {}
        for name, item in structs.asdict(value).items():
            secret = secrets.get(name)
            if secret and not secret.seen_by(value, viewer, game):
                seen[name] = Hidden(name, len(item) if secret.counted else None)
            else:
                seen[name] = redacted(item, viewer, game)
        return structs.replace(value, **seen)
    if isinstance(value, dict):
        return cast(T, {key: redacted(item, viewer, game) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return cast(T, type(value)(redacted(item, viewer, game) for item in value))
    return value


def secrets_in(value: object, path: Path = ()) -> Iterator[tuple[Path, Struct, str, Secret]]:
    """Every secret within a value: where it is, the struct that holds it, and its name there."""
    if isinstance(value, Struct) and holds_secrets(type(value)):
        for name, secret in _declared(type(value)).items():
            yield (*path, name), value, name, secret
        value = structs.asdict(value)
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, item in value.items():
            yield from secrets_in(item, (*path, key))


def as_json(value: object) -> Any:
    """A redacted value as plain JSON data."""
    return to_builtins(value, enc_hook=Hidden.to_json, str_keys=True)
