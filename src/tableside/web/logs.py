"""The server's log, which holds nothing that anyone typed, holds or was dealt."""

import asyncio
import logging
import traceback
from typing import Any

from tableside import loading


class _WithoutMessages(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """Where it happened, and its kind. Its message could quote a card, a token or a telling."""
        kind, error, trace = exc_info
        # An author needs the message, and their draft holds nothing that they may not see.
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(trace))
        is_safe = kind is loading.Loop or any(name.startswith(loading.DRAFT) for name in modules)
        message = f": {error}" if is_safe else ""
        return "".join(["Traceback:\n", *traceback.format_tb(trace), kind.__name__, message])


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A request that is cut short as the server stops is not."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def keep_a_discreet_log() -> None:
    """Warnings and worse only: below that, uvicorn logs addresses, and a private link is one."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutMessages("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_is_a_fault)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
