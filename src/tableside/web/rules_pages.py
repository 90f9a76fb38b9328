"""A game's rules: to read, and to print with its cards."""

import asyncio
from contextlib import suppress
from typing import Any

from litestar import MediaType, Response, Router, get
from litestar.params import FromPath, FromQuery

from tableside import games
from tableside.engine.game import AnyGame
from tableside.engine.refusal import NotYours
from tableside.sheet_games import cells_of
from tableside.story import printing
from tableside.story.rules import rules_html
from tableside.table import NoSuchTable
from tableside.table.keys import read_code
from tableside.table.uploads import is_an_uploads
from tableside.web import browser
from tableside.web.browser import Visit, maker_tokens, page
from tableside.web.door import game_at, limit_costly, table_at, upload_at
from tableside.web.subprocesses import subprocesses

_WITH_A_BUTTON = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'"


async def _as_played(request: Visit, game_id: str, code: str) -> type[AnyGame]:
    """A table keeps the version of a sheet that it began with, even of one that has gone."""
    installed = games.installed().get(game_id)
    if code and not (installed and cells_of(installed) is None):
        with suppress(NoSuchTable):
            table = await table_at(request, code, to_enter=True)
            if table.game.id == game_id and not table.misfit:
                return table.game
    return await game_at(request, game_id)


@get("/rules/{game_id:str}")
async def rules(
    request: Visit, game_id: FromPath[str], table: FromQuery[str] = ""
) -> Response[str]:
    game = await _as_played(request, game_id, table)
    if is_an_uploads(game_id):
        limit_costly(request)
    shown: dict[str, Any] = {
        "rules": await asyncio.to_thread(rules_html, game),
        "table": read_code(table),
    }
    # Only an upload's maker can print its secrets, from its own page.
    shown["can_print"] = not (
        (cells_of(game) and game.has_secrets) or (table and is_an_uploads(game_id))
    )
    return page(request, "rules.html", game=game, is_uploaded=is_an_uploads(game_id), **shown)


@get("/print/{game_id:str}", guards=[limit_costly])
async def to_print(
    request: Visit, game_id: FromPath[str], paper: FromQuery[printing.Paper] = "a4"
) -> Response[str]:
    game, root = await game_at(request, game_id), browser.root(request)
    if (cells := cells_of(game)) is None:
        html = await asyncio.to_thread(printing.as_html, game, paper, root=root)
    elif game.has_secrets and not await _is_theirs(request, game_id):
        raise NotYours("Its cards hold every role’s secrets, so only its maker can print them.")
    else:
        drawn = printing.sheet_as_html
        html = await subprocesses(request).run(drawn, game_id, cells.encoded(), paper, root)
    headers = {"Content-Security-Policy": _WITH_A_BUTTON}
    return Response(html, media_type=MediaType.HTML, headers=headers)


async def _is_theirs(request: Visit, game_id: str) -> bool:
    if game_id in games.installed():
        return False
    return (await upload_at(request, game_id)).token_among(maker_tokens(request)) is not None


router = Router(
    "/", route_handlers=[rules, to_print], guards=[browser.same_origin], include_in_schema=False
)
