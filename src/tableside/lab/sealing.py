"""Shuts every way to chance but one, while an exact figure is worked out."""

import os
import random
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from types import FrameType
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
CLOCK = "It reads the clock, which no rule may do. Use the game's `chance`, or its `countdown`."
_CLOCKS = re.compile(
    r"(time|monotonic|perf_counter|\w+_time)(_ns)?|now|utcnow|today|(gm|local)time"
)
_IMPORTS_A_CLOCK = re.compile(rb"(import|from) .*\b(date)?time\b")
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


@contextmanager
def without_a_clock(sources: Mapping[Path, bytes]) -> Iterator[None]:
    """Within a seal, code in these files that reads the time raises Unbranched."""
    files = set(map(str, sources))

    def look(frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and _is_a_clock(called) and frame.f_code.co_filename in files:
            chance = instead.get()
            assert isinstance(chance, Branching)
            chance.fail(Unbranched(CLOCK))

    # `datetime.now` cannot be swapped. A hook is slow, so it is only for a file that may need it.
    if sys.getprofile() or not any(map(_IMPORTS_A_CLOCK.search, sources.values())):
        yield
        return
    sys.setprofile(look)
    try:
        yield
    finally:
        sys.setprofile(None)


def _is_a_clock(called: Any) -> bool:
    owner = getattr(called, "__self__", None)
    has_clocks = owner is time or (isinstance(owner, type) and issubclass(owner, date))
    return has_clocks and bool(_CLOCKS.fullmatch(called.__name__))


def _refusing(usual: Callable[..., object]) -> Callable[..., object]:
    def draw(*args: object) -> object:
        # Other threads are none of our business.
        if isinstance(chance := instead.get(), Branching):
            chance.fail(Unbranched(STRAY))
        return usual(*args)

    return draw
