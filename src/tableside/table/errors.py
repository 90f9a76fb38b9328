"""Refusals that only a table gives."""

from tableside import loading
from tableside.engine import Refusal
from tableside.store import StoreError


class NoSuchTable(Refusal):
    pass


class NotSeated(Refusal):
    """The token opens no seat at this table."""


class Unavailable(Refusal):
    """The database is out of use. The same request may work later."""


class OnHold(Unavailable):
    """The table does not fit its game's code. It is kept as it is until that is mended."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"This table is on hold, since what was saved does not fit the game’s code. {reason} "
            "Nothing is lost: its story can be read, and play goes on once the game is mended."
        )


class reaching_the_store:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, StoreError):
            raise Unavailable(
                f"The server cannot use its database ({error}). Try again in a moment."
            ) from error


class running_a_game(loading.watched):
    """A loop is stopped, and whatever else goes wrong is an ordinary error."""

    def __exit__(self, kind: object = None, error: object = None, *_: object) -> None:
        super().__exit__()
        # The one would end the server without a word. A future cannot carry the other, and hangs.
        if isinstance(error, (SystemExit, StopIteration)):
            fault = RuntimeError(f"{type(error).__name__} was raised")
            raise fault.with_traceback(error.__traceback__) from None
