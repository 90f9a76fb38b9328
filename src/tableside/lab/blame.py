"""Whatever goes wrong in a game's code becomes a Refusal that names the author's line."""

from collections.abc import Iterator
from contextlib import contextmanager

from tableside import games
from tableside.engine import Refusal
from tableside.engine.game import AnyGame


def breakdown(what: str, error: BaseException, kind: type[AnyGame]) -> Refusal:
    how = "was stopped" if isinstance(error, games.Loop) else "broke down"
    return Refusal(f"{what} {how}. {games.blamed(error, kind)}")


@contextmanager
def blaming(kind: type[AnyGame], what: str = "The game") -> Iterator[None]:
    try:
        with games.watched():
            yield
    except games.FAULTS as error:
        raise breakdown(what, error, kind) from error
