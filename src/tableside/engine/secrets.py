"""Secrets are declared on the data, and cut out before anything else reads it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, is_dataclass
from functools import cache, lru_cache
from operator import attrgetter
from typing import (
    Any,
    NamedTuple,
    NoReturn,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from msgspec import Struct, structs, to_builtins

from tableside.engine.seats import Viewer

T = TypeVar("T")
Path = tuple[object, ...]
_CONTAINERS = (list, tuple, set, frozenset)


@dataclass(frozen=True)
class Secret:
    """Annotates a field of the state. `seen_by(holder, viewer, game)` says who may see it."""

    seen_by: Callable[[Any, Viewer, Any], bool]
    counted: bool = False
    """Whether everyone may know how many items it holds."""
    deck: str = ""
    """Secrets that name the same deck hold cards whose make-up everyone knows."""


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
        self._json = None if count is None else {"hidden": count}

    def _leak(self, *_: object) -> NoReturn:
        raise Leak(f"{self._name} was read on behalf of someone who may not see it.")

    def __len__(self) -> int:
        return self._leak() if self._count is None else self._count

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __iter__ = __contains__ = __getitem__ = _leak
    __hash__ = __int__ = __index__ = __add__ = __radd__ = __str__ = __format__ = _leak

    def to_json(self) -> dict[str, int] | None:
        return self._json and dict(self._json)


hidden_as_json = attrgetter("_json")
"""For an encoder, which calls it for every secret of every view."""

_hidden = lru_cache(maxsize=4096)(Hidden)
"""One serves for all that look alike, since a playout hides thousands."""


def known(value: T) -> T | None:
    """The value, or None if it is hidden from the viewer."""
    return None if isinstance(value, Hidden) else value


@cache
def fields_of(kind: type) -> dict[str, Any]:
    """The types of its fields, if it is a struct or any other such class that can be saved."""
    if issubclass(kind, Struct):
        return {field.name: field.type for field in structs.fields(kind)}
    is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    if is_named_tuple or is_dataclass(kind) or is_typeddict(kind):
        return get_type_hints(kind, include_extras=True)
    return {}


def unaliased(hint: Any) -> Any:
    """What a `type` statement or a NewType stands for."""
    while named := getattr(hint, "__value__", None) or getattr(hint, "__supertype__", None):
        hint = named
    return hint


@cache
def _declared(kind: type) -> dict[str, Secret]:
    return {
        name: mark
        for name, hint in fields_of(kind).items()
        for mark in getattr(unaliased(hint), "__metadata__", ())
        if isinstance(mark, Secret)
    }


def require(kind: type, whose: str, **fields: str) -> None:
    """Raises unless the struct has these fields, each of which is given as it would be declared."""
    for name, declared in fields.items():
        if name not in fields_of(kind) or ("Secret(" in declared and name not in _declared(kind)):
            raise TypeError(f"For {whose}, {kind.__name__} needs `{name}: {declared}`.")


def classes_in(hint: Any) -> list[type]:
    """Every class that a value of this type is made of."""
    seen, hints, classes = set[int](), [hint], list[type]()
    for each in hints:
        if id(each) not in seen:
            seen.add(id(each))
            if isinstance(kind := get_origin(each) or each, type) and kind not in classes:
                classes.append(kind)
                hints += fields_of(kind).values()
            hints += [unaliased(each), *get_args(each)]
    return classes


def holds_secrets(hint: Any) -> bool:
    """Whether a secret is declared on this type or on any within it."""
    return any(map(_declared, classes_in(hint)))


@cache
def _guarded(kind: type) -> list[tuple[str, Secret | None, bool]]:
    """The fields that need looking at: each name, its secret, and whether more lie within it."""
    fields = ((n, _declared(kind).get(n), holds_secrets(h)) for n, h in fields_of(kind).items())
    return [(name, secret, deep) for name, secret, deep in fields if secret or deep]


class _Cut(NamedTuple):
    """The fields of one class that the same people see. With no `seen_by`, everyone does."""

    seen_by: Callable[[Any, Viewer, Any], bool] | None
    hidden: dict[str, Hidden]
    counted: list[str]
    deep: list[str]


@cache
def _cuts(kind: type) -> list[_Cut]:
    cuts: dict[int, _Cut] = {}
    for name, secret, deep in _guarded(kind):
        seen_by = secret.seen_by if secret else None
        cut = cuts.setdefault(id(seen_by), _Cut(seen_by, {}, [], []))
        if secret and secret.counted:
            cut.counted.append(name)
        elif secret:
            cut.hidden[name] = Hidden(name, None)
        if deep:
            cut.deep.append(name)
    return list(cuts.values())


def redacted(value: T, viewer: Viewer, game: object) -> T:
    """The value as the viewer may see it. Whatever holds no secret is shared, not copied."""
    kind: type = type(value)
    if kind is not dict and (cuts := _cuts(kind)):
        seen: dict[str, object] = {}
        for seen_by, hidden, counted, deep in cuts:
            if seen_by is None or seen_by(value, viewer, game):
                for name in deep:
                    seen[name] = redacted(getattr(value, name), viewer, game)
            else:
                seen |= hidden
                for name in counted:
                    seen[name] = _hidden(name, len(getattr(value, name)))
        if not seen:
            return value
        return cast(T, with_fields(value, seen))
    if isinstance(value, dict):
        return cast(T, {key: redacted(item, viewer, game) for key, item in value.items()})
    if kind not in _CONTAINERS:
        return value
    items: Any = [redacted(item, viewer, game) for item in cast(Any, value)]
    if kind is not list:
        items = tuple(items) if kind is tuple else _as_a_set(value, items)
    return cast(T, items)


def redacted_for_each(value: Any, viewers: Sequence[Viewer], game: object) -> list[Any]:
    """What `redacted` gives each, in one walk. Those who see the same of a part share it."""
    kind: type = type(value)
    if kind is list:
        if value and (by_owner := _each_to_its_owner(value, viewers)):
            return by_owner
        each = [redacted_for_each(item, viewers, game) for item in value]
        return list(map(list, zip(*each, strict=True))) if each else [value] * len(viewers)
    if kind is dict:
        each = [redacted_for_each(item, viewers, game) for item in value.values()]
        seen = zip(*each, strict=True) if each else [()] * len(viewers)
        return [dict(zip(value, items, strict=True)) for items in seen]
    cuts = _cuts(kind)
    if len(cuts) == 1 and (seen_by := cuts[0].seen_by) and not cuts[0].deep:
        # Most often, someone sees either all of it or none of its secrets.
        sees = [seen_by(value, viewer, game) for viewer in viewers]
        cut = value if all(sees) else _without_secrets(value, cuts[0])
        return [value if it else cut for it in sees]
    if len(cuts) == 1 and not cuts[0].seen_by and isinstance(value, Struct):
        copies = [value] * len(viewers)
        for name in cuts[0].deep:
            parts = redacted_for_each(getattr(value, name), viewers, game)
            copies = [structs.replace(it, **{name: parts[n]}) for n, it in enumerate(copies)]
        return copies
    return [redacted(value, viewer, game) for viewer in viewers]


def _each_to_its_owner(holders: list[Any], viewers: Sequence[Viewer]) -> list[Any] | None:
    """The commonest list: of players, whose secrets are their own. None if it is another sort."""
    kind, *others = set(map(type, holders))
    if others or not (cut := _owners_cut(kind)):
        return None
    public = [_without_secrets(it, cut) for it in holders]
    found = {viewer: public.copy() for viewer in viewers}
    for n, holder in enumerate(holders):
        if holder.seat in found:
            found[holder.seat][n] = holder
    return list(map(found.get, viewers))


@cache
def _owners_cut(kind: type) -> _Cut | None:
    cuts = _cuts(kind)
    return cuts[0] if len(cuts) == 1 and cuts[0].seen_by is owner and not cuts[0].deep else None


def _without_secrets(value: Any, cut: _Cut) -> Any:
    hidden = cut.hidden.copy()
    for name in cut.counted:
        hidden[name] = _hidden(name, len(getattr(value, name)))
    return with_fields(value, hidden)


def _as_a_set(value: Any, items: list[object]) -> object:
    """A set cannot hold what is hidden, and its order could tell of it."""
    is_whole = all(item is was for item, was in zip(items, value, strict=True))
    return value if is_whole else sorted(items, key=lambda item: repr(as_json(item)))


def with_fields(value: Any, fields: Mapping[str, object]) -> Any:
    if isinstance(value, Struct):
        return structs.replace(value, **fields)
    if isinstance(value, tuple):
        return cast(Any, value)._replace(**fields)
    # Not through `__init__`, which may look at them.
    twin = copy(value)
    for name, field in fields.items():
        object.__setattr__(twin, name, field)
    return twin


def secrets_in(value: object, path: Path = ()) -> Iterator[tuple[Path, Any, str, Secret]]:
    """Every secret within a value: where it is, the struct that holds it, and its name there."""
    kind: type = type(value)
    if guarded := _guarded(kind):
        yield from (((*path, name), value, name, secret) for name, secret, _ in guarded if secret)
        value = {name: getattr(value, name) for name, _, deep in guarded if deep}
    elif kind in _CONTAINERS:
        value = dict(enumerate(cast(Iterable[object], value)))
    if isinstance(value, dict):
        for key, item in value.items():
            yield from secrets_in(item, (*path, key))


def as_json(value: object) -> Any:
    """A redacted value as plain JSON data."""
    return to_builtins(value, enc_hook=hidden_as_json, str_keys=True)
