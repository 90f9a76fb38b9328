"""What turns one JSON document into another, as steps of a JSON Patch (RFC 6902).

Documents stay encoded, and only the parts that differ are opened. Each step ends in a comma.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any

from msgspec import UNSET, Raw, Struct, json, structs

Encoded = bytes | Raw
Part = Encoded | list[bytes]
"""An array may come already opened."""
Parts = Mapping[str, Part]

members = json.Decoder(dict[str, Raw]).decode
_items = json.Decoder(list[Raw]).decode
_OBJECT, _ARRAY = b"{["
MOST_OPENED = 16


def add(path: str, value: Encoded) -> bytes:
    return b'{"op":"add","path":%b,"value":%b},' % (json.encode(path), value)


def replace(path: str, value: Encoded) -> bytes:
    return b'{"op":"replace","path":%b,"value":%b},' % (json.encode(path), value)


def remove(path: str) -> bytes:
    return b'{"op":"remove","path":%b},' % json.encode(path)


def pushed_along(path: str, length: int, grown: int, first: Encoded) -> bytes:
    """For a list of the latest so many, which has one more and now that length."""
    return remove(f"{path}/{length - 1}") * (1 - grown) + add(f"{path}/0", first)


def in_parts(value: Any, encode: Callable[[Any], bytes]) -> Parts | None:
    """A struct's members, and the items of a short list of structs, such as the players.

    That is where two seats' documents differ, and it is cheaper not to join them than to open them.
    None if it is not written field by field.
    """
    config = getattr(value, "__struct_config__", None)
    if not config or config.array_like or config.omit_defaults:
        return None
    parts: dict[str, Part] = {}
    for key, it in zip(value.__struct_encode_fields__, structs.astuple(value), strict=True):
        if type(it) is list and 0 < len(it) <= MOST_OPENED and isinstance(it[0], Struct):
            parts[key] = list(map(encode, it))
        elif it is not UNSET:
            parts[key] = encode(it)
    return parts


def between_objects(path: str, old: Parts, new: Parts) -> bytes:
    steps = b""
    for key, value in new.items():
        if (was := old.get(key)) == value:
            continue
        if was is None:
            steps += add(_under(path, key), _joined(value))
        elif isinstance(value, list) and isinstance(was, list):
            steps += _between_arrays(_under(path, key), was, value)
        else:
            steps += difference(path, key, _joined(was), _joined(value))
    if old.keys() != new.keys():
        steps += b"".join(remove(_under(path, key)) for key in old if key not in new)
    return steps


# A table's seats are served one after another, and most of what changes is the same for all.
@lru_cache(maxsize=64)
def difference(within: str, key: str | int, old: bytes, new: bytes) -> bytes:
    """Of a part that differs. It is replaced whole where that is shorter."""
    path, kind = _under(within, key), new[0]
    if kind == _OBJECT == old[0]:
        steps = between_objects(path, members(old), members(new))
    elif kind == _ARRAY == old[0]:
        steps = _between_arrays(path, _items(old), _items(new))
    else:
        return replace(path, new)
    return steps if len(steps) < len(new) else min(steps, replace(path, new), key=len)


def _between_arrays(path: str, old: Sequence[Encoded], new: Sequence[Encoded]) -> bytes:
    grown, steps = len(new) - len(old), b""
    if len(new) > 2 and grown <= 1 and new[1] == old[0] and new[1:] == old[: len(new) - 1]:
        return pushed_along(path, len(new), grown, new[0])
    if grown:
        # Where items have come or gone, those at the end have only moved.
        unlike = compress(count(), map(ne, reversed(old), reversed(new)))
        kept = next(unlike, min(len(old), len(new)))
        old, new = old[: len(old) - kept], new[: len(new) - kept]
        steps = remove(f"{path}/{len(new)}") * -grown
        steps += b"".join(add(f"{path}/{n}", new[n]) for n in range(len(old), len(new)))
    for n in compress(count(), map(ne, old, new)):
        steps += difference(path, n, bytes(old[n]), bytes(new[n]))
    return steps


def _joined(part: Part) -> bytes:
    return b"[%b]" % b",".join(part) if isinstance(part, list) else bytes(part)


@lru_cache(maxsize=1024)
def _under(path: str, key: str | int) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"
