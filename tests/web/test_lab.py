import psutil
import pytest

from tableside.engine import Refusal
from tableside.lab.job import Order


def order(server, game="ladder", **form):
    return server.http.post(f"/lab/{game}", data={"players": "2", "games": "20000", **form})


def test_runs_are_bounded_in_size_and_number_and_are_other_processes(own_server):
    assert "1 to 20,000 games" in order(own_server, games="20001").text
    assert "1 to 20,000 games" in order(own_server, vary="telling", values="written,aloud").text
    assert "six sizes" in order(own_server, **{"set.dice": "<b>"}).text
    replies = [order(own_server) for _ in range(5)]
    assert [reply.status_code for reply in replies] == [303] * 4 + [429]
    assert own_server.create().view()["status"] == "lobby"

    workers = psutil.Process(own_server.process.pid).children()
    assert 1 <= len(workers) <= 2
    for reply in reversed(replies[:4]):
        own_server.http.post(reply.headers["location"].removeprefix(".."), data={"cancel": ""})
    assert psutil.wait_procs(workers, timeout=20)[1] == []


def test_a_setting_that_is_only_for_odds_is_taken_for_odds_alone():
    Order(game="minion", call="odds", options={"pot": "7"}).check()
    with pytest.raises(Refusal, match="only for exact odds"):
        Order(game="minion", call="simulate", options={"pot": "7"}).check()


def test_a_client_cannot_name_a_file_as_a_game(server):
    for method in ("GET", "POST"):
        reply = server.http.request(method, "/lab/setup.py")
        assert (reply.status_code, "There is no game called" in reply.text) == (400, True)
