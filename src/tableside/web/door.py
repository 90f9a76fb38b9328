"""Who gets in: to a table, and to making one. Every route reaches a table through here."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from litestar.connection import ASGIConnection

from tableside.engine.game import AnyGame
from tableside.engine.refusal import NotYours
from tableside.table import NoSuchTable, Sent, Table, Tables, Unavailable
from tableside.table.changes import Taken
from tableside.table.keys import hashed, read_code
from tableside.table.queue import Done
from tableside.table.uploads import Upload
from tableside.web.limits import Limits, address_block

Connection = ASGIConnection[Any, Any, Any, Any]
Made = TypeVar("Made")
COOKIE = "tableside-"


class Barred(NotYours):
    def __init__(self) -> None:
        super().__init__("This table is only for those who have a seat at it.")


def tables(connection: Connection) -> Tables:
    found: Tables = connection.app.state.tables
    return found


def limits(connection: Connection) -> Limits:
    found: Limits = connection.app.state.limits
    return found


def client(connection: Connection) -> str:
    return address_block(connection.client.host if connection.client else "")


def limit_costly(connection: Connection, _: object = None) -> None:
    """A guard for whatever costs much more than a move does. Operators know it as `chores`."""
    limits(connection).costly.take(client(connection))


def cookie_tokens(connection: Connection, code: str) -> list[str]:
    return [token for token in connection.cookies.get(COOKIE + code, "").split(".") if token]


async def table_at(
    connection: Connection,
    code: str,
    tokens: Sequence[str] | None = None,
    *,
    to_enter: bool = False,
) -> Table:
    """`tokens` are by default the browser's. Someone who comes `to_enter` is no spectator."""
    tokens = cookie_tokens(connection, read_code(code)) if tokens is None else tokens
    guesses, everyone = limits(connection).guesses, tables(connection)
    try:
        table = everyone.at_hand(code) or await asyncio.to_thread(everyone.find, code)
    except NoSuchTable:
        guesses.take(client(connection))
        raise
    # Another process may have stored a move, or made the token, a moment ago.
    if everyone.is_shared or (tokens and not table.seats_any(tokens)):
        with suppress(Unavailable):
            await asyncio.to_thread(table.catch_up)
    if not table.seats_any(tokens):
        # Or else being let in would tell a right guess from a wrong one.
        guesses.check(client(connection))
    if not (to_enter or table.admits(tokens)):
        raise Barred
    return table


async def upload_at(connection: Connection, game_id: str) -> Upload:
    """Its id has too many bits to guess, so a wrong one is not counted against anyone."""
    return await asyncio.to_thread(tables(connection).uploads.find, game_id)


async def game_at(connection: Connection, game_id: str) -> type[AnyGame]:
    """A name from a client is never taken for a file."""
    return await asyncio.to_thread(tables(connection).game_called, game_id)


def wants_password(connection: Connection) -> bool:
    return bool(connection.app.state.password)


def check_password(connection: Connection, password: str | None, what_for: str) -> None:
    if wanted := connection.app.state.password:
        guesses = limits(connection).guesses
        guesses.check(client(connection))
        if not secrets.compare_digest(hashed(password or ""), hashed(wanted)):
            guesses.take(client(connection))
            wrong = (
                "That is not the password."
                if password
                else f"This server needs a password {what_for}."
            )
            raise NotYours(f"{wrong} Ask whoever runs the server.")


async def new_table(
    connection: Connection,
    password: str | None,
    make: Callable[..., Made],
    *args: object,
) -> Made:
    check_password(connection, password, "for a new table")
    limits(connection).tables.take(client(connection))
    return await asyncio.to_thread(make, *args)


class Sender:
    """Takes one connection's moves to its table."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self._table, self._client = table, client(connection)
        self._meter, self._queue = limits(connection).moves, tables(connection).queue
        self._loop = asyncio.get_running_loop()

    def send(self, token: str | None, sent: Sent, done: Done) -> None:
        """`done` is called on another thread."""
        table = self._table
        # By seat, so that a party behind one address do not share an allowance.
        seat = table.seat_of(token)
        self._meter.take(self._client if seat is None else (table.code, seat))
        tried = partial(self._tried, token, sent, done)
        # Not at once, so that the moves which are read together change threads together.
        self._loop.call_soon(self._queue.put, table.steps_to_act(token, sent), tried)

    def _tried(self, token: str | None, sent: Sent, done: Done, outcome: int | Exception) -> None:
        if not isinstance(outcome, Taken):
            done(outcome)
        else:
            loop, wait = self._loop, partial(self._in_its_turn, token, sent, done)
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(loop.run_in_executor, None, wait)

    def _in_its_turn(self, token: str | None, sent: Sent, done: Done) -> None:
        try:
            outcome: int | Exception = self._table.act(token, sent)
        except Exception as error:
            outcome = error
        done(outcome)


async def make_move(connection: Connection, table: Table, token: str | None, sent: Sent) -> None:
    made = Future[int | Exception]()
    made.set_running_or_notify_cancel()
    Sender(connection, table).send(token, sent, made.set_result)
    if isinstance(outcome := await asyncio.wrap_future(made), Exception):
        raise outcome
