import csv
import hashlib
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import msgspec
import pytest

from tests.support.server import Client


def campaign(server, game="minion", players=2, **options):
    gm = server.create(game, "Gail", **options)
    crew = [gm.invite(f"Player {n}") for n in range(players)]
    for n, player in enumerate(crew):
        player.do("make_character", name=f"Goon {n}")
    gm.do("start")
    gm.do("start_evening")
    return gm, crew


def ledger(client):
    return list(
        csv.DictReader(io.StringIO(client.call("GET", "/ledger").content.decode("utf-8-sig")))
    )


def test_six_coins_sent_at_the_same_instant_all_count(server):
    gm, crew = campaign(server, players=6, dilemma="on")
    gm.do("call_check")
    coins, together = [player.message("flip", side="heads") for player in crew], Barrier(6)

    def send(player, coin):
        together.wait()
        return player.send(coin).status_code

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(send, crew, coins)) == [200] * 6
    state = gm.view()["state"]
    assert [c["numbers"]["drama points"] for c in state["characters"].values()] == [1] * 6
    gm.do("call_check")
    assert crew[0].send(coins[0] | {"id": "late"}).status_code == 409


def test_no_text_in_the_ledgers_csv_can_run_as_a_formula(server):
    gm, (ann, _) = campaign(server)
    ann.do("edit_sheet", sheet={"name": "=HYPERLINK(1)"})
    for moment in ("+1", "-2", "@SUM(A1)", "＝1", 'fine; "=1+1', "Zoë, “quoted”"):
        gm.do("cheer", who=1, moment=moment)
    ann.do("sudden_ability", ability="Lurking")
    rows = ledger(gm.spectator())[1:8]
    assert {row["who"] for row in rows} == {"'=HYPERLINK(1)"}
    assert [row["reason"] for row in rows[:6]] == [
        "'+1", "'-2", "'@SUM(A1)", "'＝1", 'fine;\' "=1+1', "Zoë, “quoted”",
    ]  # fmt: skip
    assert rows[6]["change"] == "-1"


def test_the_ledger_follows_a_rewind_and_an_old_line_can_be_reversed(server):
    gm, (ann, _) = campaign(server, "genre")
    gm.do("award", who=1, points=3)
    for _ in range(4):
        gm.do("award", who=2)
    gm.do("take_back")
    gm.do("reverse", line=1)
    assert [(row["line"], row["who"], row["balance"]) for row in ledger(ann)] == [
        ("1", "Goon 0", "3"), ("2", "Goon 1", "1"), ("3", "Goon 1", "2"),
        ("4", "Goon 1", "3"), ("5", "Goon 0", "0"),
    ]  # fmt: skip


def test_the_ledger_page_names_the_whole_act_and_a_reversal_can_be_taken_back(server):
    gm, _ = campaign(server, "genre")
    before = gm.do("award", who="all", note="<b>Bold</b>")["state"]
    gm.do("reverse", line=2)
    page = server.http.get(f"/t/{gm.code}/ledger").text
    assert "Line 1, of an act in lines 1 to 2, reversed by line 3" in page
    assert "<b>Bold" not in page
    assert gm.do("take_back")["state"] == before
    assert "(Reversed.)" not in gm.call("GET", "/story").text


def test_a_ledger_page_from_before_an_undo_reverses_no_other_act(server):
    gm, _ = campaign(server, "genre")
    address, cookie = f"/t/{gm.code}/ledger", {"Cookie": f"tableside-{gm.code}={gm.token}"}

    def form():
        page = server.http.get(address, headers=cookie).text
        return dict(re.findall(r'name="(event|line)" value="(\d+)"', page)[:2])

    gm.do("award", who=1, points=3)
    stale = form()
    gm.do("take_back")
    gm.do("award", who=2, points=5)
    refused = server.http.post(address, data=stale, headers=cookie)
    assert (refused.status_code, len(ledger(gm)), form()["line"]) == (409, 1, stale["line"])
    done = server.http.post(address, data=form(), headers=cookie).headers["location"]
    page = server.http.get(done.removeprefix("../.."), headers=cookie).text
    assert "The GM reverses “Goon 1 gets 5 Genre Points" in page


def test_only_the_gm_is_told_which_of_their_secret_moves_can_be_rewound(server):
    gm, (ann, _) = campaign(server)
    assert "(Roll a seed)" in json.dumps(gm.do("roll_seed")["offers"])
    gm.do("hand_hosting", player=1)
    rewind = next(offer for offer in ann.view()["offers"] if offer["move"] == "rewind")
    latest = rewind["params"]["properties"]["before"]["enum"][0]
    assert "seed" not in json.dumps([rewind, ann.do("rewind", before=latest)["events"][-1]])


def test_a_phone_that_is_shared_with_the_gm_is_not_the_gm_until_it_says_so(server):
    gm, (ann, _) = campaign(server, "genre")
    gm.do("award", who=1)
    cookie = {"Cookie": f"tableside-{gm.code}={gm.token}.{ann.token}"}
    for query, is_the_gm in (("", False), ("?seat=1", False), ("?seat=0", True)):
        page = server.http.get(f"/t/{gm.code}/ledger{query}", headers=cookie).text
        backup = server.http.get(f"/t/{gm.code}/backup.json{query}", headers=cookie)
        seen = ("Reverse line" in page, ", the GM</a>" not in page, backup.is_success)
        assert seen == (is_the_gm,) * 3


def test_only_a_campaigns_gm_gets_a_backup(server):
    gm, (ann, _) = campaign(server)
    callers = (gm, ann, gm.spectator(), server.create("ladder"))
    assert [caller.call("GET", "/backup").status_code for caller in callers] == [200, 403, 401, 403]


def test_a_backup_shows_no_coin_and_its_dilemma_restores_as_called_off(server):
    gm, (ann, _) = campaign(server, dilemma="on")
    gm.do("write_notes", notes="The butler did it")
    gm.do("call_check")
    ann.do("flip", side="tails")
    data = gm.call("GET", "/backup").content
    assert b"tails" not in data
    assert gm.view()["awaited"] == [2]

    restored = Client(server, **server.http.post("/api/tables/restore", content=data).json())
    view = restored.view()
    assert (view["state"]["flips"], view["state"]["notes"]) == ([], "The butler did it")
    assert view["events"][-1]["text"] == "The check is called off, and no coin is shown."
    assert ledger(restored) == ledger(gm)
    restored.do("call_check")


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (lambda table: table["events"].append(table["events"][0]), "its events"),
        (lambda table: table.update(seq=2**70), "its counters"),
        (lambda table: table["record"].update(host=9), "its seats"),
        (lambda table: table["record"].update(replacing={"seeds": 1}), "its random tables"),
        (lambda table: table["events"][0].update(text="\x1b[2J"), "its words"),
        (lambda table: table["record"]["position"]["state"].update(absent=[77]), "cannot be shown"),
        (lambda table: table["record"].update(format=2), "cannot be opened"),
    ],
)
def test_a_backup_with_a_good_checksum_and_bad_contents_is_refused(server, forge, reason):
    file = campaign(server)[0].call("GET", "/backup").json()
    forge(file["table"])
    file["sha256"] = hashlib.sha256(msgspec.json.encode(file["table"], order="sorted")).hexdigest()
    reply = server.http.post("/api/tables/restore", content=json.dumps(file))
    assert reply.status_code == 400
    assert reason in reply.json()["error"]


def test_a_change_of_scheme_is_undone_together_with_what_it_did(server):
    gm, _ = campaign(server, "genre", scheme="fair-and-balanced")
    gm.do("start_operation")
    before = gm.do("end_operation", result="won", xp=13)
    assert gm.do("house_rules", options={"scheme": "gods-of-war"})["state"] != before["state"]
    view = gm.do("take_back")
    assert (view["state"], view["options"]) == (before["state"], before["options"])

    gm.do("house_rules", options={"scheme": "standard"})
    view = gm.do("rewind", before=before["seq"])
    assert (view["state"]["operation"]["open"], view["options"]) == (True, before["options"])
