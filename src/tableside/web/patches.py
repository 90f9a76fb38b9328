"""What turns one JSON document into another, as steps of a JSON Patch (RFC 6902).

Documents stay encoded, and only the parts that differ are opened. Each step ends in a comma.
"""

from functools import lru_cache
from itertools import compress, count
from operator import ne

from msgspec import Raw, json

from tableside.engine.secrets import hidden_as_json

SHORT = 80
"""A part of no more bytes is replaced whole. A step within it would be nearly as long."""

Encoded = bytes | Raw
encode = json.Encoder(enc_hook=hidden_as_json).encode
_members = json.Decoder(dict[str, Raw]).decode
_items = json.Decoder(list[Raw]).decode
_OBJECT, _ARRAY = b"{["


def add(path: str, value: Encoded) -> bytes:
    return b'{"op":"add","path":%b,"value":%b},' % (encode(path), value)


def replace(path: str, value: Encoded) -> bytes:
    return b'{"op":"replace","path":%b,"value":%b},' % (encode(path), value)


@lru_cache(maxsize=256)
def remove(path: str) -> bytes:
    return b'{"op":"remove","path":%b},' % encode(path)


def pushed_along(path: str, length: int, grown: int, first: Encoded) -> bytes:
    """For a list of the latest so many, which has one more and now that length."""
    return remove(f"{path}/{length - 1}") * (1 - grown) + add(f"{path}/0", first)


def between_objects(path: str, old: bytes, new: bytes) -> bytes:
    gone, steps = _members(old), b""
    for key, value in _members(new).items():
        if (was := gone.pop(key, None)) is None:
            steps += add(under(path, key), value)
        elif was != value:
            steps += difference(under(path, key), bytes(was), bytes(value))
    for key in gone:
        steps += remove(under(path, key))
    return steps


# A table's seats are served one after another, and most of what changes is the same for all.
@lru_cache(maxsize=64)
def difference(path: str, old: bytes, new: bytes) -> bytes:
    """Of a part that differs. It is replaced whole where that is shorter."""
    kind = len(new) > SHORT and new[0]
    if kind == _OBJECT == old[0]:
        steps = between_objects(path, old, new)
    elif kind == _ARRAY == old[0]:
        steps = _between_arrays(path, _items(old), _items(new))
    else:
        return replace(path, new)
    return steps if len(steps) < len(new) else min(steps, replace(path, new), key=len)


def _between_arrays(path: str, old: list[Raw], new: list[Raw]) -> bytes:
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
        steps += difference(f"{path}/{n}", bytes(old[n]), bytes(new[n]))
    return steps


@lru_cache(maxsize=1024)
def under(path: str, key: str | int) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"
