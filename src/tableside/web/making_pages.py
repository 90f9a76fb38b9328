"""Making a game from a sheet: sending it, seeing it, keeping it, and revising it."""

import asyncio
import csv
import io
from importlib import resources
from typing import Any

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from tableside import games
from tableside.engine import Refusal
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.sheet_games import FORMATS, LARGEST_FILE, Cells, cells_in, cells_of, starts_in
from tableside.sheet_games.rewriting import rows_of
from tableside.story.preview import Preview, preview_of
from tableside.story.spreadsheet import as_csv
from tableside.table.keys import new_token
from tableside.table.record import NAME
from tableside.table.uploads import Upload
from tableside.web import browser, uploading
from tableside.web.browser import NAMELESS, Visit, go_to, go_to_seat, maker_tokens, page
from tableside.web.common import download, status_of
from tableside.web.door import check_password, limit_costly, new_table, tables, upload_at
from tableside.web.subprocesses import subprocesses

LARGEST_FORM = 2 * LARGEST_FILE
LONGEST_TO_EDIT = 500_000


def _form(request: Visit, refusal: Refusal | None = None, **shown: Any) -> Response[str]:
    usual = {"preview": None, "pasted": "", "format": "", "revising": None, "password": ""}
    response = page(
        request,
        "make.html",
        status_of(refusal) if refusal else 200,
        mistakes=str(refusal or "").splitlines(),
        formats=FORMATS,
        examples=_examples(),
        **usual | shown,
    )
    # It may hold the server's password, and every role's secrets.
    response.set_header("Cache-Control", "no-store")
    return response


def _examples() -> list[type[AnyGame]]:
    """The installed sheets that anyone may read whole."""
    sheets = (game for game in games.installed().values() if cells_of(game))
    return [game for game in sheets if not (game.has_secrets or games.is_added(game))]


def _to_edit(rows: list[list[str]]) -> str:
    """Unlike a download, it is bound for no spreadsheet, so no cell needs guarding."""
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return text if len(text := file.getvalue()) <= LONGEST_TO_EDIT else ""


async def _sent(request: Visit, revising: Upload | None) -> Response[str]:
    """First for a preview, and then with `previewed` and what to do with it, to keep it."""
    form = await request.form()
    format, password = str(form.get("format") or ""), str(form.get("password") or "")
    pasted = str(form.get("pasted") or "")
    shown: dict[str, Any] = {"format": format, "revising": revising and revising.game}
    shown["pasted"] = pasted if len(pasted) <= LONGEST_TO_EDIT else ""
    try:
        check_password(request, password, "to make a game")
        shown["password"] = password
        data, name = await uploading.file_in(form, LARGEST_FILE)
        if not data.strip():
            raise Malformed("Choose a file, or paste its cells.")
        if not name and len(data) <= LONGEST_TO_EDIT:
            shown["pasted"] = data.decode(errors="replace")
        if len(data) <= LARGEST_FILE:
            # Even with mistakes, which may only be of its format.
            shown["packed"] = await asyncio.to_thread(uploading.packed, data)
            shown["name"] = name[-uploading.LONGEST_NAME :]
        preview: Preview = await subprocesses(request).run(preview_of, data, name, format)
        shown["preview"] = preview
        if then := str(form.get("then") or ""):
            host = NAME.read(str(form.get("host") or "").strip() or NAMELESS)
            return await _keep(request, preview.cells, revising, then, host, password)
    except Refusal as refusal:
        return await asyncio.to_thread(_form, request, refusal, **shown)
    return await asyncio.to_thread(_form, request, **shown)


async def _keep(
    request: Visit, cells: Cells, revising: Upload | None, then: str, host: str, password: str
) -> Response[str]:
    everyone, tokens = tables(request), maker_tokens(request) or [new_token()]
    # A game that is kept costs as much as a table does, and counts as one.
    if revising:
        game_id = revising.game.id
        await new_table(request, password, everyone.uploads.revise, game_id, cells, tokens)
    else:
        game_id = await new_table(request, password, everyone.uploads.add, cells, tokens[0])
    if then == "play":
        table, token = await asyncio.to_thread(everyone.create, game_id, host, {})
        response = go_to_seat(request, table.code, [token])
    else:
        response = go_to(request, f"{'lab' if then == 'lab' else 'games'}/{game_id}")
    browser.remember_maker(request, response, tokens)
    return response


@get("/make")
async def new_sheet(request: Visit) -> Response[str]:
    return _form(request)


@post("/make", request_max_body_size=LARGEST_FORM)
async def send_sheet(request: Visit) -> Response[str]:
    return await _sent(request, None)


@get("/make/templates/{name:str}")
async def download_template(name: FromPath[str]) -> Response[str]:
    """Or one of the games that come as sheets."""
    stem = name.removesuffix(".csv")
    cells = next((cells_of(game) for game in _examples() if game.id == stem), None)
    if stem in FORMATS:
        file = resources.files("tableside.sheet_games") / "templates" / f"{stem}.csv"
        cells = cells_in(file.read_bytes())
    if cells is None:
        raise NotFoundException
    return download(f"{stem}.csv", as_csv(rows_of(cells)), "text/csv")


@get("/make/private/{token:str}")
async def open_private_link(request: Visit, token: FromPath[str]) -> Response[str]:
    if not await asyncio.to_thread(tables(request).uploads.made_by, [token]):
        raise Malformed("No game belongs to this private link. It may be cut short.")
    response = go_to(request, "")
    # Never first, or whoever sent the link would own all that this browser uploads later.
    own, *others = maker_tokens(request) or [new_token()]
    browser.remember_maker(request, response, [own, token, *others])
    return response


@get("/games/{game_id:str}")
async def shared_game(request: Visit, game_id: FromPath[str]) -> Response[str]:
    """Anyone who has this link can start a table."""
    upload, here = await upload_at(request, game_id), browser.own_address(request)
    address, token = (
        browser.reach(request).for_friends(here),
        upload.token_among(maker_tokens(request)),
    )
    response = page(
        request,
        "game.html",
        game=upload.game,
        link=f"{address or here}/games/{game_id}",
        is_reachable=address is not None,
        private_link=token and f"{address or here}/make/private/{token}",
    )
    response.set_header("Cache-Control", "no-store")
    if token:
        browser.remember_maker(request, response, maker_tokens(request))
    return response


async def _their_own(request: Visit, game_id: str) -> tuple[Upload, Cells]:
    upload = await upload_at(request, game_id)
    upload.must_be_theirs(maker_tokens(request))
    cells = cells_of(upload.game)
    assert cells
    return upload, cells


@get("/games/{game_id:str}/revise")
async def revise(request: Visit, game_id: FromPath[str]) -> Response[str]:
    """Its query can have house rules from the lab. The preview then has those numbers."""
    upload, cells = await _their_own(request, game_id)
    starts = starts_in(upload.game, dict(request.query_params))
    rows = await asyncio.to_thread(rows_of, cells, starts)
    data = (await asyncio.to_thread(as_csv, rows)).encode()
    preview: Preview = await subprocesses(request).run(preview_of, data, "", "")
    shown: dict[str, Any] = {"revising": upload.game, "pasted": _to_edit(rows)}
    if starts:
        shown |= {"preview": preview, "name": "", "packed": uploading.packed(data)}
    else:
        shown["as_it_stands"] = preview
    return await asyncio.to_thread(_form, request, **shown)


@post("/games/{game_id:str}/revise", request_max_body_size=LARGEST_FORM)
async def send_revision(request: Visit, game_id: FromPath[str]) -> Response[str]:
    upload, _ = await _their_own(request, game_id)
    return await _sent(request, upload)


@get("/games/{game_id:str}/sheet.csv")
async def download_sheet(request: Visit, game_id: FromPath[str]) -> Response[str]:
    _, cells = await _their_own(request, game_id)
    return download(
        f"{game_id}.csv", await asyncio.to_thread(lambda: as_csv(rows_of(cells))), "text/csv"
    )


@post("/games/{game_id:str}/remove")
async def remove(request: Visit, game_id: FromPath[str]) -> Response[str]:
    await _their_own(request, game_id)
    await asyncio.to_thread(tables(request).uploads.remove, game_id, maker_tokens(request))
    return go_to(request, "")


router = Router(
    "/",
    route_handlers=[
        new_sheet,
        send_sheet,
        download_template,
        open_private_link,
        shared_game,
        revise,
        send_revision,
        download_sheet,
        remove,
    ],
    guards=[browser.same_origin, limit_costly],
    include_in_schema=False,
)
