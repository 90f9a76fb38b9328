"""The pages, and the socket that keeps the table page live."""

import asyncio
from contextlib import suppress
from typing import Any

from litestar import Request, Response, Router, get, post, websocket
from litestar.params import FromPath, FromQuery

from tableside import games
from tableside.engine import Refusal
from tableside.table import NoSuchTable, Table, View
from tableside.table.keys import read_code
from tableside.web import browser, live
from tableside.web.browser import go_to, go_to_seat, page, token_for
from tableside.web.common import status_of, story_file, table_at, tables
from tableside.web.look import rules_html, stylesheet
from tableside.web.screen import Screen, Updates

Visit = Request[Any, Any, Any]
TABLES_LISTED = 8


async def _form(request: Visit) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


def _number(text: str) -> int:
    """-1 for anything else, which is no seat and no moment."""
    return int(text) if text.isdecimal() and len(text) < 10 else -1


async def _home(request: Visit, refusal: Refusal | None = None, **typed: str) -> Response[str]:
    mine: list[View] = []
    for code in browser.known_codes(request)[:TABLES_LISTED]:
        with suppress(Refusal):
            table = await table_at(request, code)
            mine.append(table.view(token_for(request, table)))
    return page(
        request,
        "home.html",
        status_of(refusal) if refusal else 200,
        games=games.installed().values(),
        mine=[view for view in mine if view.seat is not None],
        error=str(refusal or ""),
        typed=typed,
    )


@get("/")
async def home(request: Visit) -> Response[str]:
    return await _home(request)


@post("/")
async def create_table(request: Visit) -> Response[str]:
    form = await _form(request)
    game, name = form.get("game", ""), form.get("name", "")
    try:
        table, token = await asyncio.to_thread(tables(request).create, game, name, {})
    except Refusal as refusal:
        return await _home(request, refusal, game=game, name=name)
    return go_to_seat(request, table.code, token)


@get("/join")
async def find_table(request: Visit, code: FromQuery[str] = "") -> Response[str]:
    try:
        # People paste the whole invitation too.
        table = await table_at(request, code.strip().rstrip("/").rpartition("/")[2])
    except NoSuchTable as refusal:
        return await _home(request, refusal, code=code)
    return go_to(request, f"t/{table.code}")


def _table_page(
    request: Visit, table: Table, refusal: Refusal | None = None, name: str = ""
) -> Response[str]:
    screen = Screen(table.view(token_for(request, table)), browser.invitation(request, table))
    status = status_of(refusal) if refusal else 200
    return page(
        request,
        "table.html",
        status,
        screen=screen,
        view=screen.view,
        error=str(refusal or ""),
        name=name,
    )


@get("/t/{code:str}")
async def at_table(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    if request.scope["raw_path"] != f"/t/{table.code}".encode():
        return go_to(request, f"t/{table.code}")
    return _table_page(request, table)


@post("/t/{code:str}")
async def sit_down(request: Visit, code: FromPath[str]) -> Response[str]:
    """Join by name, or ask for a lost seat by its number."""
    table, form = await table_at(request, code), await _form(request)
    if table.seat_of(token_for(request, table)) is not None:
        return go_to(request, f"t/{table.code}")
    await asyncio.to_thread(table.stop_asking, token_for(request, table))
    if "cancel" in form:
        return go_to(request, f"t/{table.code}")
    try:
        if "seat" in form:
            _, token = await asyncio.to_thread(table.ask_for, _number(form["seat"]))
        else:
            _, token = await asyncio.to_thread(table.join, form.get("name", ""))
    except Refusal as refusal:
        return _table_page(request, table, refusal, form.get("name", ""))
    return go_to_seat(request, table.code, token)


@get("/t/{code:str}/seat/{token:str}")
async def open_seat(request: Visit, code: FromPath[str], token: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    await asyncio.to_thread(table.catch_up)
    table.seated(token)
    return go_to_seat(request, table.code, token)


@get("/t/{code:str}/next")
async def next_table(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    token = token_for(request, table)
    sequel = await table_at(request, table.view(token).next_table or table.code)
    if token and sequel.seat_of(token) is not None:
        return go_to_seat(request, sequel.code, token)
    return go_to(request, f"t/{sequel.code}")


@websocket("/t/{code:str}/live")
async def follow(socket: live.Socket, code: FromPath[str], after: FromQuery[int] = 0) -> None:
    """`after` is the last event that the page has seen."""
    await socket.accept()
    try:
        table = await table_at(socket, code)
    except Refusal as refusal:
        await live.turn_away(socket, refusal)
        return
    updates = Updates(browser.invitation(socket, table), after)
    await live.Conversation(socket, table, token_for(socket, table), updates).hold()


async def _story_page(
    request: Visit, table: Table, refusal: Refusal | None = None
) -> Response[str]:
    token = token_for(request, table)
    story = await asyncio.to_thread(table.story, token)
    status = status_of(refusal) if refusal else 200
    context = {"story": story, "view": table.view(token), "error": str(refusal or "")}
    return await asyncio.to_thread(page, request, "story_page.html", status, **context)


@get("/t/{code:str}/story")
async def read_story(request: Visit, code: FromPath[str]) -> Response[str]:
    return await _story_page(request, await table_at(request, code))


@post("/t/{code:str}/story")
async def edit_story(request: Visit, code: FromPath[str]) -> Response[str]:
    table, form = await table_at(request, code), await _form(request)
    token, moment = token_for(request, table), _number(form.get("moment", ""))
    try:
        if "text" in form:
            await asyncio.to_thread(table.use, token, "retell", moment=moment, text=form["text"])
        else:
            await asyncio.to_thread(table.use, token, "withdraw", moment=moment)
    except Refusal as refusal:
        return await _story_page(request, table, refusal)
    return go_to(request, f"t/{table.code}/story#moment-{moment}")


@get(["/t/{code:str}/story.md", "/t/{code:str}/story.html"])
async def download_story(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    markdown = request.url.path.endswith(".md")
    return await story_file(table, token_for(request, table), "md" if markdown else "html")


@get("/rules/{game_id:str}")
async def rules(
    request: Visit, game_id: FromPath[str], table: FromQuery[str] = ""
) -> Response[str]:
    game = games.find(game_id)
    return page(request, "rules.html", game=game, rules=rules_html(game), table=read_code(table))


@get("/look.css", media_type="text/css")
async def look() -> str:
    return stylesheet()


router = Router(
    "/",
    route_handlers=[
        home,
        create_table,
        find_table,
        at_table,
        sit_down,
        open_seat,
        next_table,
        follow,
        read_story,
        edit_story,
        download_story,
        rules,
        look,
    ],
    guards=[browser.same_origin],
    include_in_schema=False,
)
