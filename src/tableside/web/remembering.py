"""For what is worked out from one object alone, such as a `Room` or a `Feed`."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

K = TypeVar("K")
V = TypeVar("V")


def once_for_each(work_out: Callable[[K], V]) -> Callable[[K], V]:
    """The result is kept for as long as its argument lives, and must not refer to it."""
    kept = WeakKeyDictionary[K, V]()

    @wraps(work_out)
    def remembered(it: K) -> V:
        if (found := kept.get(it)) is None:
            found = kept[it] = work_out(it)
        return found

    return remembered


def for_the_latest(work_out: Callable[[K], V]) -> Callable[[K], V]:
    """Only the last result is kept, which serves a table's seats one after another."""
    latest: tuple[K, V] | None = None

    @wraps(work_out)
    def remembered(it: K) -> V:
        nonlocal latest
        if (found := latest) is None or found[0] is not it:
            found = latest = it, work_out(it)
        return found[1]

    return remembered
