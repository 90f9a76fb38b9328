"""What a seat has yet to read: on the home page, and on coming back to a table."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, FromQuery, QueryParameter

from tableside.engine import Refusal, Seat
from tableside.engine.traits import traits_of
from tableside.table import Table
from tableside.table.bookmarks import MOST_MISSED, Bookmark, Bookmarks
from tableside.web import browser
from tableside.web.browser import Device, Visit
from tableside.web.cookies import MOST_TABLES
from tableside.web.door import Connection, table_at, tables
from tableside.web.look import templates

TABLES_LISTED = 20
AnId = Annotated[int, QueryParameter(ge=0, lt=2**31 - 1)]
_MARK = re.compile(r"read (\d{1,9}) (\d{1,9})( now)?", re.ASCII)


@dataclass(frozen=True)
class Listed:
    """One of "Your tables"."""

    table: Table
    title: str
    is_my_turn: bool
    new: int

    @property
    def news(self) -> str:
        new = f"{MOST_MISSED}+ new" if self.new >= MOST_MISSED else f"{self.new} new"
        if self.is_my_turn:
            return f"Your turn · {new}" if self.new else "Your turn"
        return new if self.new else ""


def my_tables(connection: Connection) -> list[Listed]:
    """Those that wait for this browser come first, and then those with news. It reads the disk."""
    mine, everyone = list[Listed](), tables(connection)
    for code in browser.known_codes(connection)[:MOST_TABLES]:
        with suppress(Refusal):
            # Not through the door: a cookie for a table that has gone is no wrong guess.
            table = everyone.find(code)
            if seats := Device(connection, table).seats:
                new = (everyone.bookmarks.missed(table.snapshot, it).count for it in seats)
                mine.append(
                    Listed(table, _title(table, seats), any(map(table.is_turn_of, seats)), max(new))
                )
    return sorted(mine, key=lambda it: (not it.is_my_turn, not it.new))[:TABLES_LISTED]


def _title(table: Table, seats: Mapping[Seat, str]) -> str:
    """A campaign's stage has a scene's title, and a sheet says which evening it is."""
    if table.misfit:
        return "On hold"
    return table.view(seats[min(seats)] if traits_of(table.game).has_sheets else None).scene.title


@get("/t/{code:str}/missed")
async def what_was_missed(
    request: Visit,
    code: FromPath[str],
    up_to: AnId,
    seat: FromQuery[int | None] = None,
    story: AnId = 0,
    talk: AnId = 0,
    since: Annotated[int | None, QueryParameter(ge=0, lt=2**31)] = None,
) -> Response[dict[str, object]]:
    """The page has itself read `story` and `talk`. It is showing what came after `since`."""
    table = await table_at(request, code)
    reader, snapshot = table.seated(Device(request, table).token(seat)), table.snapshot
    bookmarks = tables(request).bookmarks

    def look() -> dict[str, object]:
        mark = bookmarks.of(snapshot, reader).or_later(Bookmark(story, talk))
        mark = mark if since is None else Bookmark(since, mark.talk)
        missed = bookmarks.missed(snapshot, reader, mark, up_to)
        html = templates.get_template("missed.html").render(missed=missed, table=table)
        return {"html": html, "story": mark.story, "talk": mark.talk, "unread": len(missed.talk)}

    return Response(await asyncio.to_thread(look), headers={"Cache-Control": "no-store"})


class PageReader:
    """Hears from one page how far it has read. That takes the place of a heartbeat."""

    def __init__(
        self, bookmarks: Bookmarks, table: Table, device: Device, token: str | None
    ) -> None:
        self._bookmarks, self._table, self._device, self._token = bookmarks, table, device, token

    def hear(self, message: str | bytes) -> bool:
        """Whether it was such a message."""
        if not (isinstance(message, str) and (said := _MARK.fullmatch(message))):
            return False
        table, record = self._table, self._table.snapshot.record
        if (seat := table.seat_of(self._token)) is not None:
            # Those who share a phone at a live table are all following the one game.
            seats: list[Seat] = [seat] if record.post else list(self._device.seats)
            mark = Bookmark(*(min(int(it), record.last_event) for it in said.group(1, 2)))
            names = [name for each, name in record.names.items() if each in seats]
            self._bookmarks.move(table.code, names, mark)
            if said[3]:
                self.leave()
        return True

    def leave(self) -> None:
        self._bookmarks.save_soon(self._table.code)
