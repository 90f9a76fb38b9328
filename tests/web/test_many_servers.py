"""Two servers on one PostgreSQL."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.server import Server, eventually
from tests.web.test_campaigns import campaign

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    url = postgres.new_database()
    # Both at once, so that they race to migrate it.
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(lambda f: Server(f, db=url), [tmp_path_factory.mktemp(n) for n in "ab"])
    with one, two:
        yield one, two


def hears(socket, happened):
    while not happened(view := json.loads(socket.recv(15))):
        pass
    return view


def test_players_on_different_servers_share_a_table(pair):
    one, two = pair
    gm, crew = campaign(one, players=6, dilemma="on")
    crew = [player.at(pair[n % 2]) for n, player in enumerate(crew)]
    assert "hunter2" not in one.output
    with crew[1].following() as far, psycopg.connect(one.db, autocommit=True) as db:
        db.execute("LISTEN tableside")
        seq = gm.do("call_check")["seq"]
        assert next(db.notifies(timeout=15)).payload == f"{gm.code} {seq}"
        hears(far, lambda view: view["seq"] == seq)
        eventually(lambda: gm.view()["here"] == [2])

        # Each coin goes to both servers at once.
        coins = [
            (p.at(server), coin)
            for p in crew
            for coin in [p.message("flip", side="heads")]
            for server in pair
        ]
        with ThreadPoolExecutor(12) as pool:
            assert {
                reply.status_code for reply in pool.map(lambda it: it[0].send(it[1]), coins)
            } == {200}
        view = hears(far, lambda view: view["state"]["reveal"])
        assert (view["seq"], len(view["state"]["reveal"]["sides"])) == (seq + 6, 6)

        gm.call("DELETE")
        assert "deleted" in hears(far, lambda message: "error" in message)["error"]
    assert gm.at(two).call("GET").status_code == 404


def test_a_listener_that_reconnects_reads_what_it_missed(pair):
    one, two = pair
    ann = one.create()
    with ann.at(two).following() as far, psycopg.connect(one.db, autocommit=True) as db:
        listeners = (
            "FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
        )
        eventually(lambda: db.execute(f"SELECT count(*) {listeners}").fetchone() == (2,))
        db.execute(f"SELECT pg_terminate_backend(pid) {listeners}")
        ann.do("talk", text="Anyone there?")
        assert json.loads(far.recv(15))["events"][-1]["text"] == "Anyone there?"


def test_a_lost_database_refuses_the_move_and_play_goes_on_when_it_is_back(pair, postgres):
    ann = pair[0].create()
    sent = ann.message("talk", text="Once")
    postgres.stop()
    try:
        refused = ann.send(sent)
        assert (refused.status_code, ann.view()["events"]) == (503, [])
        assert "cannot use its database (it does not answer)" in refused.json()["error"]
    finally:
        postgres.start()
    assert [event["text"] for event in ann.send(sent).json()["events"]] == ["Once"]


def test_each_bot_moves_once_and_the_game_outlives_a_killed_server(pair):
    one, two = pair
    ann = one.create("brofessionals", rounds=2, ride_seconds=0)
    for _ in range(2):
        ann.do("add_bot")
    with ann.at(two).following() as far:
        ann.do("start")
        ann.do("seat_bot", player=0)
        hears(far, lambda view: view["state"]["works"] >= 3)
        one.kill()
        view = hears(far, lambda view: view["status"] == "over")
    with psycopg.connect(one.db) as db:
        log = db.execute(
            "SELECT seq, move FROM log WHERE code = %s ORDER BY seq", [ann.code]
        ).fetchall()
        (record,) = db.execute("SELECT record FROM tables WHERE code = %s", [ann.code]).fetchone()
    by_bots = [move for move in (json.loads(move) for _, move in log) if move.get("bot")]
    assert [seq for seq, _ in log] == list(range(1, view["seq"] + 1))
    assert len(by_bots) == sum(json.loads(record)["position"]["moves_made"].values())
    assert sorted(move["seat"] for move in by_bots if move["move"] == "claim") == [0, 1, 2]
    assert view["state"]["works"] == 6
    one.start()
