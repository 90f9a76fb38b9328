"""The server's log, which holds nothing that anyone typed, holds or was dealt."""

import logging
import traceback
from typing import Any


class _Discreet(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """Where it happened, and its kind. Its message could quote a card, a token or a telling."""
        kind, _, trace = exc_info
        return "".join(["Traceback:\n", *traceback.format_tb(trace), kind.__name__ if kind else ""])


def keep_a_discreet_log() -> None:
    """Warnings and worse only: below that, uvicorn logs addresses, and a private link is one."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
