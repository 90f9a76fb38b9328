"""The pages for a campaign's ledger, and for its backups."""

import asyncio
from urllib.parse import urlencode

from litestar import Response, Router, get, post
from litestar.datastructures import UploadFile
from litestar.params import FromPath

from tableside.engine import Refusal
from tableside.engine.refusal import Malformed, NotYours, TooLate
from tableside.props.campaign.past import Past
from tableside.table import Sent, Table
from tableside.table.backup import LARGEST_UPLOAD
from tableside.table.keys import new_token
from tableside.web import browser
from tableside.web.browser import Device, Visit, as_number, go_to, go_to_seat, page, posted
from tableside.web.common import backup_file, ledger_file, status_of
from tableside.web.door import limit_costly, new_table, table_at, tables

LINES_A_PAGE = 100
EVERY_EVENT = 2**31 - 1


def _token(request: Visit, table: Table) -> str | None:
    """A shared phone is nobody's until `seat` says whose."""
    seat = request.query_params.get("seat")
    return Device(request, table).token(as_number(seat) if seat else None)


def _ledger_page(request: Visit, table: Table, refusal: Refusal | None = None) -> Response[str]:
    """`character` (0 for the table's own) and `account` narrow it, and `before` pages back."""
    asked, past = request.query_params, Past(table.events(None, None, EVERY_EVENT))
    everything = past.lines.values()
    character, account = as_number(asked.get("character", "")), asked.get("account", "")
    theirs = [line for line in everything if character in (-1, line.character or 0)]
    lines = [line for line in theirs if account in ("", line.account)]
    before = as_number(asked.get("before", ""))
    shown = [line for line in lines if before == -1 or line.number < before]
    view, done = table.view(_token(request, table)), as_number(asked.get("done", ""))
    return page(
        request,
        "ledger.html",
        status_of(refusal) if refusal else 200,
        error=str(refusal or ""),
        view=view,
        people={line.character or 0: line.who for line in everything},
        accounts=dict.fromkeys([line.account for line in theirs] + ([account] if account else [])),
        character=character,
        account=account,
        total=sum(line.change for line in lines),
        lines=shown[::-1][:LINES_A_PAGE],
        has_older=len(shown) > LINES_A_PAGE,
        past=past,
        news=[event.text for event in view.story if event.seq == done and not refusal],
        holds_the_gm=view.room.master in Device(request, table).seats,
        seat=asked.get("seat", ""),
        may_reverse=any(offer.move == "reverse" for offer in view.offers),
    )


@get("/t/{code:str}/ledger")
async def read_ledger(request: Visit, code: FromPath[str]) -> Response[str]:
    return await asyncio.to_thread(_ledger_page, request, await table_at(request, code))


@post("/t/{code:str}/ledger")
async def reverse_a_line(request: Visit, code: FromPath[str]) -> Response[str]:
    table, form = await table_at(request, code), await posted(request)
    token, line = _token(request, table), as_number(form.get("line", ""))
    try:
        offer = next((o for o in table.view(token).moves if o.move == "reverse"), None)
        if offer is None:
            raise NotYours("Only the GM can reverse an act, while the campaign is being played.")
        if "event" in form and not await asyncio.to_thread(_stands, table, form["event"]):
            raise TooLate("That act has been taken back since. This is the ledger as it now is.")
        sent = Sent(new_token(), offer.move, offer.prompt, {"line": line})
        done = await asyncio.to_thread(table.act, token, sent)
    except Refusal as refusal:
        return await asyncio.to_thread(_ledger_page, request, table, refusal)
    kept = {name: it for name, it in request.query_params.items() if name != "before"}
    return go_to(request, f"t/{table.code}/ledger?{urlencode(kept | {'done': done})}")


def _stands(table: Table, event: str) -> bool:
    """An undo frees a line's number for another act. An event's id is never used again."""
    return any(str(it.id) == event for it in table.events(None, None, EVERY_EVENT))


@get("/t/{code:str}/ledger.csv")
async def download_ledger(request: Visit, code: FromPath[str]) -> Response[str]:
    return await ledger_file(await table_at(request, code))


@get("/t/{code:str}/backup.json")
async def download_backup(request: Visit, code: FromPath[str]) -> Response[bytes]:
    table = await table_at(request, code)
    return await backup_file(table, _token(request, table))


@get("/restore")
async def choose_backup(request: Visit) -> Response[str]:
    return page(request, "restore.html")


@post("/restore", request_max_body_size=LARGEST_UPLOAD + 10_000)
async def restore(request: Visit) -> Response[str]:
    upload, password = (await request.form()).get("file"), (await posted(request)).get("password")
    try:
        if not isinstance(upload, UploadFile):
            raise Malformed("Choose the backup’s file first.")
        table, token = await new_table(
            request, password, tables(request).restore_campaign, await upload.read()
        )
    except Refusal as refusal:
        return page(request, "restore.html", status_of(refusal), error=str(refusal))
    return go_to_seat(request, table.code, [token], "/link")


router = Router(
    "/",
    route_handlers=[
        read_ledger,
        reverse_a_line,
        download_ledger,
        download_backup,
        choose_backup,
        restore,
    ],
    guards=[browser.same_origin, limit_costly],
    include_in_schema=False,
)
