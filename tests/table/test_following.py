"""One who is sent only what changed has just what a newcomer would be sent."""

import json
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

import jsonpatch
import pytest

from tableside.engine import Chance, Refusal
from tableside.engine.secrets import as_json
from tableside.games import installed
from tableside.table import Sent
from tableside.table.snapshot import Snapshot
from tableside.table.view import Views
from tableside.web.messages import Patches, whole
from tableside.web.page.updates import CLOSED, OPENED, Updates, all_drawn, first_screen
from tests.support.page import Page

KEEP_THE_TABLE = ("remove_player", "end_campaign", "call_collapse", "seat_bot", "add_bot", "pause")
GAMES = [*installed(), "whispers"]
STEPS = 150


def at_random(sitters, pick):
    """Plays, talks and undoes. Yields the name of each move that is made."""
    table = sitters[0].table
    for step in range(STEPS):
        sitter = pick.choose(sitters)
        view = sitter.view
        offers = (
            (pick.happens(8) and view.take_back + view.rewind())
            or (pick.happens(80) and view.moves)
            or [it for it in view.offers if it.move not in KEEP_THE_TABLE]
        )
        with suppress(Refusal):
            if step % 6 == 5 and view.status == "lobby":
                table.use(sitters[view.room.host].token, "start")
                yield "start"
            elif (offer := pick.choose(offers)).move not in KEEP_THE_TABLE:
                sitter.send(Sent(step, offer.move, offer.prompt, as_json(offer.form.sample(pick))))
                yield offer.move


def afresh(table, view):
    """From the database, sharing nothing with any view before it."""
    snapshot = Snapshot.read(table._store, table.code)
    return Views(snapshot, table.presence).of(view.seat, view.seconds_left)


@pytest.fixture
def sitters(host, game):
    ann = host(game)
    ann.table._changes.autopilot.stop()
    return [ann, ann.invite("Bo"), ann.invite("Cy")]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
@pytest.mark.parametrize("game", GAMES)
def test_applying_the_patches_gives_the_whole_view(sitters, seed):
    table, pick, made = sitters[0].table, Chance(seed), Counter()
    # The last is a slow spectator's, who misses most moves.
    clients = [(it.token, 100) for it in sitters[:2]] + [(sitters[2].token, 50), (None, 15)]
    sockets, held = {}, {}
    for move in at_random(sitters, pick):
        made[move] += 1
        for token, alertness in clients:
            if not pick.happens(alertness):
                continue
            view = table.view(token)
            if token not in sockets or pick.happens(3):
                sockets[token] = Patches()
                held[token] = json.loads(sockets[token](view, {}))
            else:
                patch = json.loads(sockets[token](view, {}))["patch"]
                held[token] = jsonpatch.apply_patch(held[token], patch, in_place=True)
            # As text, since to Python 1 and true are equal.
            wanted = json.loads(whole(afresh(table, view), {}))
            assert json.dumps(held[token], sort_keys=True) == json.dumps(wanted, sort_keys=True)
    assert made["rewind"] + made["take_back"] + made["pass_over"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_page_that_is_sent_only_what_changed_is_the_page_drawn_afresh(sitters):
    table, pick = sitters[0].table, Chance(1)
    phones = [
        SimpleNamespace(seats={n: it.token}, claim=None, tokens=[]) for n, it in enumerate(sitters)
    ]
    devices = [*zip(phones[:2], (it.token for it in sitters), strict=False), (None, None)]
    pages = [(Updates(table.code, None, device, 0), Page()) for device, _ in devices]
    is_open = False
    for _ in at_random(sitters, pick):
        if pick.happens(20):
            is_open = not is_open
            for updates, _ in pages:
                updates.hear(OPENED if is_open else CLOSED)
        for (device, token), (updates, page) in zip(devices, pages, strict=True):
            if pick.happens(50):
                continue
            page.hear(json.loads(updates(view := table.view(token), {})))
            screen = first_screen(afresh(table, view), None, device)
            drawn, shown = all_drawn(screen, menu_is_open=is_open), page.regions
            for region in drawn.keys() - (() if is_open else ("menu", "rewind")):
                assert shown[region] == drawn[region], region
            assert page.known["title"] == screen.title
