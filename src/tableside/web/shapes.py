"""The JSON that the API takes and gives."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tableside.engine import Event, Seat
from tableside.engine.moves import Kind, Status
from tableside.table.presence import Absence


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    name: str
    options: dict[str, Any] | None = None
    password: str | None = None
    preset: str | None = None


class NewSeat(Struct, forbid_unknown_fields=True):
    name: str
    secret: Annotated[str, Meta(min_length=16, max_length=200)] | None = None


class NewClaim(Struct, forbid_unknown_fields=True):
    seat: Seat


class Hello(Struct, forbid_unknown_fields=True):
    token: str | None = None
    changes: bool = False


class Seated(Struct):
    seat: Seat
    token: str


class Created(Seated):
    code: str


class Claimed(Struct):
    number: int
    token: str


class Shelved(Struct):
    id: int
    title: str
    die: str
    warnings: list[str]


class Error(Struct):
    error: str


class OfferJson(Struct):
    move: str
    prompt: str
    label: str
    kind: Kind
    params: dict[str, Any]


class ViewJson(Struct):
    seq: int
    status: Status
    state: dict[str, Any]
    offers: list[OfferJson]
    events: list[Event]
    code: str
    game: str
    options: dict[str, Any]
    players: list[str]
    seat: Seat | None
    host: Seat
    paused: bool
    awaited: list[Seat]
    bots: dict[Seat, str]
    seconds_left: float | None
    next_table: str | None
    here: list[Seat]
    gone: list[Seat]
    is_test: bool
    locked: bool
    no_spectators: bool
    host_away: Absence | None
    post_days: int


class EventPage(Struct):
    events: list[Event]
