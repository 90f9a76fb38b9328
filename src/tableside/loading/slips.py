"""Explains an error that the engine meets in what an author gave it.

Its traceback has no line of theirs, or not the one at fault.
"""

import inspect
import re
import traceback
from collections.abc import Callable
from pathlib import Path

from tableside.engine import Chance, fields, parameters
from tableside.engine.asked import Asking, waits_for
from tableside.engine.moves import Move
from tableside.engine.prices import Price
from tableside.loading.importing import MODULE

_MAKING_FIELDS = (fields.__name__, parameters.__name__)
ASKING = (
    "Under @asking, {name} takes only the game, and gives an Asked or a Turns from the state, or "
    "None. If `to` is a function, that takes only the game too."
)
PRICE = (
    "In the Currency {name}, `held` takes (game, seat) and gives a number, and `pay` takes "
    "(game, seat, amount), and then the price’s purpose if it has one. A price is a number, or a "
    "function of (game) that gives one."
)
FIELD = (
    "In {name}, a field’s function takes (game, seat) and at most one earlier choice, and gives a "
    "field such as OneOf, or None."
)
CHANCE = "It is chance.roll(6), with a number of sides, or chance.choose(a_list)."
CIRCLE = (
    "These files import each other. Put what they share, such as the State, in a file of its own, "
    "and import the game’s class only under `if TYPE_CHECKING:`."
)


def line_of(function: Callable[..., object]) -> str:
    """Where it is defined. Empty for what is not written in Python."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{Path(code.co_filename).name}, line {code.co_firstlineno}" if code else ""


def explained(error: BaseException, where: str) -> str:
    """Empty unless it is a known slip. `where` is the last of the author's lines that it met."""
    cause = f"{type(error).__name__}: {error}"
    if shared := re.match(r"Using a mutable struct object \((Asked|Turns)\(", str(error)):
        return (
            f"{where}: every game would share that {shared[1]}(). Write its default as "
            f"`field(default_factory={shared[1]})`, with `field` from msgspec."
        )
    if _is_a_circle(error):
        return f"{where}: {CIRCLE}"
    if not isinstance(error, TypeError | AttributeError):
        return ""
    if untyped := re.match(r"'(\w+)' object attribute '(\w+)' is read-only", str(error)):
        return (
            f"{where}: {untyped[2]} needs a type in {untyped[1]}, as in `{untyped[2]}: str = ...`."
        )
    if re.match(r"'function' object has no attribute '(over|under_way|wait|key|skip)'", str(error)):
        return f'{where}: that function needs @asking("to vote") above it.'
    if str(error).startswith("Asking.__call__() missing"):
        return f"{where}: among a move's guards, an asking has no brackets. ({cause})"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    match frames[-1].f_locals.get("it" if frames[-1].f_code is waits_for.__code__ else "self"):
        case Chance():
            return f"{where}: {CHANCE} ({cause})"
        case Asking() as it:
            return f"{line_of(it.who) or where}: {ASKING.format(name=it.name)} ({cause})"
        case Price(currency=it):
            return f"{line_of(it.held) or where}: {PRICE.format(name=it.name)} ({cause})"
    modules = [frame.f_globals.get("__name__", "") for frame in frames]
    if modules[-1] in _MAKING_FIELDS and not any(it.startswith(MODULE) for it in modules):
        for near in (it for frame in reversed(frames) for it in frame.f_locals.values()):
            if isinstance(near, Move):
                return f"{line_of(near.run)}: {FIELD.format(name=near.name)} ({cause})"
    return ""


def _is_a_circle(error: BaseException) -> bool:
    """It asked for a name from a file that was still being run."""
    if not (isinstance(error, ImportError) and str(error).startswith("cannot import name")):
        return False
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    running = {it.f_globals.get("__name__") for it in frames if it.f_code.co_name == "<module>"}
    return error.name in running
