"""Remembers whether the database is in trouble, for the log and for `/healthz`."""

import logging
import time

log = logging.getLogger(__name__)

DAMAGED = "it is damaged"
SILENT = "it does not answer"
FULL = "its disk is full"
_REPEAT_SECONDS = 60


class Health:
    def __init__(self) -> None:
        self.trouble = ""
        self._logged_at: dict[str, float] = {}
        self._awaits_good_news = False

    def failed(self, cause: str) -> None:
        if self.trouble != DAMAGED:
            self.trouble = cause
        now = time.monotonic()
        if now - self._logged_at.get(cause, -_REPEAT_SECONDS) >= _REPEAT_SECONDS:
            self._logged_at[cause], self._awaits_good_news = now, True
            advice = " Restore a backup, and start again." if cause == DAMAGED else ""
            log.error("The database cannot be used: %s.%s", cause, advice)

    def wrote(self) -> None:
        """Damage is not mended by a write to some other part."""
        if self.trouble and self.trouble != DAMAGED:
            self.trouble = ""
            if self._awaits_good_news:
                self._awaits_good_news = False
                log.warning("The database can be used again.")
