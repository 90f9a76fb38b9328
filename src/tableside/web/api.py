"""The JSON API and its socket. docs/api.md describes them."""

import asyncio
from typing import Annotated, Any

from litestar import Request, Response, Router, delete, get, post, websocket
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, FromQuery, QueryParameter

from tableside import games
from tableside.loading.about import described
from tableside.props import random_tables
from tableside.table import NotSeated, Sent, Table
from tableside.table.backup import LARGEST_UPLOAD
from tableside.web import live
from tableside.web.common import Format, backup_file, ledger_file, story_file
from tableside.web.door import limit_costly, make_move, new_table, table_at, tables
from tableside.web.limits import refuse_deep
from tableside.web.messages import Patches, view_json, whole
from tableside.web.shapes import (
    Claimed,
    Created,
    Error,
    EventPage,
    Hello,
    NewClaim,
    NewSeat,
    NewTable,
    Seated,
    Shelved,
    ViewJson,
)
from tableside.web.subprocesses import subprocesses
from tableside.web.wire import Wire

Call = Request[Any, Any, Any]
HELLO_SECONDS = 30
REFUSALS = {
    status: ResponseSpec(Error, description=meaning, generate_examples=False)
    for status, meaning in {
        400: "The request cannot be read.",
        401: "The token opens no seat here.",
        403: "That is for someone else, such as the host.",
        404: "There is no such table.",
        409: "The rules do not allow that now.",
        413: "The request is too large.",
        429: "A limit has been reached. Try again later.",
        503: "The database cannot be used just now. Send the same request again.",
    }.items()
}


async def _opened(request: Call, code: str) -> tuple[Table, str | None]:
    """The table and the caller's token. A bad token is refused, never taken for a spectator."""
    if "authorization" not in request.headers:
        return await table_at(request, code, ()), None
    scheme, _, token = request.headers["authorization"].strip().partition(" ")
    table = await table_at(request, code, [token.strip()], to_enter=True)
    if scheme.lower() != "bearer" or not token.strip():
        raise NotSeated("Send your token as “Authorization: Bearer TOKEN”.")
    table.seated(token.strip())
    return table, token.strip()


async def _shallow(request: Call) -> None:
    refuse_deep(await request.body())


@get("/api/games", summary="List the games, with their house rules and presets")
async def list_games() -> list[dict[str, Any]]:
    return [described(game) for game in games.installed().values()]


@post("/", summary="Create a table", before_request=_shallow, responses=REFUSALS)
async def create_table(request: Call, data: NewTable) -> Created:
    table, token = await new_table(
        request,
        data.password,
        tables(request).create,
        data.game,
        data.name,
        data.options or {},
        data.preset,
    )
    return Created(table.seated(token), token, table.code)


@post("/{code:str}/seats", summary="Join a table", guards=[limit_costly], responses=REFUSALS)
async def join(request: Call, code: FromPath[str], data: NewSeat) -> Seated:
    table = await table_at(request, code, (), to_enter=True)
    return Seated(*await asyncio.to_thread(table.join, data.name, data.secret))


@post(
    "/{code:str}/claims",
    summary="Ask the host for a lost seat",
    guards=[limit_costly],
    responses=REFUSALS,
)
async def claim(request: Call, code: FromPath[str], data: NewClaim) -> Claimed:
    table = await table_at(request, code, (), to_enter=True)
    return Claimed(*await asyncio.to_thread(table.ask_for, data.seat))


@post("/{code:str}/start", summary="Begin the game", status_code=200, responses=REFUSALS)
async def start(request: Call, code: FromPath[str]) -> ViewJson:
    table, token = await _opened(request, code)
    await asyncio.to_thread(table.use, token, "start")
    return view_json(table.view(token))


@get("/{code:str}", summary="Look at a table", responses=REFUSALS)
async def look(request: Call, code: FromPath[str]) -> ViewJson:
    table, token = await _opened(request, code)
    return view_json(table.view(token))


@post(
    "/{code:str}/moves",
    summary="Make a move",
    before_request=_shallow,
    status_code=200,
    responses=REFUSALS,
)
async def move(request: Call, code: FromPath[str], data: Sent) -> ViewJson:
    table, token = await _opened(request, code)
    await make_move(request, table, token, data)
    return view_json(table.view(token))


@delete("/{code:str}", summary="Delete a table for good", responses=REFUSALS)
async def delete_table(request: Call, code: FromPath[str]) -> None:
    table, token = await _opened(request, code)
    await asyncio.to_thread(table.delete, token)


@get("/{code:str}/events", summary="Page back through events", responses=REFUSALS)
async def events(
    request: Call,
    code: FromPath[str],
    before: Annotated[int | None, QueryParameter(ge=1, lt=2**31)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=500)] = 100,
) -> EventPage:
    table, token = await _opened(request, code)
    return EventPage(await asyncio.to_thread(table.events, token, before, limit))


@get(
    "/{code:str}/story",
    summary="Download the story",
    guards=[limit_costly],
    media_type="text/markdown",
    responses=REFUSALS,
)
async def story(
    request: Call, code: FromPath[str], format: FromQuery[Format] = "md"
) -> Response[str]:
    return await story_file(*await _opened(request, code), format)


@get(
    "/{code:str}/ledger",
    summary="Download the ledger",
    guards=[limit_costly],
    media_type="text/csv",
    responses=REFUSALS,
)
async def ledger(request: Call, code: FromPath[str]) -> Response[str]:
    table, _ = await _opened(request, code)
    return await ledger_file(table)


@get(
    "/{code:str}/backup",
    summary="Download a campaign, as its GM",
    guards=[limit_costly],
    responses=REFUSALS,
)
async def download_backup(request: Call, code: FromPath[str]) -> Response[Any]:
    return await backup_file(*await _opened(request, code))


@post(
    "/restore",
    summary="Restore a campaign, sent as the backup itself",
    guards=[limit_costly],
    request_max_body_size=LARGEST_UPLOAD,
    responses=REFUSALS,
)
async def restore(request: Call) -> Created:
    # Headers are Latin-1 to the server, and UTF-8 to whoever typed this.
    password = (
        request.headers.get("tableside-password", "").encode("latin-1").decode(errors="replace")
    )
    table, token = await new_table(
        request, password, tables(request).restore_campaign, await request.body()
    )
    return Created(table.seated(token), token, table.code)


@post(
    "/{code:str}/random-tables",
    summary="Add a random table, sent as the file itself",
    guards=[limit_costly],
    request_max_body_size=random_tables.LARGEST_FILE,
    responses=REFUSALS,
)
async def add_random_table(
    request: Call, code: FromPath[str], name: FromQuery[str] = ""
) -> Shelved:
    """`table`, `column`, `result`, `header`, `numbers` and `strays` choose how it is read."""
    table, token = await _opened(request, code)
    table.seated(token)
    chosen = {asked: request.query_params.get(asked, "") for asked in random_tables.CHOICES}
    found = await subprocesses(request).run(random_tables.read, await request.body(), name, chosen)
    table_id = await asyncio.to_thread(table.shelve, token, found)
    return Shelved(table_id, found.title, found.die, found.warnings)


@websocket("/{code:str}/live")
async def follow(socket: live.Socket, code: FromPath[str]) -> None:
    async def converse(wire: Wire) -> None:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = live.decoded(await wire.read(), Hello)
        token, present = hello.token, Patches() if hello.changes else whole
        table = await table_at(socket, code, [token] if token else (), to_enter=bool(token))
        await live.Conversation(socket, wire, table, token, present).hold()

    await live.attend(socket, converse)


router = Router(
    "/api/tables",
    route_handlers=[
        create_table,
        join,
        claim,
        start,
        look,
        move,
        delete_table,
        events,
        story,
        ledger,
        download_backup,
        restore,
        add_random_table,
        follow,
    ],
)
