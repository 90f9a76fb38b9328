"""Puts the application together, and turns every failure into words."""

import asyncio
import logging
import mimetypes
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, get
from litestar.config.compression import CompressionConfig
from litestar.datastructures import MutableScopeHeaders, State
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp, Message, Scope

from tableside.engine import Refusal
from tableside.table import OnHold, Tables
from tableside.table.keys import read_code
from tableside.web import (
    api,
    campaign_pages,
    dice_pages,
    lab_pages,
    making_pages,
    pages,
    rules_pages,
)
from tableside.web.browser import Device, page
from tableside.web.common import LARGEST_MESSAGE, apology_for, status_of
from tableside.web.invitation import Reach
from tableside.web.jobs import Jobs
from tableside.web.limits import Limits
from tableside.web.subprocesses import Subprocesses

log = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_IN_WORDS = {
    404: "There is nothing at this address.",
    405: "This address does not take that method.",
    413: (
        "That is too much to send at once. "
        f"The most is {LARGEST_MESSAGE:,} bytes, 5 MB for a random table or a sheet, "
        "or 30 MB for a backup."
    ),
}


def create_app(
    tables: Tables, reach: Reach, limits: Limits, password: str | None, mistakes: Collection[Path]
) -> ASGIApp:
    """`mistakes` holds the drafts that could not be loaded again, as that changes."""
    # Windows takes these from its registry, where other programs may have set them to text/plain.
    for suffix, kind in _KINDS.items():
        mimetypes.add_type(kind, suffix)
    static = create_static_files_router(
        "/static", [Path(__file__).parent / "static"], include_in_schema=False
    )
    jobs = Jobs()
    app = Litestar(
        [
            pages.router,
            campaign_pages.router,
            dice_pages.router,
            lab_pages.router,
            making_pages.router,
            rules_pages.router,
            api.router,
            api.list_games,
            static,
            healthz,
        ],
        state=State(
            {
                "tables": tables,
                "reach": reach,
                "jobs": jobs,
                "subprocesses": Subprocesses(),
                "limits": limits,
                "password": password,
                "mistakes": mistakes,
            }
        ),
        on_startup=[_widen_the_pool],
        on_shutdown=[jobs.close],
        exception_handlers={Exception: _explain},
        before_send=[_add_headers],
        request_max_body_size=LARGEST_MESSAGE,
        compression_config=CompressionConfig(backend="gzip", gzip_compress_level=5),
        logging_config=None,
        openapi_config=OpenAPIConfig(
            title="Tableside",
            version=version("tableside"),
            path="/api",
            render_plugins=[JsonRenderPlugin()],
            components=Components(
                security_schemes={"seat": SecurityScheme("http", scheme="bearer")}
            ),
            security=[{"seat": []}, {}],
            servers=[Server(reach.path or "/")],
        ),
    )
    return _answering_head(_under(reach.path, app) if reach.path else app)


def _answering_head(app: ASGIApp) -> ASGIApp:
    """As a GET. The server, which still knows it for a HEAD, leaves out the body."""

    async def either(scope: Any, receive: Any, send: Any) -> None:
        if scope.get("method") == "HEAD":
            scope = scope | {"method": "GET"}
        await app(scope, receive, send)

    return either


async def _widen_the_pool() -> None:
    # These threads mostly wait for the disk, and all that wait together share one flush.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))


def _under(path: str, app: ASGIApp) -> ASGIApp:
    """A proxy may or may not take the sub-path off, so both are answered."""

    async def without_it(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["path"] == path:
            headers = [(b"location", f"{path}/".encode()), (b"content-length", b"0")]
            await send({"type": "http.response.start", "status": 307, "headers": headers})
            await send({"type": "http.response.body"})
            return
        if scope.get("path", "").startswith(f"{path}/"):
            scope["path"], scope["raw_path"] = (
                scope["path"][len(path) :],
                scope["raw_path"][len(path) :],
            )
        await app(scope, receive, send)

    return without_it


@get("/healthz", summary="Answers 200 when ready, and 503 while the database is in trouble")
async def healthz(request: Request[Any, Any, Any]) -> Response[dict[str, str | int]]:
    tables: Tables = request.app.state.tables
    if trouble := tables.trouble:
        error = f"The server cannot use its database ({trouble})."
        return Response({"status": "failing", "error": error}, status_code=503)
    return Response({"status": "ok", "tables_in_memory": tables.in_memory})


async def _add_headers(message: Message, scope: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        for name, value in _HEADERS.items():
            headers.setdefault(name, value)


def _explain(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, Refusal):
        status, reason = status_of(error), str(error)
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status, reason = error.status_code, _IN_WORDS.get(error.status_code) or _unreadable(error)
    elif isinstance(error, RecursionError | UnicodeError) and request.method == "POST":
        status, reason = 400, "That request cannot be read: it must be plain JSON in UTF-8."
    else:
        log.error("%s failed.", request.method, exc_info=error)
        status, reason = 500, apology_for(error)
    if request.scope["path"].startswith("/api/"):
        return Response({"error": reason}, status_code=status)
    if isinstance(error, OnHold):
        code = read_code(request.path_params["code"])
        table = request.app.state.tables.at_hand(code)
        may_delete = table and any(map(table.may_delete, Device(request, table).seats))
        return page(request, "on_hold.html", status, error=reason, code=code, may_delete=may_delete)
    return page(request, "sorry.html", status, error=reason)


def _unreadable(error: HTTPException) -> str:
    if error.detail == "'data'":  # Litestar's word for it.
        return "That request cannot be read: it has no body."
    faults = error.extra if isinstance(error.extra, list) else []
    causes = [f"{fault['key']}: {fault['message']}".removeprefix("data: ") for fault in faults]
    return f"That request cannot be read. {'; '.join(causes) or error.detail}."
