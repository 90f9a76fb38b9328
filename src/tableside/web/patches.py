"""What turns one JSON document into another, as steps of a JSON Patch (RFC 6902).

Documents stay encoded, and only the parts that differ are opened. Each step ends in a comma.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import TypeVar

from msgspec import Raw, json

T = TypeVar("T")
_members = json.Decoder(dict[str, Raw]).decode
_items = json.Decoder(list[Raw]).decode
_OBJECT, _ARRAY = b"{["


def add(path: str, value: bytes | Raw) -> bytes:
    return b'{"op":"add","path":%b,"value":%b},' % (json.encode(path), value)


def replace(path: str, value: bytes | Raw) -> bytes:
    return b'{"op":"replace","path":%b,"value":%b},' % (json.encode(path), value)


def remove(path: str) -> bytes:
    return b'{"op":"remove","path":%b},' % json.encode(path)


# A table's seats are served one after another, and most of what changes is the same for all.
@lru_cache(maxsize=64)
def difference(path: str, old: bytes, new: bytes) -> bytes:
    """Of two that differ. A part is replaced whole where that is shorter."""
    if (kind := new[0]) != old[0] or kind not in (_OBJECT, _ARRAY):
        return replace(path, new)
    if kind == _OBJECT:
        steps = between_objects(path, old, new)
    else:
        steps = between_arrays(path, _items(old), _items(new), bytes)
    return steps if len(steps) < len(new) else min(steps, replace(path, new), key=len)


def between_objects(path: str, old: bytes, new: bytes) -> bytes:
    gone, steps = _members(old), []
    for key, value in _members(new).items():
        if (was := gone.pop(key, None)) != value:
            under = f"{path}/{_escaped(key) if '/' in key or '~' in key else key}"
            steps.append(
                add(under, value) if was is None else difference(under, bytes(was), bytes(value))
            )
    for key in gone:
        steps.append(remove(f"{path}/{_escaped(key)}"))
    return b"".join(steps)


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def between_arrays(path: str, old: list[T], new: list[T], encoded: Callable[[T], bytes]) -> bytes:
    """It uses the two lists up."""
    grown, steps = len(new) - len(old), []
    if grown <= 1 and len(new) > 2 and new[1:] == old[: len(new) - 1]:
        # As a list of the latest so many is, when it has one more.
        return remove(f"{path}/{len(new) - 1}") * (1 - grown) + add(f"{path}/0", encoded(new[0]))
    # Where items have come or gone, those at the end have only moved.
    while grown and old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    for n in compress(count(), map(ne, old, new)):
        steps.append(difference(f"{path}/{n}", encoded(old[n]), encoded(new[n])))
    if grown < 0:
        steps.append(remove(f"{path}/{len(new)}") * -grown)
    elif grown:
        steps += (add(f"{path}/{n}", encoded(new[n])) for n in range(len(old), len(new)))
    return b"".join(steps)
