"""Patches to the state, which is taken a field and a player at a time.

Most such parts are the same for a seat as for a spectator, and those are compared once for all.
"""

from functools import lru_cache
from itertools import compress, count
from operator import is_not, ne
from typing import Any

from msgspec import UNSET, Struct, structs

from tableside.web.patches import between_objects, difference, encode, under

MOST_OPENED = 16
_WHOLE, _LEFT_OUT = -1, 0

Own = dict[int, bytes] | None
"""The parts that a seat sees otherwise, by number. None if its state has another shape."""


class Parts:
    """Of what a spectator sees."""

    __slots__ = ("_fields", "_starts", "encoded", "shape")

    def __init__(self, state: Any) -> None:
        self.shape: list[Any] = [type(state)]
        """Its class, and the length of each field."""
        self._fields = structs.astuple(state) if _is_written_by_field(self.shape[0]) else ()
        self._starts: list[int] = []
        parts: list[Any] = []
        for it in self._fields:
            self._starts.append(len(parts))
            if type(it) is list and it and len(it) <= MOST_OPENED and isinstance(it[0], Struct):
                self.shape.append(len(it))
                parts += it
            elif it is UNSET:
                self.shape.append(_LEFT_OUT)
            else:
                self.shape.append(_WHOLE)
                parts.append(it)
        self.encoded = list(map(encode, parts))

    def own(self, state: Any) -> Own:
        if type(state) is not self.shape[0] or not self.encoded:
            return None
        own, fields, public = {}, structs.astuple(state), self._fields
        for n in compress(count(), map(is_not, fields, public)):
            it, length, start = fields[n], self.shape[n + 1], self._starts[n]
            if length == _WHOLE and it is not UNSET:
                own[start] = encode(it)
            elif length > 0 and type(it) is list and len(it) == length:
                for item in compress(count(), map(is_not, it, public[n])):
                    own[start + item] = encode(it[item])
            else:
                return None
        return own


class StateChange:
    __slots__ = ("_changed", "_places", "_steps", "_was", "now")

    def __init__(self, was: Parts, now: Parts) -> None:
        self._was, self.now = was, now
        self._places = _places(*now.shape) if was.shape == now.shape else None
        self._changed = set(compress(count(), map(ne, was.encoded, now.encoded)))
        self._steps = self._seen_with({}, {})

    def seen_with(self, was: Own, now: Own) -> bytes | None:
        """A seat's steps. None if the parts do not line up."""
        if was is None or now is None:
            return None
        is_the_spectators = was == now and self._changed.isdisjoint(now)
        return self._steps if is_the_spectators else self._seen_with(was, now)

    def _seen_with(self, was: dict[int, bytes], now: dict[int, bytes]) -> bytes | None:
        if not self._places:
            return None
        steps = b""
        for n in sorted({*self._changed, *was, *now}):
            old, new = was.get(n, self._was.encoded[n]), now.get(n, self.now.encoded[n])
            if old != new:
                steps += difference(self._places[n], old, new)
        return steps


def between_states(old: Any, new: Any) -> bytes:
    """Right in every case, and slow."""
    return between_objects("", encode({"state": old}), encode({"state": new}))


@lru_cache
def _is_written_by_field(kind: Any) -> bool:
    config = getattr(kind, "__struct_config__", None)
    return bool(config and not (config.array_like or config.omit_defaults))


@lru_cache
def _places(kind: Any, *lengths: int) -> list[str]:
    places = []
    for key, length in zip(getattr(kind, "__struct_encode_fields__", ()), lengths, strict=False):
        path = under("/state", key)
        places += [path] if length == _WHOLE else [under(path, n) for n in range(length)]
    return places
