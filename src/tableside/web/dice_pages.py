"""The pages for the odds of a roll, and for adding a random table."""

import asyncio
import base64
from typing import Any

import msgspec
from litestar import Response, Router, get, post
from litestar.datastructures import UploadFile
from litestar.params import FromPath, FromQuery

from tableside.engine import Refusal, Text
from tableside.engine.refusal import Malformed
from tableside.props import dice, random_tables
from tableside.props.dice.odds import chart_of
from tableside.table.keys import read_code
from tableside.web import browser
from tableside.web.browser import Device, Visit, go_to, page
from tableside.web.common import status_of
from tableside.web.door import chore, table_at
from tableside.web.errands import errands

TITLE = Text("The title", 100)
# The form carries the file back after its preview, in base64.
LARGEST_FORM = 2 * random_tables.LARGEST_FILE


@get("/odds")
async def odds(
    request: Visit, roll: FromQuery[str] = "2d6", table: FromQuery[str] = ""
) -> Response[str]:
    asked: dict[str, Any] = {"roll": roll, "table": read_code(table)}
    try:
        read = dice.read(roll)
        chart = await errands(request).run(chart_of, read)
    except Refusal as refusal:
        return page(
            request, "odds.html", status_of(refusal), error=str(refusal), chart=None, **asked
        )
    return await asyncio.to_thread(page, request, "odds.html", read=read, chart=chart, **asked)


@get("/t/{code:str}/random-table")
async def new_random_table(request: Visit, code: FromPath[str]) -> Response[str]:
    view = (await table_at(request, code)).view(None)
    return page(request, "random_table.html", view=view, pasted="", preview=None)


@post("/t/{code:str}/random-table", request_max_body_size=LARGEST_FORM)
async def add_random_table(request: Visit, code: FromPath[str]) -> Response[str]:
    """First for a preview, and then with `previewed`, to keep it."""
    table, form = await table_at(request, code), await request.form()
    pasted, name, upload = (
        str(form.get("pasted") or ""),
        str(form.get("name") or ""),
        form.get("file"),
    )
    shown: dict[str, Any] = {"view": table.view(None), "pasted": pasted}
    try:
        token = next(iter(Device(request, table).seats.values()), None)
        table.seated(token)
        if "previewed" in form:
            data = _unpacked(str(form["previewed"]))
        elif isinstance(upload, UploadFile) and upload.filename:
            data, name = await upload.read(), upload.filename
        else:
            data = pasted.encode()
        found = await errands(request).run(random_tables.read, data, name)
        if "previewed" not in form:
            packed = base64.b64encode(data).decode()
            return page(
                request, "random_table.html", preview=found, packed=packed, name=name, **shown
            )
        title = TITLE.read(form.get("title") or found.title)
        await asyncio.to_thread(table.shelve, token, msgspec.structs.replace(found, title=title))
    except Refusal as refusal:
        return page(
            request,
            "random_table.html",
            status_of(refusal),
            error=str(refusal),
            preview=None,
            **shown,
        )
    return go_to(request, f"t/{table.code}#talk-sheet")


def _unpacked(packed: str) -> bytes:
    try:
        return base64.b64decode(packed)
    except ValueError:
        raise Malformed(
            "The preview was damaged on its way back. Please add the table again."
        ) from None


router = Router(
    "/",
    route_handlers=[odds, new_random_table, add_random_table],
    guards=[browser.same_origin, chore],
    include_in_schema=False,
)
