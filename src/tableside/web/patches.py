"""What turns one JSON document into another, as a JSON Patch (RFC 6902)."""

from typing import Any

from msgspec import Struct, json


class Add(Struct, tag_field="op", tag="add", gc=False):
    path: str
    value: Any


class Replace(Struct, tag_field="op", tag="replace", gc=False):
    path: str
    value: Any


class Remove(Struct, tag_field="op", tag="remove", gc=False):
    path: str


Patch = list[Add | Replace | Remove]
MOST_STEPS = 8
"""An array that takes more than this many, and more than it has items, is replaced instead."""


def add_difference(patch: Patch, path: str, old: Any, new: Any, has_booleans: bool) -> None:
    """To Python, 1 and true are equal. Telling them apart is slow, so it is done only if asked."""
    kind = type(new)
    if kind is dict and type(old) is dict:
        for key, value in new.items():
            if (was := old.get(key, _MISSING)) != value or (has_booleans and _differ(was, value)):
                under = f"{path}/{_escaped(key) if '/' in key or '~' in key else key}"
                if was is _MISSING:
                    patch.append(Add(under, value))
                else:
                    add_difference(patch, under, was, value, has_booleans)
        if old.keys() != new.keys():
            patch += [Remove(f"{path}/{_escaped(key)}") for key in old if key not in new]
    elif kind is list and type(old) is list:
        begun = len(patch)
        _between_arrays(patch, path, old, new, has_booleans)
        if len(patch) - begun > max(MOST_STEPS, len(new)):
            patch[begun:] = [Replace(path, new)]
    else:
        patch.append(Replace(path, new))


_MISSING = object()


def _differ(old: Any, new: Any) -> bool:
    """Of two that are equal."""
    return old is not new and type(new) is not str and json.encode(old) != json.encode(new)


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def _between_arrays(
    patch: Patch, path: str, old: list[Any], new: list[Any], has_booleans: bool
) -> None:
    both = min(len(old), len(new))
    if both > 2 and old[0] == new[1] and _is_pushed_along(old, new, has_booleans):
        patch += [Remove(f"{path}/{len(new) - 1}")] * (len(old) + 1 - len(new))
        patch.append(Add(f"{path}/0", new[0]))
        return
    # Where items have come or gone, those at the end have only moved.
    kept = 0
    while len(old) != len(new) and kept < both and old[~kept] == new[~kept]:
        if has_booleans and _differ(old[~kept], new[~kept]):
            break
        kept += 1
    both -= kept
    for n in range(both):
        if old[n] != new[n] or (has_booleans and _differ(old[n], new[n])):
            add_difference(patch, f"{path}/{n}", old[n], new[n], has_booleans)
    if len(old) > len(new):
        patch += [Remove(f"{path}/{both}")] * (len(old) - len(new))
    elif len(new) > len(old):
        patch += [Add(f"{path}/{n}", new[n]) for n in range(both, len(new) - kept)]


def _is_pushed_along(old: list[Any], new: list[Any], has_booleans: bool) -> bool:
    """As a list of the latest so many is, when it has one more."""
    staying = old[: len(new) - 1]
    return staying == new[1:] and not (has_booleans and _differ(staying, new[1:]))
