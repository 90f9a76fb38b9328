"""The JSON that the API takes and gives."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, json, structs

from tableside.engine import Event, Seat
from tableside.engine.moves import Kind, Status
from tableside.table import View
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


class EventPage(Struct):
    events: list[Event]


def view_json(view: View) -> ViewJson:
    return ViewJson(
        seq=view.seq,
        status=view.status,
        state=view.state,
        offers=[OfferJson(o.move, o.prompt, o.label, o.kind, o.params) for o in view.offers],
        events=view.events,
        code=view.code,
        game=view.game.id,
        options={name: rule.current for name, rule in view.house_rules.items()},
        players=view.names,
        seat=view.seat,
        host=view.host,
        paused=view.paused,
        awaited=view.awaited,
        bots=view.bots,
        seconds_left=round(view.seconds_left, 1) if view.countdown else None,
        next_table=view.next_table,
        here=view.here,
        gone=[seat for seat in range(len(view.names)) if seat not in view.players],
        is_test=view.is_test,
        locked=view.locked,
        no_spectators=view.no_spectators,
        host_away=view.host_away,
    )


def view_message(view: View) -> dict[str, Any]:
    """For a socket. The events are most of it, so they are encoded once for all who share them."""
    memo = view.feed.memo
    if "json" not in memo:
        memo["json"] = Raw(json.encode(view.events))
    return structs.asdict(view_json(view)) | {"events": memo["json"]}
