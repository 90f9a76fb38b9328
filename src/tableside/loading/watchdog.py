"""Stops a game that loops, and says where.

A thread looks at the stack ten times a second, so the game's own code is not slowed. Only a single
call that does not return is stopped: a run of slow moves may take as long as it likes.
"""

import ast
import ctypes
import linecache
import logging
import os
import sys
import threading
import time
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FrameType

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

VARIABLE = "TABLESIDE_LOOP_SECONDS"
USUAL_SECONDS = 10
TICK = 0.1
IDLE_TICKS = 50
"""The thread outlasts the gaps between a table's moves."""
IDLE_RATE = 1 / 3
"""How much a second counts while the game sleeps, or waits for a busy machine."""
STOPS_BEFORE_SAYING = 50
"""About a second's worth. None lands while the game is in one long call to C, such as a sleep."""
# Someone at a breakpoint may take their time, and the store has limits of its own.
_NEVER_STOPPED = ("bdb.", "tableside.store.")

log = logging.getLogger(__name__)


class Loop(Exception):
    """A call into a game did not return. The message has its file and line."""


class _Stop(BaseException):
    """Raised within the game, where `except Exception` must not catch it."""


_current: ContextVar["_Watchdog | None"] = ContextVar("watchdog", default=None)


class watched:
    """Raises Loop if a game that is called within does not return."""

    def __enter__(self) -> None:
        self._outer = _current.get()
        self._watchdog = self._outer or _Watchdog(loop_limit())
        self._token = _current.set(self._watchdog)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)
        watchdog = self._watchdog
        if not self._outer:
            watchdog.stand_down()
        found, watchdog.found = watchdog.found, ""
        if found:
            raise Loop(found) from None


def loop_limit() -> float:
    """In seconds. Raises Malformed if it has been set to something else."""
    return _limit(os.environ.get(VARIABLE))


@cache
def _limit(typed: str | None) -> float:
    with suppress(ValueError):
        if (seconds := float(typed or USUAL_SECONDS)) >= 0:
            return seconds
    raise Malformed(f"{VARIABLE} takes seconds, or 0 for no limit, not {quoted(typed)}.")


class _Patrol:
    """One thread for all the watchdogs, since starting one takes longer than many a game does."""

    def __init__(self) -> None:
        self.watchdogs: set[_Watchdog] = set()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, watchdog: "_Watchdog") -> None:
        with self._lock:
            self.watchdogs.add(watchdog)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        pause, used, idle = TICK, time.process_time(), 0
        while True:
            time.sleep(pause)
            with self._lock:
                idle = 0 if (watchdogs := self.watchdogs.copy()) else idle + 1
                if idle > IDLE_TICKS:
                    self._thread = None
                    return
            was, used = used, time.process_time()
            for watchdog in watchdogs:
                watchdog.look(min(max(used - was, pause * IDLE_RATE), pause))
            # A bare `except:` may swallow many stops before one lands outside it.
            pause = TICK / 5 if any(watchdog.found for watchdog in watchdogs) else TICK


_patrol = _Patrol()


class _Watchdog:
    def __init__(self, limit: float) -> None:
        self.found = ""
        self._limit, self._stops = limit, 0
        self._thread = threading.get_ident()
        self._callers: list[FrameType] | None = _stack(sys._getframe(2))
        self._ages: dict[FrameType, float] = {}
        if limit:
            _patrol.add(self)

    def stand_down(self) -> None:
        _patrol.watchdogs.discard(self)
        # These frames lead back to it, and a server collects such cycles only now and then.
        self._callers, self._ages = None, {}

    def look(self, seconds: float) -> None:
        ages = self._ages = {
            call: self._ages.get(call, -seconds) + seconds for call in self._calls()
        }
        if max(ages.values(), default=0) < self._limit:
            return
        why = self.found or self._explained(ages)
        self._stops += 1
        if self._stops == STOPS_BEFORE_SAYING:
            log.warning("%s It cannot be stopped until the call that it is in returns.", why)
        # Looked for again at the last moment, so that no stop lands in the caller's code.
        if next(iter(ages)) in self._calls():
            self.found = why
            stop = ctypes.py_object(_Stop)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), stop)

    def _calls(self) -> list[FrameType]:
        """The calls into a game that are under way, outermost first."""
        top, callers = sys._current_frames().get(self._thread), self._callers
        frames = [frame for frame in _stack(top) if frame not in callers] if callers else []
        if any(_module(frame).startswith(_NEVER_STOPPED) for frame in frames):
            return []
        return list(filter(_is_a_games, reversed(frames)))

    def _explained(self, ages: dict[FrameType, float]) -> str:
        """The loop is in the innermost of the game's own calls that has lasted."""
        own = _package(next(iter(ages)))
        *_, frame = (f for f, age in ages.items() if age >= self._limit / 2 and _package(f) == own)
        code = frame.f_code
        what = "the file" if code.co_name == "<module>" else code.co_name
        return (
            f"{Path(code.co_filename).name}, line {_line_of_the_loop(frame)}: {what} seems to "
            f"loop, since it has not returned in {self._limit:g} s. If it is only slow, set "
            f"{VARIABLE} higher, or to 0 for no limit."
        )


def _stack(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames


def _module(frame: FrameType) -> str:
    return f"{frame.f_globals.get('__name__')}."


def _package(frame: FrameType) -> str:
    return _module(frame).partition(".")[0]


def _is_a_games(frame: FrameType) -> bool:
    if _package(frame) == "tableside":
        return _module(frame).startswith("tableside.games.")
    return _package(frame) not in sys.stdlib_module_names


def _line_of_the_loop(frame: FrameType) -> int:
    """The `while` that it is in, or else the line that it is on."""
    code = frame.f_code
    line = frame.f_lineno or code.co_firstlineno
    linecache.checkcache(code.co_filename)
    with suppress(SyntaxError):
        nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
        loops = [node for node in nodes if isinstance(node, ast.While)]
        around = [it.lineno for it in loops if it.lineno <= line <= (it.end_lineno or 0)]
        return max(around, default=line)
    return line
