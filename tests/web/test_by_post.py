"""What a seat has read, and play by post, on a real server."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.server import TABLESIDE, Server, eventually, next_word
from tests.table.post import SECRET, WEBHOOK, StandIn, days_later
from tests.web.test_campaigns import campaign


def cookies(*clients):
    return {"Cookie": "; ".join(f"tableside-{it.code}={it.token}" for it in clients)}


def at_home(*clients):
    """What the home page says of each table, in its order."""
    html = clients[0].server.http.get("/", headers=cookies(*clients)).text
    return re.findall(r'href="./t/(\w+)">(?:<strong[^>]*>([^<]*))?', html)


def news(client):
    return at_home(client)[0][1]


def missed(client, **query):
    path, query = f"/t/{client.code}/missed", {"up_to": 10**6} | query
    return client.server.http.get(path, params=query, headers=cookies(client))


def says(page, words):
    """The answer about the menu shows that the server has heard."""
    page.send(words)
    page.send("menu closed")
    while "menu" not in json.loads(next_word(page)):
        pass


def reads(client, *, talk=True):
    last = client.view()["events"][-1]["id"]
    with client.page_socket() as page:
        says(page, f"read {last} {last if talk else 0}")


def saved(client):
    with closing(sqlite3.connect(client.server.db)) as db:
        query = "SELECT body FROM notes WHERE code = ? AND name = 'bookmarks'"
        return json.loads((db.execute(query, [client.code]).fetchone() or ["{}"])[0])


def test_the_home_page_says_whose_turn_and_how_much_is_new_with_those_tables_first(server, pair):
    ann, bo = pair
    quiet, chatty = (server.create().invite("Bo") for _ in range(2))
    for seat in (quiet, chatty):
        seat.do("become", name="Polly", rung="poor")
    for seat in (bo, quiet, chatty):
        reads(seat)
    assert news(bo) == "Your turn"
    ann.do("tell", text="I own the railway.")
    ann.do("talk", text="Your go, Bo.")
    bo.do("talk", text="My own words are not news.")
    chatty.invite("Cy")
    assert at_home(bo, chatty, quiet) == [
        (bo.code, "Your turn · 2 new"),
        (chatty.code, "1 new"),
        (quiet.code, ""),
    ]
    reads(bo, talk=False)
    assert (news(bo), missed(bo).json()["html"].strip()) == ("Your turn · 1 new", "")


@pytest.mark.parametrize("game", ["brofessionals", "brofessionals-panic", "minion", "genre"])
def test_every_game_says_so(server, game):
    ann = server.create(game)
    bo, cy = ann.invite("Bo"), ann.invite("Cy")
    ann.do("by-post", days=1)
    view = ann.do("start")
    assert (view["post_days"], bool(view["awaited"])) == (1, True)
    for seat in (ann, bo, cy):
        turn = "Your turn · " * (seat.seat in view["awaited"])
        assert news(seat) == f"{turn}{len(seat.view()['events'])} new"


def test_what_was_missed_is_oldest_first(pair):
    ann, bo = pair
    reads(bo)
    ann.do("tell", text="First <b>words</b>.")
    cy = ann.invite("Cy")
    found = missed(bo).json()
    assert re.findall("First &lt;b&gt;words|Cy sat down", found["html"]) == [
        "First &lt;b&gt;words",
        "Cy sat down",
    ]
    ann.do("withdraw", moment=next(it["about"] for it in ann.view()["events"] if "about" in it))
    assert "First" not in missed(bo).json()["html"]
    assert missed(cy.spectator()).status_code == 401
    assert missed(bo, up_to="soon").status_code == 400


def test_a_secret_is_missed_only_by_those_who_may_know_it(server):
    gm, (sly, other) = campaign(server)
    for seat in (gm, other):
        reads(seat)
    sly.do("roll_dice", roll="1d6", to="gm")
    assert [(news(it), missed(it).json()["unread"]) for it in (gm, other)] == [
        ("1 new", 1),
        ("", 0),
    ]


def test_a_long_absence_is_cut_short_and_says_so(pair):
    ann, bo = pair
    reads(bo)
    for _ in range(101):
        for move in ("lock", "unlock"):
            ann.send({"id": next(ann.ids), "move": move, "prompt": "any"})
    html = missed(bo).json()["html"]
    assert (html.count("locked the table"), "the whole story" in html) == (200, True)
    assert news(bo) == "Your turn · 200+ new"


def test_reading_is_no_move_and_is_saved_when_the_page_leaves(pair):
    ann, bo = pair
    with bo.page_socket() as page:
        for n in range(3):
            view = ann.do("talk", text=f"Line {n}")
            last = view["events"][-1]["id"]
            says(page, f"read {last} {last}")
        # Once another seat's has been saved, so would this have been, were it due.
        other = ann.server.create().invite("Bo")
        reads(other)
        eventually(lambda: saved(other))
        assert (saved(bo), news(bo), bo.view()["seq"]) == ({}, "Your turn", view["seq"])
        says(page, "read 1 999999")
    assert eventually(lambda: saved(bo)) == {"Bo": [last, last]}


@pytest.mark.slow
def test_a_whole_table_by_post_across_restarts(tmp_path):
    with StandIn() as discord, Server(tmp_path, "--discord-stand-in", discord.url) as server:
        ann = server.create("brofessionals")
        bo = ann.invite("Bo")
        ann.do("by-post", days=1)
        ann.do("start")
        ann.do("set-webhook", address=WEBHOOK)
        eventually(lambda: discord.heard)
        assert discord.heard[0].body["content"].endswith(f"<{server.url}/t/{ann.code}>")
        reads(bo)
        ann.do("tell", text="Bottled rain")
        before = news(bo)
        assert re.fullmatch(r"Your turn · [12] new", before)
        server.process.terminate()
        server.process.wait()
        assert SECRET not in server.output
        server.kill()

        server.program, discord.answers = days_later(1), [(404, {}, "{}")]
        server.start()
        assert news(bo) == before
        ann.do("skip-silent", player=bo.seat)
        ann.do("set-webhook", address=WEBHOOK)
        eventually(lambda: "Not posted" in ann.view()["events"][-1]["text"])
        assert SECRET not in server.output


def test_a_server_refuses_a_stand_in_that_is_not_on_loopback(tmp_path):
    flags = "--port", "0", "--db", tmp_path / "t.db", "--discord-stand-in", "loopback"
    ran = subprocess.run([*TABLESIDE, "serve", *flags], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, "must be on loopback" in ran.stderr) == (2, True)


@pytest.mark.slow
def test_what_is_read_on_one_server_is_read_on_the_other(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path / "a", db=url) as one, Server(tmp_path / "b", db=url) as two:
        ann = one.create("brofessionals")
        bo = ann.invite("Bo")
        ann.do("by-post", days=1)
        assert news(bo.at(two)) == "2 new"
        reads(bo)
        reads(ann.at(two))
        eventually(lambda: news(bo.at(two)) == news(ann) == "")
