"""A seat's state, encoded a field and a player at a time.

Seats differ in few such parts, so the patch for each is mostly made of steps that are known.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress, starmap
from operator import ne
from typing import Any

from msgspec import UNSET, Struct, structs

from tableside.web.patches import between_objects, difference, under

MOST_OPENED = 16
_WHOLE, _LEFT_OUT = -1, 0


class Parts:
    __slots__ = ("_encode", "_encoded", "_shape", "_state")

    def __init__(self, state: Any, encode: Callable[[Any], bytes]) -> None:
        shape: list[Any] = [type(state)]
        parts = []
        for it in structs.astuple(state) if _is_written_by_field(shape[0]) else ():
            if type(it) is list and it and len(it) <= MOST_OPENED and isinstance(it[0], Struct):
                shape.append(len(it))
                parts += it
            elif it is UNSET:
                shape.append(_LEFT_OUT)
            else:
                shape.append(_WHOLE)
                parts.append(it)
        self._state, self._encode = state, encode
        self._shape, self._encoded = shape, list(map(encode, parts))

    def since(self, old: "Parts") -> bytes:
        """The steps that turn `/state` from that into this."""
        was, now = old._encoded, self._encoded
        if not now or old._shape != self._shape:
            return between_objects("", *(self._encode({"state": it._state}) for it in (old, self)))
        each = zip(*_places(*self._shape), was, now, strict=True)
        return b"".join(starmap(difference, compress(each, map(ne, was, now))))


@lru_cache
def _is_written_by_field(kind: Any) -> bool:
    config = getattr(kind, "__struct_config__", None)
    return bool(config and not (config.array_like or config.omit_defaults))


@lru_cache
def _places(kind: Any, *lengths: int) -> list[tuple[Any, ...]]:
    """The path that each part is within, and its key there."""
    places: list[tuple[str, str | int]] = []
    for key, length in zip(kind.__struct_encode_fields__, lengths, strict=True):
        items = [(under("/state", key), n) for n in range(length)]
        places += [("/state", key)] if length == _WHOLE else items
    return list(zip(*places, strict=True))
