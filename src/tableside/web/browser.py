"""What the pages know of a browser: its cookies, its address, and how to answer it."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from litestar import MediaType, Request, Response
from litestar.datastructures import Cookie
from litestar.handlers import BaseRouteHandler

from tableside.engine import Seat
from tableside.engine.mover import Offer
from tableside.engine.refusal import NotYours
from tableside.table import Table
from tableside.table.keys import new_token
from tableside.table.record import Claim
from tableside.table.tools import UNNAMED
from tableside.web.door import COOKIE, Connection, cookie_tokens, wants_password
from tableside.web.invitation import Reach
from tableside.web.look import templates

Visit = Request[Any, Any, Any]

NAMELESS = "Guest"
MOST_MAKER_TOKENS = 5
_DEVICE, _MAKER = "tableside", "tableside_maker"
_A_YEAR = 365 * 24 * 3600


class Device:
    """The seats that one browser holds at a table. With several, it is being passed round."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self._table, self.code = table, table.code
        self.tokens = cookie_tokens(connection, table.code)

    @property
    def seats(self) -> dict[Seat, str]:
        held = ((self._table.seat_of(token), token) for token in self.tokens)
        return {seat: token for seat, token in held if seat is not None}

    @property
    def claim(self) -> Claim | None:
        return next(filter(None, map(self._table.claim_of, self.tokens)), None)

    def unnamed_moves(self) -> list[Offer]:
        """Those that the cover screen can make, since it does not matter whose they are."""
        tools = self._table.view(self.any_token()).room.tools
        return [offer for offer in tools if offer.move in UNNAMED]

    def any_token(self) -> str | None:
        return next(iter(self.seats.values()), None)

    def token(self, seat: Seat | None = None) -> str | None:
        """With several seats and none chosen there is none, and the page is a cover screen."""
        seats = self.seats
        if len(seats) > 1 and (seat is not None or not self._table.is_test):
            return None if seat is None else seats.get(seat)
        # With no seat, the last token may be a claim that is about to become one.
        return self.any_token() or next(reversed(self.tokens), None)


def known_codes(connection: Connection) -> list[str]:
    """The tables that this browser has a token for, newest first."""
    codes = (n.removeprefix(COOKIE) for n in reversed(connection.cookies) if n.startswith(COOKIE))
    return [code for code in codes if code.isascii() and code.isalnum()]


def reach(connection: Connection) -> Reach:
    found: Reach = connection.app.state.reach
    return found


async def posted(request: Visit) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


def as_number(text: str) -> int:
    """-1 for anything else, which is no seat, no moment and no line."""
    return int(text) if text.isdecimal() and len(text) < 10 else -1


def own_address(connection: Connection) -> str:
    host = connection.headers.get("x-forwarded-host") or connection.headers.get("host", "")
    return f"{'https' if _is_secure(connection) else 'http'}://{host}"


def invitation(connection: Connection, table: Table) -> str | None:
    address = reach(connection).for_friends(own_address(connection))
    return f"{address}/t/{table.code}" if address else None


def same_origin(connection: Connection, _: BaseRouteHandler) -> None:
    """Another site's page must not play with this browser's cookies."""
    headers = connection.headers
    ours = (
        headers.get("host"),
        headers.get("x-forwarded-host"),
        urlsplit(reach(connection).public_url or "").netloc,
    )
    if "origin" in headers and headers["origin"].rpartition("://")[2] not in ours:
        raise NotYours(
            "That came from a page at another address. "
            "If Tableside is behind a tunnel or a proxy, start it with --public-url."
        )


def page(connection: Connection, template: str, status: int = 200, **context: Any) -> Response[str]:
    html = templates.get_template(template).render(
        {
            "root": root(connection),
            "error": "",
            "wants_password": wants_password(connection),
            **context,
        }
    )
    return Response(html, status_code=status, media_type=MediaType.HTML)


def go_to(connection: Connection, path: str) -> Response[str]:
    return Response("", status_code=303, headers={"Location": root(connection) + path})


def go_to_seat(
    connection: Connection, code: str, tokens: Iterable[str], then: str = ""
) -> Response[str]:
    response = go_to(connection, f"t/{code}{then}")
    _remember(connection, response, COOKIE + code, ".".join(tokens))
    return response


def device_secret(connection: Connection) -> str | None:
    """By this, a Join that is sent twice is known to be the same one."""
    secret = connection.cookies.get(_DEVICE, "")
    return secret if len(secret) >= 16 else None


def renew(connection: Connection, response: Response[str], device: Device) -> None:
    """For another year from now."""
    _remember(connection, response, _DEVICE, device_secret(connection) or new_token())
    if device.seats:
        _remember(connection, response, COOKIE + device.code, ".".join(device.tokens))


def maker_tokens(connection: Connection) -> list[str]:
    """Any game that this browser uploads belongs to the first. A private link adds another."""
    tokens = connection.cookies.get(_MAKER, "").split(".")
    return [it for it in tokens if re.fullmatch(r"[\w-]{32}", it, re.ASCII)][:MOST_MAKER_TOKENS]


def remember_maker(connection: Connection, response: Response[str], tokens: list[str]) -> None:
    _remember(connection, response, _MAKER, ".".join([*dict.fromkeys(tokens)][:MOST_MAKER_TOKENS]))


def forget(connection: Connection, response: Response[str], code: str) -> None:
    _remember(connection, response, COOKIE + code, "", seconds=0)


def _remember(
    connection: Connection, response: Response[str], name: str, value: str, seconds: int = _A_YEAR
) -> None:
    # Lax, so that following an invitation from a chat finds the seat.
    path, secure = reach(connection).path or "/", _is_secure(connection)
    response.set_cookie(
        Cookie(name, path, value, max_age=seconds, httponly=True, secure=secure, samesite="lax")
    )


def root(connection: Connection) -> str:
    """The way back to the home page. Links are relative, so that they work behind any proxy."""
    return "../" * (connection.scope["raw_path"].count(b"/") - 1) or "./"


def _is_secure(connection: Connection) -> bool:
    # A proxy that ends TLS may not say so, but it passes on the public name.
    public = urlsplit(reach(connection).public_url or "")
    names = (connection.headers.get("host"), connection.headers.get("x-forwarded-host"))
    origin = connection.headers.get("origin", "")
    by_proxy = public.scheme == "https" and (
        public.netloc in names or origin == f"https://{public.netloc}"
    )
    return by_proxy or connection.scope["scheme"] in ("https", "wss")
