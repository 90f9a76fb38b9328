"""Secrecy, on the bytes that real clients receive.

A table is copied in the database with one player's secrets changed. The same things then happen at
both, and anyone who may not see those secrets must receive exactly the same from each.
"""

import json
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tableside.games.brofessionals.state import TABLES
from tableside.table.keys import new_code
from tests.support.server import Client, next_word

HOST, OTHER, OWNER, LANDLORD = range(4)


def seated(server, game, **options):
    host = server.create(game, **options)
    clients = [host, *map(host.invite, ("Bo", "Cy", "Di"))]
    clients[LANDLORD].do("become_landlord")
    host.call("POST", "/start")
    for client in clients:
        client.do("skip")
    return clients


def copy_of(clients, change):
    """The same seats at a new table, whose state has been through `change`."""
    server, old, new = clients[0].server, clients[0].code, new_code()
    with closing(sqlite3.connect(server.db)) as db, db:
        for name in ("tables", "log", "saves", "events"):
            for _, *row in db.execute(f"SELECT * FROM {name} WHERE code = ?", [old]).fetchall():
                db.execute(f"INSERT INTO {name} VALUES (?{', ?' * len(row)})", [new, *row])
        record = json.loads(
            db.execute("SELECT record FROM tables WHERE code = ?", [new]).fetchone()[0]
        )
        # So that the narrator goes by the state, as in a table of release 1.
        record["position"].pop("notes", None)
        change(record["position"]["state"])
        db.execute("UPDATE tables SET record = ? WHERE code = ?", [json.dumps(record), new])
    return [Client(server, new, client.token, client.seat) for client in clients]


def deal(state, hands):
    """Give these hands, from the pile and the hands that there were."""
    bros, deck = state["bros"], state["deck"]
    cards = deck["pile"] + deck["discards"] + [c for bro in bros.values() for c in bro["hand"]]
    for seat, hand in enumerate(hands):
        bros[str(seat)]["hand"] = hand.split()
    deck["pile"] = sorted(card for card in cards if card not in " ".join(hands).split())
    deck["discards"] = []


class Tap:
    """Everything that one viewer can get from a table, by every path."""

    def __init__(self, stack, client):
        self.client, self.got = client, []
        self.cookie = {"Cookie": f"tableside-{client.code}={client.token or ''}"}
        self.sockets = [self.connect_api(stack), self.connect_api(stack, changes=True)]

    def connect_api(self, stack, **hello):
        api = stack.enter_context(self.client.socket())
        api.send(json.dumps({"token": self.client.token, **hello}))
        self.got.append(next_word(api))
        return api

    def connect_page(self, stack):
        page = stack.enter_context(self.client.page_socket())
        self.got.append(next_word(page))
        return page

    def hear(self):
        self.got += map(next_word, self.sockets)

    def look(self):
        client = self.client
        for path in ("", "/events", "/story?format=md", "/story?format=html"):
            self.got.append(client.call("GET", path).raise_for_status().text)
        for path in ("", "/story", "/story.md", "/screen"):
            page = client.server.http.get(f"/t/{client.code}{path}", headers=self.cookie)
            self.got.append(page.raise_for_status().text)
        with ExitStack() as stack:
            self.connect_api(stack)
            self.connect_page(stack)

    def try_the_owners_cards(self):
        offers = {offer["move"]: offer["prompt"] for offer in self.client.view()["offers"]}
        for card in ("9H", "JOKER"):
            for move, args in (
                ("match", {"cards": [card], "target": card}),
                ("bid", {"card": card}),
            ):
                sent = {"id": "try", "move": move, "prompt": offers.get(move, "?"), "args": args}
                reply = self.client.send(sent)
                assert reply.is_client_error
                self.got.append(reply.text)

    def all(self):
        return [text.replace(self.client.code, "CODE") for text in self.got]


def received(clients, script):
    """For each seat, and then a spectator."""
    with ExitStack() as stack:
        taps = [Tap(stack, client) for client in (*clients, clients[0].spectator())]
        # Only now that everyone is here, so that no page is told of an arrival.
        for tap in taps:
            tap.sockets.append(tap.connect_page(stack))
            tap.look()
        for seat, move, args in script:
            if move == "rewind":
                rewind = next(o for o in clients[HOST].view()["offers"] if o["move"] == move)
                args = {"before": rewind["params"]["properties"]["before"]["enum"][0]}
            clients[seat].do(move, **args)
            for tap in taps:
                tap.hear()
        for tap in taps:
            tap.look()
            if tap.client.seat != OWNER:
                tap.try_the_owners_cards()
    return [tap.all() for tap in taps]


def who_can_tell(one, other):
    return [seat for seat, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]


def at_work(state, owners_hand):
    deal(state, ["3S 4S KS", "2D 5D", owners_hand])
    state["deck"]["pile"].remove("7C")
    state["works"] = 1
    # The narrator is left one line to choose from, so that it is the same at both tables.
    state["lines_used"] = {"bucks": list(range(1, len(TABLES.entries("bucks"))))}
    state["work"] = {"worker": HOST, "targets": [{"card": "7C", "value": 7}], "scheme": "Soup"}


WAR = [
    (OTHER, "move_target", {"target": "7C", "by": 1}),
    (OTHER, "take_back", {}),
    (HOST, "correct", {"player": OWNER, "score": "blame", "by": -1}),
    (OWNER, "let_ride", {}),
    (HOST, "let_ride_for", {}),
    (HOST, "rewind", {}),
    (OTHER, "pass_the_buck", {"to": OWNER}),
    (LANDLORD, "judge_goal", {"player": OWNER, "ruling": "not-achieved"}),
]


def test_a_hand_a_goal_and_hidden_scores(server):
    def with_hand(hand, **secrets):
        def change(state):
            at_work(state, hand)
            state["bros"][str(OWNER)] |= secrets

        return received(copy_of(clients, change), WAR)

    clients = seated(server, "brofessionals", ride_seconds=0, hints="on")
    plain = with_hand("9H 10H AH")
    assert who_can_tell(plain, with_hand("7S JOKER QD")) == [OWNER]
    assert who_can_tell(plain, with_hand("9H 10H AH", goal="Gnome", achieved=True)) == [
        OWNER,
        LANDLORD,
    ]
    assert who_can_tell(plain, with_hand("9H 10H AH", blame=7, drudgery=9)) == [LANDLORD]


def test_a_stolen_card(server):
    def theft(card):
        def change(state):
            at_work(state, "9H")
            deal(state, ["KS", "2D 5D", card])

        return received(
            copy_of(clients, change), [(HOST, "face_steal", {"card": "KS", "victim": OWNER})]
        )

    clients = seated(server, "brofessionals", ride_seconds=0)
    assert who_can_tell(theft("8D"), theft("QD")) == [HOST, OWNER]


@pytest.mark.parametrize("other_bid", ["JOKER", "nothing"])
def test_a_bid(server, other_bid):
    def bidding(card):
        def change(state):
            deal(state, ["3S", "2D", "9H JOKER"])
            state["wrath"] = {"tied": [0, 1, 2], "bidders": [0, 1, 2]}

        bid = (OWNER, "bid", {"card": card})
        script = [bid, (HOST, "rewind", {}), bid, (HOST, "forfeit_bid_for", {})]
        return received(copy_of(clients, change), script)

    clients = seated(server, "brofessionals-panic")
    assert who_can_tell(bidding("9H"), bidding(other_bid)) == [OWNER]
