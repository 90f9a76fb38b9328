"""Whatever goes wrong in a game's code becomes a Refusal that names the author's line."""

from collections.abc import Iterator
from contextlib import contextmanager

from tableside import loading
from tableside.engine import Game, Refusal
from tableside.engine.bots import DeadEnd
from tableside.engine.game import AnyGame


class BadStudy(Refusal):
    """A metric or a question is at fault, and the message names it."""


def breakdown(what: str, error: BaseException, kind: type[AnyGame]) -> Refusal:
    if isinstance(error, BadStudy):
        return BadStudy(str(error))
    if isinstance(error, DeadEnd):
        timed = kind.countdown is not Game.countdown
        advice = "No countdown runs in the lab." if timed else "Try `tableside check`, to see how."
        return Refusal(f"{what} came to a dead end. {error} {advice}")
    how = "was stopped" if isinstance(error, loading.Loop) else "broke down"
    return Refusal(f"{what} {how}. {loading.blamed(error, kind)}")


@contextmanager
def blaming(kind: type[AnyGame], what: str = "The game") -> Iterator[None]:
    try:
        with loading.watched():
            yield
    except loading.FAULTS as error:
        raise breakdown(what, error, kind) from error
