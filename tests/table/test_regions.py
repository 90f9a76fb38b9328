from contextlib import suppress
from types import SimpleNamespace

import pytest

from tableside.engine import Chance, Refusal
from tableside.engine.secrets import as_json
from tableside.games import installed
from tableside.table import Sent
from tableside.table.snapshot import Snapshot
from tableside.table.view import view_of
from tableside.web.regions import Updates, all_drawn
from tableside.web.screen import Screen

KEEP_THE_TABLE = ("remove_player", "end_campaign", "call_collapse", "seat_bot", "add_bot", "pause")


@pytest.mark.parametrize("game", installed())
def test_a_page_that_is_sent_only_what_changed_is_the_page_drawn_afresh(host, game):
    ann, pick = host(game), Chance(1)
    table, sitters = ann.table, [ann, ann.invite("Bo"), ann.invite("Cy")]
    devices = [
        SimpleNamespace(seats={n: it.token}, claim=None, tokens=[]) for n, it in enumerate(sitters)
    ]
    pages = [(Updates(None, device, 0), {}) for device in devices]
    for step in range(60):
        sitter = pick.choose(sitters)
        offers = sitter.view.moves if pick.happens(80) and sitter.view.moves else sitter.view.offers
        if (offer := pick.choose(offers)).move not in KEEP_THE_TABLE:
            with suppress(Refusal):
                sitter.send(Sent(step, offer.move, offer.prompt, as_json(offer.form.sample(pick))))
        if step == 6 and ann.view.status == "lobby":
            with suppress(Refusal):
                table.use(sitters[ann.view.host].token, "start")
        seat = step % 2
        updates, page = pages[seat]
        page |= updates(view := sitters[seat].view)["regions"]
        fresh = view_of(Snapshot.read(table._store, table.code), seat, view.seconds_left)
        assert page == all_drawn(Screen(fresh, None, devices[seat]))
