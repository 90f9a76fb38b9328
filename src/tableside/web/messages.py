"""A view as the API gives it: whole, or as what has changed since the last."""

from functools import lru_cache
from typing import Any, cast

from msgspec import Raw, structs

from tableside.engine.mover import Offer
from tableside.table import Room, View
from tableside.table.feed import Feed, added
from tableside.table.view import Public
from tableside.web.live import Reply
from tableside.web.patches import (
    add,
    between_objects,
    difference,
    encode,
    pushed_along,
    remove,
    replace,
)
from tableside.web.remembering import once_for_each
from tableside.web.shapes import OfferJson, ViewJson
from tableside.web.state_parts import Own, Parts, StateChange, between_states


@once_for_each
def _offer(it: Offer) -> Raw:
    return Raw(encode(OfferJson(it.move, it.prompt, it.form.label, it.kind, it.params)))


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
        post_days=room.post_days,
    )


@once_for_each
def _events(feed: Feed) -> Raw:
    """They are most of a view."""
    return Raw(encode(feed.events))


def _seconds_left(view: View) -> float | None:
    return round(view.seconds_left, 1) if view.countdown else None


def _moves(view: View) -> list[Offer]:
    return [] if view.room.paused else view.moves


def _offers(view: View) -> list[Any]:
    moves, undoing = _moves(view), view.take_back + view.rewind()
    return [*map(_offer, moves), *_but_for_play(view.room).offers, *map(_offer, undoing)]


def view_json(view: View) -> ViewJson:
    """Some of its fields are encoded already."""
    return structs.replace(
        _but_for_play(view.room),
        seq=view.seq,
        state=Raw(encode(view.redacted)),
        offers=_offers(view),
        events=_events(view.feed),
        awaited=view.awaited,
        seconds_left=_seconds_left(view),
    )


def whole(view: View, reply: Reply) -> bytes:
    return encode(view_json(view))[:-1] + _last_keys(reply)


def _last_keys(reply: Reply) -> bytes:
    """With the message's closing brace."""
    return b"," + encode(reply)[1:] if reply else b"}"


class Patches:
    """One socket's messages: a whole view, and then each time a patch to the last."""

    def __init__(self) -> None:
        self._last: View | None = None
        self._own: Own = None

    def __call__(self, view: View, reply: Reply) -> bytes:
        last, self._last = self._last, view
        if last is None:
            self._own = _parts(view.public).own(view.redacted)
            return whole(view, reply)
        head, change, tail = _for_all(last.public, view.public, last.feed, view.feed)
        was, self._own = self._own, change.now.own(view.redacted)
        if (steps := change.seen_with(was, self._own)) is None:
            steps = between_states(last.redacted, view.redacted)
        if view.room is not last.room:
            steps += _to_room_and_offers(last, view)
        elif view.room.may_rewind or view.take_back or last.take_back:
            steps += _to_offers_with_undoing(last, view)
        elif view.moves != last.moves:
            steps += _to_moves(last, view)
        if view.countdown or last.countdown:
            steps += replace("/seconds_left", encode(_seconds_left(view)))
        return b"".join((head, steps, tail, _last_keys(reply)))


@once_for_each
def _parts(public: Public) -> Parts:
    return Parts(public.state)


# A table's seats are served one after another.
@lru_cache(maxsize=4)
def _for_all(was: Public, now: Public, old: Feed, new: Feed) -> tuple[bytes, StateChange, bytes]:
    """How a message begins, what the state's steps come from, and the last steps."""
    if (news := added(old.events, new.events)) is None:
        steps = replace("/events", _events(new))
    else:
        steps = remove("/events/0") * (len(old.events) + len(news) - len(new.events))
        steps += b"".join([add("/events/-", encode(event)) for event in news])
    if was.awaited != now.awaited:
        steps += replace("/awaited", encode(now.awaited))
    steps += replace("/seq", seq := b"%d" % now.seq)
    return b'{"seq":%b,"patch":[' % seq, StateChange(_parts(was), _parts(now)), steps[:-1] + b"]"


def _to_room_and_offers(old: View, new: View) -> bytes:
    """Right in every case, and slow."""
    was, now = (structs.replace(_but_for_play(it.room), offers=_offers(it)) for it in (old, new))
    return between_objects("", encode(was), encode(now))


def _to_offers_with_undoing(old: View, new: View) -> bytes:
    """The host's offer to rewind is long, and nearly every move adds one choice to it."""
    was, now, steps = old.saves, new.saves, b""
    after_tools = len(_moves(old)) + len(old.room.tools)
    if now != was:
        newest, *rest = now or [0]
        if not rest or rest != list(was)[: len(rest)]:
            return _to_room_and_offers(old, new)
        field = f"/offers/{after_tools + len(old.take_back)}/params/properties/before"
        for key, first in (("enum", newest), ("x-labels", new.worded(now[newest]))):
            steps += pushed_along(f"{field}/{key}", len(now), len(now) - len(was), encode(first))
    # The last first, so that the others are still where they were.
    steps += _to_offers(after_tools, old.take_back, new.take_back)
    return steps + _to_moves(old, new)


def _to_moves(old: View, new: View) -> bytes:
    return _to_offers(0, _moves(old), _moves(new))


def _to_offers(first: int, old: list[Offer], new: list[Offer]) -> bytes:
    if old == new:
        return b""
    # Most often a turn has passed, and its offers have come or gone ahead of the rest.
    if (gone := len(old) - len(new)) > 0 and old[gone:] == new:
        return remove(f"/offers/{first}") * gone
    # Offers keep their order, so those that stay line up once the others are dealt with.
    staying, steps, n = [it.move for it in new], b"", 0
    for place, offer in enumerate(new, first):
        while n < len(old) and old[n].move not in staying:
            steps, n = steps + remove(f"/offers/{place}"), n + 1
        if n < len(old) and old[n].move == offer.move:
            if old[n] is not offer and (was := _offer(old[n])) != (now := _offer(offer)):
                steps += difference(f"/offers/{place}", bytes(was), bytes(now))
            n += 1
        else:
            steps += add(f"/offers/{place}", _offer(offer))
    return steps + remove(f"/offers/{first + len(new)}") * (len(old) - n)
