"""How much one client may ask of the server. docs/hosting.md lists the figures."""

import re
import time
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address
from itertools import accumulate
from math import ceil

from tableside.engine import Refusal, counted, listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

USUAL = {"moves": 1000, "tables": 300, "guesses": 60, "chores": 600, "sockets": 300}
DEEPEST_JSON = 20
_MOST_REMEMBERED = 50_000
_STRINGS = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")


class TooMany(Refusal):
    """A limit has been reached. The same request may work later."""


@dataclass
class Meter:
    """Allows `most` at once, and regains that many in `seconds`. With a `most` of 0, anything."""

    most: int
    seconds: int
    what: str

    def __post_init__(self) -> None:
        self._full_at: dict[Hashable, float] = {}

    def check(self, client: Hashable) -> None:
        if not self.most:
            return
        wait = self._full_at.get(client, 0) - time.monotonic() - self.seconds * (1 - 1 / self.most)
        if wait > 1e-6:
            later = counted(ceil(wait), "second") if wait < 90 else f"{ceil(wait / 60)} minutes"
            raise TooMany(f"Too many {self.what.format(f'{self.most:,}')}. Try again in {later}.")

    def take(self, client: Hashable) -> None:
        self.check(client)
        if self.most:
            now = time.monotonic()
            self._full_at[client] = (
                max(now, self._full_at.pop(client, 0)) + self.seconds / self.most
            )
            if len(self._full_at) > _MOST_REMEMBERED:
                del self._full_at[next(iter(self._full_at))]


class Limits:
    """For the event loop's thread alone."""

    def __init__(self, changed: Mapping[str, str]) -> None:
        for name, value in changed.items():
            if name not in USUAL:
                raise Malformed(
                    f"There is no limit called {quoted(name)}. Choose {listed(USUAL, 'or')}."
                )
            if not (value.isdecimal() and len(value) < 10):
                raise Malformed(f"The limit on {name} must be a whole number, or 0 for none.")
        most = USUAL | {name: int(value) for name, value in changed.items()}
        self.moves = Meter(most["moves"], 10, "moves: the limit is {} in ten seconds")
        self.tables = Meter(most["tables"], 3600, "new tables: the limit is {} an hour")
        self.guesses = Meter(
            most["guesses"], 60, "wrong codes or passwords: the limit is {} a minute"
        )
        self.costly = Meter(
            most["chores"], 60, "joins, uploads or downloads: the limit is {} a minute"
        )
        self._most_sockets = most["sockets"]
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def socket_for(self, client: str) -> Iterator[None]:
        if 0 < self._most_sockets <= self._sockets[client]:
            raise TooMany(
                f"Too many open pages: the limit is {self._most_sockets:,} from one address."
            )
        self._sockets[client] += 1
        try:
            yield
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]


def address_block(address: str) -> str:
    """A home has one IPv4 address, but a whole block of IPv6 ones."""
    try:
        ip = ip_address(address)
    except ValueError:
        return address
    if not isinstance(ip, IPv6Address):
        return address
    return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))


def refuse_deep(message: str | bytes) -> None:
    """Before anything recurses into it."""
    text = message.decode(errors="replace") if isinstance(message, bytes) else message
    if text.count("[") + text.count("{") > DEEPEST_JSON:
        brackets = _BRACKETS.findall(_STRINGS.sub("", text))
        if (
            max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0)
            > DEEPEST_JSON
        ):
            raise Malformed(
                f"That cannot be read: JSON can be nested {DEEPEST_JSON} deep at the most."
            )
