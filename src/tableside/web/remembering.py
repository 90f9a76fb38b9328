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
