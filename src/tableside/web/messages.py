"""A view as the API gives it: whole, or as what has changed since the last."""

from functools import lru_cache
from typing import Any, cast

from msgspec import Raw, Struct, json, structs

from tableside.engine.mover import Offer
from tableside.engine.secrets import hidden_as_json
from tableside.table import Room, View
from tableside.table.feed import Feed, added
from tableside.table.real_dice import SWITCHES
from tableside.web.live import Reply
from tableside.web.patches import add, between_arrays, between_objects, difference, remove, replace
from tableside.web.remembering import once_for_each
from tableside.web.shapes import OfferJson, ViewJson

_encode = json.Encoder(enc_hook=hidden_as_json).encode


def _offer(it: Offer) -> Raw:
    return _STANDING.get(it) or Raw(
        _encode(OfferJson(it.move, it.prompt, it.form.label, it.kind, it.params))
    )


_STANDING: dict[Offer, Raw] = {}
"""These are on offer to nearly everyone, at every move."""
_STANDING |= {it: _offer(it) for it in SWITCHES.values()}


@once_for_each
def _but_for_play(room: Room) -> ViewJson:
    return ViewJson(
        seq=0,
        status=room.status,
        state={},
        offers=cast(Any, list(map(_offer, room.tools))),
        events=[],
        code=room.code,
        game=room.game.id,
        options={name: rule.current for name, rule in room.house_rules.items()},
        players=room.names,
        seat=room.seat,
        host=room.host,
        paused=room.paused,
        awaited=[],
        bots=room.bots,
        seconds_left=None,
        next_table=room.next_table,
        here=room.here,
        gone=[seat for seat in range(len(room.names)) if seat not in room.players],
        is_test=room.is_test,
        locked=room.locked,
        no_spectators=room.no_spectators,
        host_away=room.host_away,
    )


@once_for_each
def _events(feed: Feed) -> Raw:
    """They are most of a view."""
    return Raw(_encode(feed.events))


def _seconds_left(view: View) -> float | None:
    return round(view.seconds_left, 1) if view.countdown else None


def _offers(view: View) -> list[Any]:
    moves = () if view.room.paused else view.moves
    return [*map(_offer, moves), *_but_for_play(view.room).offers, *map(_offer, view.undoing())]


def view_json(view: View) -> ViewJson:
    """Some of its fields are encoded already."""
    return structs.replace(
        _but_for_play(view.room),
        seq=view.seq,
        state=Raw(_encode(view.redacted)),
        offers=_offers(view),
        events=_events(view.feed),
        awaited=view.awaited,
        seconds_left=_seconds_left(view),
    )


def whole(view: View, reply: Reply) -> bytes:
    message = _encode(view_json(view))
    return b"%s,%s" % (message[:-1], _encode(reply)[1:]) if reply else message


class Patches:
    """One socket's messages: a whole view, and then each time a patch to the last."""

    def __init__(self) -> None:
        self._last: View | None = None
        self._state = b""
        self._moves = self._take_back = _NO_OFFERS
        self._saves: dict[int, str] = {}

    def __call__(self, view: View, reply: Reply) -> bytes:
        room, last, state, saves = view.room, self._last, _encode(view.redacted), view.saves()
        moves = _NO_OFFERS if room.paused else self._moves.then(view.moves)
        take_back = self._take_back.then(view.undoing("take_back"))
        if last is None:
            message = whole(view, reply)
        else:
            steps = b"" if state == self._state else difference("/state", self._state, state)
            if room is last.room and bool(saves) == bool(self._saves):
                # The last first, so that the others are still where they were.
                after_tools = len(self._moves.each) + len(room.tools)
                if saves != self._saves:
                    steps += _to_saves(after_tools + len(self._take_back.each), self._saves, saves)
                if take_back is not self._take_back:
                    steps += take_back.since(self._take_back, after_tools)
                if moves is not self._moves:
                    steps += moves.since(self._moves, 0)
            else:
                steps += between_objects("", _all_but_play(last), _all_but_play(view))
            if view.awaited != last.awaited:
                steps += replace("/awaited", _encode(view.awaited))
            if view.countdown or last.countdown:
                steps += replace("/seconds_left", _encode(_seconds_left(view)))
            if view.feed is not last.feed:
                steps += _to_events(last.feed, view.feed)
            end = b"," + _encode(reply)[1:] if reply else b"}"
            message = _PATCH % (view.seq, steps, view.seq, end)
        self._last, self._state, self._saves = view, state, saves
        self._moves, self._take_back = moves, take_back
        return message


_PATCH = b'{"seq":%d,"patch":[%b{"op":"replace","path":"/seq","value":%d}]%b'


class _Offers(Struct, frozen=True):
    """A run of a view's offers."""

    each: list[Offer]
    encoded: list[Raw]

    def then(self, offers: list[Offer]) -> "_Offers":
        return self if offers == self.each else _Offers(offers, list(map(_offer, offers)))

    def since(self, old: "_Offers", first: int) -> bytes:
        # Offers keep their order, so those that stay line up once the others are dealt with.
        staying, steps, n = [it.move for it in self.each], b"", 0
        for place, (offer, encoded) in enumerate(zip(self.each, self.encoded, strict=True), first):
            path = f"/offers/{place}"
            while n < len(old.each) and old.each[n].move not in staying:
                steps, n = steps + remove(path), n + 1
            if n < len(old.each) and old.each[n].move == offer.move:
                if old.encoded[n] != encoded:
                    steps += difference(path, bytes(old.encoded[n]), bytes(encoded))
                n += 1
            else:
                steps += add(path, encoded)
        if left := len(old.each) - n:
            steps += remove(f"/offers/{first + len(self.each)}") * left
        return steps


_NO_OFFERS = _Offers([], [])


def _all_but_play(view: View) -> bytes:
    return _encode(structs.replace(_but_for_play(view.room), offers=_offers(view)))


def _to_saves(place: int, old: dict[int, str], new: dict[int, str]) -> bytes:
    """The host's offer to rewind is long, and nearly every move adds a choice to it."""
    field = f"/offers/{place}/params/properties/before"
    steps = between_arrays(f"{field}/enum", list(old), list(new), _encode)
    return steps + between_arrays(f"{field}/x-labels", [*old.values()], [*new.values()], _encode)


@lru_cache(maxsize=16)
def _to_events(old: Feed, new: Feed) -> bytes:
    if (news := added(old.events, new.events)) is None:
        return replace("/events", _events(new))
    dropped = remove("/events/0") * (len(old.events) + len(news) - len(new.events))
    return dropped + b"".join([add("/events/-", _encode(event)) for event in news])
