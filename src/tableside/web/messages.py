"""A view as the API gives it: whole, or as what has changed since the last."""

from typing import Any, cast

from msgspec import Raw, json, structs

from tableside.engine.mover import Offer
from tableside.engine.secrets import Hidden
from tableside.table import Room, View
from tableside.table.feed import Feed, added
from tableside.table.real_dice import SWITCHES
from tableside.web.live import Reply
from tableside.web.patches import Add, Patch, Remove, Replace, add_difference
from tableside.web.remembering import once_for_each
from tableside.web.shapes import OfferJson, ViewJson

_encode = json.Encoder(enc_hook=Hidden.to_json).encode


def _offer(it: Offer) -> OfferJson:
    return _STANDING.get(it) or OfferJson(it.move, it.prompt, it.form.label, it.kind, it.params)


_STANDING: dict[Offer, OfferJson] = {}
"""These are on offer to nearly everyone, at every move."""
_STANDING |= {it: _offer(it) for it in SWITCHES.values()}


@once_for_each
def _but_for_play(room: Room) -> ViewJson:
    return ViewJson(
        seq=0,
        status=room.status,
        state={},
        offers=[cast(Any, Raw(_encode(_offer(it)))) for it in room.tools],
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


def view_json(view: View) -> ViewJson:
    """Some of its fields are encoded already."""
    steady = _but_for_play(view.room)
    moves = () if view.room.paused else view.moves
    return structs.replace(
        steady,
        seq=view.seq,
        state=Raw(_encode(view.redacted)),
        offers=[*map(_offer, moves), *steady.offers, *map(_offer, view.undoing())],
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
        self._state: Any = None
        self._encoded = b""
        self._moves: list[OfferJson] = []
        self._undoing: list[OfferJson] = []

    def __call__(self, view: View, reply: Reply) -> bytes:
        room, last = view.room, self._last
        encoded = _encode(view.redacted)
        state = self._state if encoded == self._encoded else json.decode(encoded)
        moves = [] if room.paused else list(map(_offer, view.moves))
        undoing = list(map(_offer, view.undoing()))
        if last is None:
            message = whole(view, reply)
        else:
            patch: Patch = [Replace("/seq", view.seq)]
            if state is not self._state:
                both = encoded + self._encoded
                has_booleans = b"true" in both or b"false" in both
                add_difference(patch, "/state", self._state, state, has_booleans)
            if room is last.room:
                # The last first, so that the others are still where they were.
                _to_offers(patch, len(self._moves) + len(room.tools), self._undoing, undoing)
                _to_offers(patch, 0, self._moves, moves)
            else:
                was = _all_but_play(last.room, self._moves, self._undoing)
                add_difference(patch, "", was, _all_but_play(room, moves, undoing), True)
            if view.awaited != last.awaited:
                patch.append(Replace("/awaited", view.awaited))
            if view.countdown or last.countdown:
                patch.append(Replace("/seconds_left", _seconds_left(view)))
            if view.feed is not last.feed:
                patch += _to_events(last.feed, view.feed)
            message = _encode({"seq": view.seq, "patch": patch, **reply})
        self._last, self._state, self._encoded = view, state, encoded
        self._moves, self._undoing = moves, undoing
        return message


def _all_but_play(room: Room, moves: list[OfferJson], undoing: list[OfferJson]) -> Any:
    steady = _but_for_play(room)
    return json.decode(_encode(structs.replace(steady, offers=[*moves, *steady.offers, *undoing])))


def _to_offers(patch: Patch, first: int, old: list[OfferJson], new: list[OfferJson]) -> None:
    if old == new:
        return
    # Offers keep their order, so those that stay line up once the others are dealt with.
    was, now = [it.move for it in old], [it.move for it in new]
    place, n = first, 0
    for offer in new:
        while n < len(old) and was[n] not in now:
            patch.append(Remove(f"/offers/{place}"))
            n += 1
        if n < len(old) and was[n] == offer.move:
            if old[n] != offer:
                before, after = structs.asdict(old[n]), structs.asdict(offer)
                add_difference(patch, f"/offers/{place}", before, after, False)
            n += 1
        else:
            patch.append(Add(f"/offers/{place}", offer))
        place += 1
    patch += [Remove(f"/offers/{place}")] * (len(old) - n)


def _to_events(old: Feed, new: Feed) -> Patch:
    if (news := added(old.events, new.events)) is None:
        return [Replace("/events", _events(new))]
    dropped: Patch = [Remove("/events/0")] * (len(old.events) + len(news) - len(new.events))
    return dropped + [Add("/events/-", event) for event in news]
