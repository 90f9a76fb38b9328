"""Refusals that only a table gives."""

from collections.abc import Iterator
from contextlib import contextmanager

from tableside.engine import Refusal
from tableside.store import StoreError


class NoSuchTable(Refusal):
    pass


class NotSeated(Refusal):
    """The token opens no seat at this table."""


class Unavailable(Refusal):
    """The database is out of use. The same request may work later."""


@contextmanager
def reaching_the_store() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise Unavailable(
            f"The server cannot use its database ({error}). Try again in a moment."
        ) from error
