"""Keeps a browser's seats for as long as they are in use, and its cookies few enough to send."""

import asyncio

from litestar import Response

from tableside.engine import Refusal
from tableside.engine.traits import traits_of
from tableside.table import NoSuchTable
from tableside.web import browser
from tableside.web.browser import Device
from tableside.web.door import COOKIE, Connection, limit_costly, tables
from tableside.web.limits import TooMany

MOST_TABLES = 60
"""About 3 KB. Proxies and sockets refuse a header of 8 KB. A shared phone's cookies are longer."""
MOST_BYTES = 4000
# Each is a header of the reply, and a proxy may allow those only 4 KB.
DROPPED_AT_ONCE = 20
LOOKED_AT = 200


async def tend(connection: Connection, response: Response[str], device: Device) -> None:
    """On each visit to a table."""
    browser.renew(connection, response, device)
    others = [code for code in browser.known_codes(connection) if code != device.code]
    size = sum(len(COOKIE + code + connection.cookies[COOKIE + code]) for code in others)
    if len(others) < MOST_TABLES and size < MOST_BYTES:
        return
    try:
        limit_costly(connection)
    except TooMany:
        return
    oldest_first = others[::-1][:LOOKED_AT]
    await asyncio.to_thread(oldest_first.sort, key=lambda code: _worth(connection, code))
    for code in oldest_first[: min(DROPPED_AT_ONCE, len(others) // 4 + 1)]:
        browser.forget(connection, response, code)


def _worth(connection: Connection, code: str) -> int:
    """A seat that is gone is worth least, then a finished game's, and a campaign's the most."""
    try:
        table = tables(connection).find(code)
        if not Device(connection, table).seats:
            return 0
        is_over = table.view(None).status == "over"
    except NoSuchTable:
        return 0
    except Refusal:
        return 3
    return 1 if is_over else 3 if traits_of(table.game).open_ended else 2
