"""Who is at a table just now. It is not stored: after a restart, everyone has only just left."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from tableside.engine import Seat
from tableside.engine.seats import Viewer
from tableside.table.post import Silence, silence
from tableside.table.record import Record

HOST_AWAY = 600.0
BOTS_AFTER = 60.0
# Longer than it takes to reload a page, or to glance at another app.
_NOTICED_AFTER = 5.0


@dataclass(frozen=True)
class Absence:
    """The host's. Each figure is the seconds until the others may do that."""

    seat_a_bot: float
    take_over: float


class Attendance(Struct, frozen=True):
    here: Sequence[Seat] = ()
    host_away: Absence | None = None
    silence: Silence | None = None
    """By post, where nobody is away."""

    @property
    def overdue(self) -> Sequence[Viewer]:
        return self.silence.overdue if self.silence else ()

    def has_the_host(self, record: Record) -> bool:
        """Whether they can be expected to answer for their own seat."""
        return record.host in self.here or bool(self.silence and not self.silence.host_is_missed)

    @property
    def may_seat_bots(self) -> bool:
        return self.host_away is not None and not self.host_away.seat_a_bot

    @property
    def may_take_over(self) -> bool:
        if self.silence:
            return self.silence.host_is_gone
        return self.host_away is not None and not self.host_away.take_over

    @property
    def in_brief(self) -> object:
        """Without the ticking of the clock."""
        return self.here, bool(self.host_away), self.may_seat_bots, self.may_take_over, self.silence


def short_key(key: str) -> str:
    """Enough of a seat's key to know it by. Servers tell each other these."""
    return key[:12]


class Presence:
    def __init__(self, host_away: float) -> None:
        self.local: Counter[str] = Counter()
        """Open sockets here, by short key. Replaced, never changed, so any thread can read it."""
        self.stamp = object()
        """While this and the record's seats are the same, so is the attendance."""
        self.missed = 0.0
        """For how long the host has been."""
        self._elsewhere: frozenset[str] = frozenset()
        self._host_away = host_away
        self._host = ""
        self._silence: Silence | None = None

    def count(self, keys: Iterable[str], sockets: int) -> None:
        self.local = self.local + Counter(dict.fromkeys(map(short_key, keys), sockets))
        self.stamp = object()

    def count_elsewhere(self, short_keys: frozenset[str]) -> None:
        if short_keys != self._elsewhere:
            self._elsewhere, self.stamp = short_keys, object()

    def here(self, record: Record) -> list[Seat]:
        local, elsewhere = self.local, self._elsewhere
        short_keys = [short_key(player.key) for player in record.players]
        return [seat for seat, it in enumerate(short_keys) if it in local or it in elsewhere]

    def attendance(self, record: Record) -> Attendance:
        if record.post:
            here = self.here(record)
            return Attendance(here, None, silence(record, record.post, record.host in here))
        longest, missed = self._host_away, self.missed
        if missed < min(_NOTICED_AFTER, longest) or self._host != record.players[record.host].key:
            return Attendance(self.here(record))
        waits = (max(0, wait - missed) for wait in (min(BOTS_AFTER, longest), longest))
        return Attendance(self.here(record), Absence(*waits))

    def saw_the_host(self) -> None:
        self._note(0, self._host)

    def pass_time(self, record: Record, seconds: float) -> None:
        """Only time in which the others are at the table, and have not paused, counts."""
        here, host = self.here(record), record.players[record.host].key
        silent = self.attendance(record).silence if record.post else None
        if silent != self._silence:
            self._silence, self.stamp = silent, object()
        if record.post or record.host in here or host != self._host:
            self._note(0, host)
        elif here and not record.is_paused:
            self._note(self.missed + seconds, host)

    def _note(self, missed: float, host: str) -> None:
        if (missed, host) != (self.missed, self._host):
            self.missed, self._host, self.stamp = missed, host, object()
