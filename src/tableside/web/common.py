"""What the pages and the API share."""

import asyncio
from typing import Any, Literal

from litestar import Response

from tableside import loading
from tableside.engine import Refusal
from tableside.engine.refusal import Malformed, NotYours
from tableside.loading.about import theme
from tableside.story import as_html, as_markdown
from tableside.story.spreadsheet import ledger_csv
from tableside.table import NoSuchTable, NotSeated, Table, Unavailable
from tableside.table.uploads import NoSuchGame
from tableside.web.limits import TooMany

Format = Literal["md", "html"]

LARGEST_MESSAGE = 100_000
SELF_CONTAINED = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


def apology_for(fault: BaseException) -> str:
    """For players. The fault's own message could give a secret away."""
    if isinstance(fault, loading.Loop):
        return "The game’s code got stuck, so nothing was changed. The server’s log says where."
    return "Something went wrong on the server, and nothing was changed. Try again."


class Gone(Refusal):
    pass


_STATUSES = {
    Malformed: 400,
    NotSeated: 401,
    NotYours: 403,
    NoSuchTable: 404,
    NoSuchGame: 404,
    Gone: 404,
    TooMany: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 409)


def download(name: str, content: str | bytes, media_type: str) -> Response[Any]:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', **SELF_CONTAINED}
    return Response(content, media_type=media_type, headers=headers)


async def ledger_file(table: Table) -> Response[str]:
    text = await asyncio.to_thread(lambda: ledger_csv(table.ledger()))
    return download(f"ledger-{table.code}.csv", text, "text/csv")


async def backup_file(table: Table, token: str | None) -> Response[bytes]:
    data = await asyncio.to_thread(table.backup_for, token)
    return download(f"campaign-{table.code}.json", data, "application/json")


async def story_file(table: Table, token: str | None, format: Format) -> Response[str]:
    def write() -> tuple[str, str]:
        story = table.story(token)
        text = as_markdown(story) if format == "md" else as_html(story, theme(story.game))
        return f"{story.game.id}-{table.code}.{format}", text

    name, text = await asyncio.to_thread(write)
    return download(name, text, "text/markdown" if format == "md" else "text/html")
