"""Takes a seat's copy of a state apart, and puts guesses where its secrets were."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from tableside.engine.secrets import Hidden, Path, fields_of, holds_secrets, with_fields

Place = tuple[str, ...]
"""The names of the fields on a path: every player's hand is one place."""
Token = bytes
"""A value as JSON, which can be counted whatever its type."""
token = msgspec.json.Encoder().encode

_SCALARS = {str, int, float, bool, type(None)}
_SHAPE_COUNTS = 4
"""Which secrets there are, and their sizes, matter this many times as much as one number does."""


class Outlook:
    """All that a seat can see of a state, and where the gaps in it are."""

    def __init__(self, seen: object) -> None:
        self.hidden: dict[Path, tuple[Place, Hidden]] = {}
        self.details: list[object] = []
        """Two positions are alike as far as they share these."""
        self.numbers: list[Path] = []
        self._shown: dict[Place, list[object]] = defaultdict(list)
        self._look_at(seen, (), ())

    def places(self) -> Iterable[Place]:
        return self._shown.keys()

    def shown_in(self, place: Place) -> Counter[Token]:
        return Counter(map(token, self._shown.get(place, ())))

    def _look_at(self, value: Any, path: Path, place: Place) -> None:
        kind: type = type(value)
        if kind is Hidden:
            self.hidden[path] = place, value
            self.details += [
                (path, value.to_json() and len(value), n) for n in range(_SHAPE_COUNTS)
            ]
        elif kind in _SCALARS or _is_one_thing(kind):
            self._shown[place].append(value)
            self.details.append((path, value if kind in _SCALARS else token(value)))
            if kind is int or kind is float:
                self.numbers.append(path)
            if kind is int:  # So that 7 is nearer to 6 than to 20.
                self.details += [(path, (value + 1) // 2, "twos"), (path, value // 4, "fours")]
        elif fields := fields_of(kind):
            if not _has_secrets(kind):
                self._shown[place].append(value)
            for name in fields:
                self._look_at(getattr(value, name), (*path, name), (*place, name))
        else:
            if kind is tuple and _SCALARS.issuperset(map(type, value)):  # It may be a card.
                self._shown[place].append(value)
                place = (*place, "")
            for key, item in _items(value):
                self._look_at(item, (*path, key), place)


_has_secrets = cache(holds_secrets)


@cache
def _is_one_thing(kind: Any) -> bool:
    """As a card is, or a date."""
    if issubclass(kind, Struct):
        return bool(kind.__struct_config__.frozen) and not _has_secrets(kind)
    return not (fields_of(kind) or issubclass(kind, dict | list | tuple | set | frozenset))


def _items(value: Any) -> Iterable[tuple[object, Any]]:
    if isinstance(value, dict):
        return value.items()
    # The order of a set differs from one process to the next.
    return enumerate(sorted(value, key=token) if isinstance(value, set | frozenset) else value)


def at(value: Any, path: Path) -> Any:
    for key in path:
        is_a_field = isinstance(key, str) and not isinstance(value, dict)
        value = getattr(value, str(key)) if is_a_field else value[key]
    return value


def place_of(state: Any, path: Path) -> Place:
    names = []
    for key in path:
        if isinstance(state, dict):
            state = state[key]
        elif isinstance(key, str):
            names.append(key)
            state = getattr(state, key)
        else:
            state = list(state)[key]  # type: ignore[call-overload]
    return tuple(names)


def filled(seen: Any, guesses: Mapping[Path, object]) -> Any:
    """A state that is fit to save. It shares the rest with `seen`, so nothing may change it."""
    if () in guesses:
        return guesses[()]
    within: dict[Any, dict[Path, object]] = defaultdict(dict)
    for (key, *rest), guess in guesses.items():
        within[key][tuple(rest)] = guess
    if isinstance(seen, dict):
        return seen | {key: filled(seen[key], it) for key, it in within.items()}
    if fields_of(type(seen)):  # type: ignore[arg-type]
        return with_fields(seen, {n: filled(getattr(seen, n), it) for n, it in within.items()})
    return [filled(item, within[n]) if n in within else item for n, item in enumerate(seen)]
