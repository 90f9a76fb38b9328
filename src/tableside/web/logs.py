"""The server's log, which holds nothing that anyone typed, holds or was dealt."""

import logging
import traceback
from typing import Any

from tableside import games


class _Discreet(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """Where it happened, and its kind. Its message could quote a card, a token or a telling."""
        kind, error, trace = exc_info
        # An author needs the message, and their draft holds nothing that they may not see.
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(trace))
        message = f": {error}" * any(name.startswith(games.DRAFT) for name in modules)
        return "".join(["Traceback:\n", *traceback.format_tb(trace), kind.__name__, message])


def keep_a_discreet_log() -> None:
    """Warnings and worse only: below that, uvicorn logs addresses, and a private link is one."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
