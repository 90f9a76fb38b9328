"""The pages for the odds of a roll, and for adding a random table."""

import asyncio
from typing import Any

import msgspec
from litestar import Response, Router, get, post
from litestar.datastructures import FormMultiDict
from litestar.params import FromPath, FromQuery

from tableside.engine import Refusal, Text
from tableside.props import dice, random_tables
from tableside.props.dice.odds import chart_of
from tableside.props.random_tables.table import LONGEST_TITLE
from tableside.table.keys import read_code
from tableside.web import browser, uploading
from tableside.web.browser import Device, Visit, go_to, page
from tableside.web.common import status_of
from tableside.web.door import limit_costly, table_at
from tableside.web.subprocesses import subprocesses

TITLE = Text("The title", LONGEST_TITLE)
LONGEST_TO_EDIT = 500_000
# The form carries the file back after its preview, compressed and in base64.
LARGEST_FORM = 2 * random_tables.LARGEST_FILE


@get("/odds")
async def odds(
    request: Visit, roll: FromQuery[str] = "2d6", table: FromQuery[str] = ""
) -> Response[str]:
    asked: dict[str, Any] = {"roll": roll, "table": read_code(table)}
    try:
        read = dice.read(roll)
        chart = await subprocesses(request).run(chart_of, read)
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
    """First for a preview, again for each `choice`, and then with `previewed` alone, to keep it."""
    table, form = await table_at(request, code), await request.form()
    shown: dict[str, Any] = {"view": table.view(None), "pasted": str(form.get("pasted") or "")}
    try:
        token = next(iter(Device(request, table).seats.values()), None)
        table.seated(token)
        data, name = await uploading.file_in(form, random_tables.LARGEST_FILE)
        chosen = _chosen_in(form)
        shown["pasted"] = shown["pasted"] or _to_edit(data, name)
        reading = await subprocesses(request).run(random_tables.reading_of, data, name, chosen)
        if "previewed" not in form or "choice" in form:
            # The form holds the file and the answers, so the server keeps nothing meanwhile.
            shown |= {
                "packed": await asyncio.to_thread(uploading.packed, data),
                "name": name[-uploading.LONGEST_NAME :],
            }
            shown |= {"chosen": chosen, "pasted": _to_edit(data, name)}
            shown["own_title"] = form.get("title") != form.get("suggested") and form.get("title")
            shown |= {"preview": reading.table, "questions": reading.questions}
            return await asyncio.to_thread(page, request, "random_table.html", **shown)
        title = TITLE.read(form.get("title") or reading.table.title)
        kept = msgspec.structs.replace(reading.table, title=title)
        await asyncio.to_thread(table.shelve, token, kept)
    except Refusal as refusal:
        status = status_of(refusal)
        return page(request, "random_table.html", status, error=str(refusal), preview=None, **shown)
    return go_to(request, f"t/{table.code}{'' if name else '?kept=paste'}#talk-sheet")


def _chosen_in(form: FormMultiDict) -> dict[str, str]:
    """The answers so far, and the one that was just tapped."""
    asked, _, answer = str(form.get("choice") or "").partition("=")
    # What was said of one table says nothing of another.
    earlier = {} if asked == "table" else dict(form.items())
    answers = earlier | {asked: answer}
    return {name: str(answers[name]) for name in random_tables.CHOICES if answers.get(name)}


def _to_edit(data: bytes, name: str) -> str:
    """A paste goes back in its box, unless that would double a page that is already large."""
    return "" if name or len(data) > LONGEST_TO_EDIT else data.decode(errors="replace")


router = Router(
    "/",
    route_handlers=[odds, new_random_table, add_random_table],
    guards=[browser.same_origin, limit_costly],
    include_in_schema=False,
)
