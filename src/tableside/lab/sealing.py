"""Shuts every way to chance but one, while an exact figure is worked out."""

import os
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tableside.engine.chance import instead
from tableside.lab.branching import Branching, Unbranched

STRAY = "It draws from `random` or the like, which cannot be branched. Use the game's `chance`."
_SOURCES: list[tuple[Any, str]] = [
    (random.Random, "random"),
    (random.Random, "getrandbits"),
    (random, "random"),
    (random, "getrandbits"),
    (random, "_urandom"),
    (os, "urandom"),
]
"""All of `random`, `secrets` and `uuid4` come down to these."""
_one_at_a_time = threading.RLock()


@contextmanager
def sealed(chance: Branching) -> Iterator[None]:
    """Every Chance draws through this one, and any other draw raises Unbranched."""
    with _one_at_a_time, ExitStack() as undo:
        for owner, name in _SOURCES:
            usual = getattr(owner, name)
            undo.callback(setattr, owner, name, usual)
            setattr(owner, name, _refusing(usual))
        undo.callback(instead.reset, instead.set(chance))
        before = random.getstate()
        try:
            yield
        except Exception as error:
            raise chance.failure or error from None
        if chance.failure:
            raise chance.failure
        # `from random import random` keeps the usual function, but moves the shared generator on.
        if random.getstate() != before:
            raise Unbranched(STRAY)


def _refusing(usual: Callable[..., object]) -> Callable[..., object]:
    def draw(*args: object) -> object:
        # Other threads are none of our business.
        if isinstance(chance := instead.get(), Branching):
            chance.fail(Unbranched(STRAY))
        return usual(*args)

    return draw
