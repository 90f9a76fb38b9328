"""The pages, and the socket that keeps the table page live."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from litestar import Response, Router, get, post, websocket
from litestar.params import FromPath, FromQuery

from tableside import games
from tableside.engine import Refusal, Seat, presets
from tableside.table import NoSuchTable, Table, Unavailable
from tableside.web import browser, cookies, live, reading
from tableside.web.browser import (
    NAMELESS,
    Device,
    Visit,
    as_number,
    go_to,
    go_to_seat,
    page,
    posted,
)
from tableside.web.common import Gone, status_of, story_file
from tableside.web.door import cookie_tokens, limit_costly, new_table, table_at, tables
from tableside.web.invitation import seat_link
from tableside.web.look import stylesheet
from tableside.web.page.updates import Updates, all_drawn, first_screen
from tableside.web.wire import Wire


def _my_games(request: Visit) -> dict[str, str]:
    with suppress(Unavailable):
        return tables(request).uploads.made_by(browser.maker_tokens(request))
    return {}


async def _home(request: Visit, refusal: Refusal | None = None, **typed: str) -> Response[str]:
    mine = await asyncio.to_thread(reading.my_tables, request)
    return page(
        request,
        "home.html",
        status_of(refusal) if refusal else 200,
        games=sorted(games.installed().values(), key=lambda game: not games.is_added(game)),
        mistakes=list(request.app.state.mistakes),
        mine=mine,
        made=await asyncio.to_thread(_my_games, request),
        error=str(refusal or ""),
        typed=typed,
    )


@get("/")
async def home(request: Visit) -> Response[str]:
    return await _home(request)


@post("/")
async def create_table(request: Visit) -> Response[str]:
    form = await posted(request)
    alone = form.get("alone", "")
    game, name = alone or form.get("game", ""), form.get("name", "")
    preset = presets.first(games.find(game)) if game in games.installed() else None
    try:
        if "test" in form:
            players, password = as_number(form["test"]), form.get("password")
            table, tokens = await new_table(
                request, password, tables(request).create_test, game, players, preset
            )
            return go_to_seat(request, table.code, tokens)
        if alone:
            create = tables(request).create_alone
            table, tokens = await new_table(
                request, form.get("password"), create, game, name.strip() or NAMELESS, preset
            )
            return go_to_seat(request, table.code, tokens)
        table, token = await new_table(
            request, form.get("password"), tables(request).create, game, name, {}, preset
        )
    except Refusal as refusal:
        return await _home(request, refusal, game=game, name=name)
    return go_to_seat(request, table.code, [token])


@get("/join")
async def find_table(request: Visit, code: FromQuery[str] = "") -> Response[str]:
    try:
        table = await table_at(request, code, to_enter=True)
    except NoSuchTable as refusal:
        return await _home(request, refusal, code=code)
    return go_to(request, f"t/{table.code}")


async def _table_page(
    request: Visit, table: Table, refusal: Refusal | None = None, name: str = ""
) -> Response[str]:
    device = Device(request, table)
    screen = first_screen(table.view(device.token()), browser.invitation(request, table), device)
    template = "table.html" if table.admits(device.tokens) else "door.html"
    shown: dict[str, Any] = {
        "screen": screen,
        "view": screen.view,
        "error": str(refusal or ""),
        "name": name,
    }
    shown["regions"] = all_drawn(screen, name) if template == "table.html" else {}
    response = page(request, template, status_of(refusal) if refusal else 200, **shown)
    await cookies.tend(request, response, device)
    return response


@get("/t/{code:str}")
async def at_table(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code, to_enter=True)
    if request.scope["raw_path"] != f"/t/{table.code}".encode():
        return go_to(request, f"t/{table.code}")
    if not Device(request, table).seats and (seats := _seats_carried_over(request, table)):
        return go_to_seat(request, table.code, seats.values())
    return await _table_page(request, table)


def _seats_carried_over(request: Visit, table: Table) -> dict[Seat, str]:
    """A game that is played again opens to the last one's tokens."""
    tokens = (it for code in browser.known_codes(request) for it in cookie_tokens(request, code))
    return {seat: token for token in tokens if (seat := table.seat_of(token)) is not None}


@post("/t/{code:str}", guards=[limit_costly])
async def sit_down(request: Visit, code: FromPath[str]) -> Response[str]:
    """Join by name, or ask for a lost seat by its number. With `also`, as well as those held."""
    table, form = await table_at(request, code, to_enter=True), await posted(request)
    device = Device(request, table)
    for token in device.tokens:
        await asyncio.to_thread(table.stop_asking, token)
    if "cancel" in form or (device.seats and "also" not in form):
        return go_to(request, f"t/{table.code}")
    try:
        if "seat" in form:
            _, token = await asyncio.to_thread(table.ask_for, as_number(form["seat"]))
        else:
            _, token = await asyncio.to_thread(
                table.join, form.get("name", ""), browser.device_secret(request)
            )
    except Refusal as refusal:
        return await _table_page(request, table, refusal, form.get("name", ""))
    return await _sit_with(request, table, dict.fromkeys([*device.seats.values(), token]))


async def _sit_with(request: Visit, table: Table, tokens: Collection[str]) -> Response[str]:
    await _note_phone(table, tokens)
    return go_to_seat(request, table.code, tokens)


async def _note_phone(table: Table, tokens: Collection[str]) -> None:
    # A table that cannot be written to just now can still be looked at.
    with suppress(Unavailable):
        await asyncio.to_thread(table.note_phone, tokens)


@get("/t/{code:str}/screen")
async def shared_screen(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    screen = first_screen(table.view(None), browser.invitation(request, table), None)
    return page(request, "stage.html", screen=screen, view=screen.view, regions=all_drawn(screen))


@get("/t/{code:str}/seat/{token:str}")
async def open_seat(request: Visit, code: FromPath[str], token: FromPath[str]) -> Response[str]:
    table = await table_at(request, code, [token], to_enter=True)
    seats = Device(request, table).seats | {table.seated(token): token}
    return await _sit_with(request, table, seats.values())


@get("/t/{code:str}/link")
async def private_link(
    request: Visit, code: FromPath[str], seat: FromQuery[int | None] = None
) -> Response[str]:
    """On a page of its own, so that the table page never holds a token."""
    table = await table_at(request, code)
    token = Device(request, table).token(seat)
    table.seated(token)
    here = browser.own_address(request)
    link = seat_link(browser.reach(request).for_friends(here) or here, table.code, token or "")
    response = page(request, "link.html", view=table.view(token), link=link)
    response.set_header("Cache-Control", "no-store")
    return response


@post("/t/{code:str}/link", guards=[limit_costly])
async def keep_link(
    request: Visit, code: FromPath[str], seat: FromQuery[int | None] = None
) -> Response[str]:
    table = await table_at(request, code)
    await asyncio.to_thread(table.note_link_kept, Device(request, table).token(seat))
    return go_to(request, f"t/{table.code}")


@get("/t/{code:str}/next")
async def next_table(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    sequel = await table_at(request, table.view(None).room.next_table or table.code, to_enter=True)
    seats = _seats_carried_over(request, sequel) | Device(request, sequel).seats
    return go_to_seat(request, sequel.code, seats.values())


@websocket("/t/{code:str}/live")
async def follow(
    socket: live.Socket,
    code: FromPath[str],
    after: FromQuery[int] = 0,
    seat: FromQuery[int | None] = None,
    shared: FromQuery[bool] = False,
    fragments: FromQuery[bool] = False,
) -> None:
    """`after` is the last event that the page has seen, and `seat` is who has the phone."""

    async def converse(wire: Wire) -> None:
        if not fragments:
            # A page that has been open since release 1 loads itself again on hearing this.
            raise Gone("The server has been upgraded.")
        table = await table_at(socket, code)
        held = Device(socket, table)
        device = None if shared else held
        await _note_phone(table, held.tokens)
        link = browser.invitation(socket, table)
        updates = Updates(table.code, link, device, after)
        token = device.token(seat) if device else None
        reader = reading.PageReader(tables(socket).bookmarks, table, held, token)
        try:
            await live.Conversation(
                socket, wire, table, token, updates, held.tokens, updates.hear, reader.hear
            ).hold()
        finally:
            reader.leave()

    await live.attend(socket, converse)


@post("/t/{code:str}/delete")
async def delete_table(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    device = Device(request, table)
    seat = next(filter(table.may_delete, device.seats), None)
    await asyncio.to_thread(table.delete, device.token(seat))
    return go_to(request, "")


async def _story_page(
    request: Visit, table: Table, seat: int | None, refusal: Refusal | None = None, typed: str = ""
) -> Response[str]:
    """On a shared phone, `seat` is who writes. It shows no secret, since Back would show it too."""
    device = Device(request, table)
    story = await asyncio.to_thread(table.story, device.token())
    names = {} if table.misfit else table.view(None).room.players
    status = status_of(refusal) if refusal else 200
    context = {
        "story": story,
        "code": table.code,
        "seat": table.seat_of(device.token(seat)) if names else None,
        "writers": {each: name for each, name in names.items() if each in device.seats},
        "error": str(refusal or ""),
        "typed": typed,
    }
    return await asyncio.to_thread(page, request, "story_page.html", status, **context)


@get("/t/{code:str}/story", guards=[limit_costly])
async def read_story(
    request: Visit, code: FromPath[str], seat: FromQuery[int | None] = None
) -> Response[str]:
    return await _story_page(request, await table_at(request, code), seat)


@post("/t/{code:str}/story", guards=[limit_costly])
async def edit_story(
    request: Visit, code: FromPath[str], seat: FromQuery[int | None] = None
) -> Response[str]:
    table, form = await table_at(request, code), await posted(request)
    token, moment = Device(request, table).token(seat), as_number(form.get("moment", ""))
    try:
        tool, words = ("retell", {"text": form["text"]}) if "text" in form else ("withdraw", {})
        stands_on = await asyncio.to_thread(table.use, token, tool, moment=moment, **words)
    except Refusal as refusal:
        return await _story_page(request, table, seat, refusal, form.get("text", ""))
    again = f"story?seat={table.seated(token)}&saved={stands_on}#moment-{moment}"
    return go_to(request, f"t/{table.code}/{again}")


@get(["/t/{code:str}/story.md", "/t/{code:str}/story.html"], guards=[limit_costly])
async def download_story(request: Visit, code: FromPath[str]) -> Response[str]:
    table = await table_at(request, code)
    markdown = request.url.path.endswith(".md")
    return await story_file(table, Device(request, table).token(), "md" if markdown else "html")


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
        shared_screen,
        open_seat,
        private_link,
        keep_link,
        next_table,
        follow,
        reading.what_was_missed,
        delete_table,
        read_story,
        edit_story,
        download_story,
        look,
    ],
    guards=[browser.same_origin],
    include_in_schema=False,
)
