"""The host's say over who is at the table."""

import json
import subprocess

import pytest

from tests.support.server import TABLESIDE, Client, Server, eventually
from tests.web.test_campaigns import campaign


def offered(client):
    return {offer["move"] for offer in client.view()["offers"]}


def test_a_join_that_comes_twice_takes_one_seat(server):
    ann = server.create()
    body = {"name": "Bo", "secret": "sixteen or more characters"}
    first, second = (ann.call("POST", "/seats", json=body).json() for _ in range(2))
    assert (first, ann.view()["players"]) == (second, ["Ann", "Bo"])
    assert (
        ann.call("POST", "/seats", json=body | {"secret": "someone else’s secret"}).status_code
        == 409
    )


def test_the_operators_new_link_shuts_out_the_old_device_at_a_quiet_table(server):
    gm = server.create("minion")
    with gm.following() as lost:
        command = [*TABLESIDE, "host", f"{server.url}/t/{gm.code}", "--db", server.db]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        assert "opens no seat" in lost.recv(15)


def test_a_locked_table_takes_nobody_new_but_gives_seats_back(server):
    ann = server.create()
    bo = ann.invite("Bo")
    assert "lock" not in offered(bo)
    ann.do("lock")
    assert "locked" in ann.call("POST", "/seats", json={"name": "Cy"}).json()["error"]
    ann.do("give_back", number=ann.call("POST", "/claims", json={"seat": 1}).json()["number"])
    ann.do("unlock")
    assert ann.invite("Cy").seat == 2


def test_barring_spectators_shuts_every_way_of_watching(server):
    gm, (ann, _) = campaign(server)
    with gm.spectator().following() as watching:
        gm.do("bar_spectators")
        assert "only for those who have a seat" in json.loads(watching.recv(15))["error"]
    for path in ("", "/events", "/story", "/ledger"):
        assert [each.call("GET", path).status_code for each in (gm.spectator(), ann)] == [403, 200]
    for path in (
        "screen",
        "story",
        "story.md",
        "story.html",
        "ledger",
        "ledger.csv",
        "random-table",
    ):
        assert server.http.get(f"/t/{gm.code}/{path}").status_code == 403
    with gm.spectator().page_socket() as page:
        assert "only for those" in page.recv(15)
    door = server.http.get(f"/t/{gm.code}").text
    assert ("Take a seat" in door, "Goon" in door) == (True, False)
    gm.do("admit_spectators")
    assert gm.spectator().view()["status"] == "playing"


@pytest.mark.parametrize(
    "game", ["ladder", "brofessionals", "brofessionals-panic", "minion", "genre"]
)
@pytest.mark.parametrize("begun", [False, True])
def test_someone_removed_loses_the_seat_and_the_game_goes_on(server, game, begun):
    ann = server.create(game)
    troll, cy, _ = map(ann.invite, ("Troll", "Cy", "Di"))
    making = {"become": {"rung": "poor"}, "roll_character": {}, "make_character": {"name": "Grr"}}
    (move,) = making.keys() & offered(troll)
    troll.do(move, **making[move])
    if begun:
        ann.do("start")
        cy.do("skip") if "skip" in offered(cy) else ann.do(
            *offered(ann) & {"start_evening", "call_collapse"}
        )
    ann.do("remove_player", player=1)
    assert troll.call("GET").status_code == 401
    if begun:
        rewind = next(o for o in ann.view()["offers"] if o["move"] == "rewind")
        ann.do("rewind", before=rewind["params"]["properties"]["before"]["enum"][-1])
    else:
        ann.do("start")
    view = eventually(lambda: 1 not in (view := cy.view())["awaited"] and view)
    assert (view["seat"], 1 in view["gone"] or "1" in view["bots"]) == (2, True)
    for path in ("", "/story"):
        cookie = {"Cookie": f"tableside-{ann.code}={ann.token}"}
        assert server.http.get(f"/t/{ann.code}{path}", headers=cookie).status_code == 200


def test_seats_close_up_when_nothing_has_been_done_with_them(server):
    ann = server.create()
    _, cy = map(ann.invite, ("Troll", "Cy"))
    ann.do("hand_hosting", player=2)
    view = cy.do("remove_player", player=1)
    assert (view["players"], view["seat"], view["host"]) == (["Ann", "Cy"], 1, 1)
    assert "start" not in offered(ann)


def test_only_the_host_deletes_a_table_and_then_it_is_gone(server):
    ann = server.create()
    bo = ann.invite("Bo")
    assert [each.call("DELETE").status_code for each in (bo, ann.spectator(), ann)] == [
        403,
        401,
        204,
    ]
    assert bo.call("GET").status_code == 404


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), "--host-away", "1") as running:
        yield running


def takes_over(client):
    assert "take_over" not in offered(client)
    with client.following():
        eventually(lambda: "take_over" in offered(client))
        assert client.do("take_over")["host"] == client.seat


def test_taking_over_as_host_gives_no_part_of_a_gms_campaign(impatient):
    gm, (ann, bo) = campaign(impatient)
    gm.do("write_notes", notes="The butler did it")
    takes_over(ann)
    assert ann.view()["state"]["notes"] is None
    assert not {"rewind", "house_rules", "remove_player", "end_evening"} & offered(ann)
    ann.do("hand_hosting", player=2)
    asks = [("GET", "/backup", None), ("DELETE", "", None), ("POST", "/claims", {"seat": 0})]
    assert [bo.call(method, path, json=body).status_code for method, path, body in asks] == [
        403,
        403,
        409,
    ]
    assert "rewind" not in offered(bo)
    gm.do("take_over")
    assert "rewind" in offered(gm)


def test_nor_a_landlords_seat_which_the_operator_can_still_give_back(impatient):
    ann = impatient.create("brofessionals")
    bo = ann.invite("Bo")
    ann.do("become_landlord")
    assert bo.call("POST", "/claims", json={"seat": 0}).status_code == 201
    takes_over(bo)
    assert not {"give_back", "become_player_for", "remove_player"} & offered(bo)
    assert bo.send({"id": 1, "move": "become_player_for", "prompt": "0:0.0-1"}).status_code == 403

    command = [*TABLESIDE, "host", ann.code, "--seat", "ann", "--db", impatient.db]
    token = (
        subprocess.run(command, check=True, capture_output=True, text=True)
        .stdout.strip()
        .rpartition("/")[2]
    )
    view = Client(impatient, ann.code, token).view()
    assert (view["seat"], view["host"]) == (0, 0)
