import json
import socket
from contextlib import ExitStack

import psutil
import pytest

from tableside.web.limits import address_block
from tests.support.server import Client, Server, next_word


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """Behind a proxy on loopback, so each test can come from an address of its own."""
    limits = "moves=5 tables=2 guesses=3 chores=4 sockets=2"
    with Server(
        tmp_path_factory.mktemp("strict"), TABLESIDE_LIMIT=limits, TABLESIDE_PASSWORD="sésame"
    ) as it:
        yield it


@pytest.fixture
def ann(strict, request):
    strict.http.headers["X-Forwarded-For"] = f"192.0.2.{request.function.__code__.co_firstlineno}"
    return Client(strict, **create(strict).json())


def create(server, password="sésame"):
    return server.http.post(
        "/api/tables", json={"game": "genre", "name": "Ann", "password": password}
    )


def until_refused(ask):
    replies = [ask(n) for n in range(12)]
    allowed = [reply.status_code == 429 for reply in replies].index(True)
    return allowed, replies[allowed].text


def test_moves_are_limited_for_each_seat(ann):
    bo = ann.invite("Bo")
    allowed, why = until_refused(
        lambda n: ann.send({"id": n, "move": "talk", "prompt": "any", "args": {"text": "a"}})
    )
    assert (allowed >= 5, "5 in ten seconds" in why) == (True, True)
    bo.do("talk", text="I can still speak")


def test_new_tables_are_limited_and_need_the_password(ann, strict):
    assert "needs a password" in create(strict, None).text
    assert (
        strict.http.post("/", data={"game": "ladder", "name": "Bo", "password": "no"}).status_code
        == 403
    )
    assert strict.http.post("/api/tables/restore", content=b"{}").status_code == 403
    assert "wrong codes or passwords" in create(strict).text
    strict.http.headers["X-Forwarded-For"] = "2001:db8::1"
    allowed, why = until_refused(lambda n: create(strict))
    assert (allowed, "2 an hour" in why) == (2, True)
    assert (
        address_block("2001:db8::1")
        == address_block("2001:db8::2")
        != address_block("2001:db8:1::1")
    )


def test_wrong_codes_shut_a_guesser_out_but_not_those_with_a_seat(ann, strict):
    allowed, why = until_refused(lambda n: Client(strict, f"WRONG{n}").call("GET"))
    assert (allowed, "3 a minute" in why) == (3, True)
    assert (ann.spectator().call("GET").status_code, ann.call("GET").status_code) == (429, 200)


def test_downloads_are_limited(ann):
    assert until_refused(lambda n: ann.call("GET", "/story"))[0] == 4


def test_sockets_are_limited_while_they_are_open(ann):
    with ann.following(), ann.following(), ann.page_socket() as third:
        assert "limit is 2 from one address" in third.recv(15)


def test_deep_json_is_refused_but_brackets_in_text_are_not(server):
    ann = server.create()
    deep = {
        "id": 1,
        "move": "talk",
        "prompt": "any",
        "args": {"text": json.loads("[" * 19 + "]" * 19)},
    }
    assert "nested 20 deep" in ann.send(deep).json()["error"]
    ann.do("talk", text='\\"[{' * 100)


def test_a_whole_party_behind_one_address_trips_no_limit(server):
    with ExitStack() as stack:
        for _ in range(3):
            gm = server.create("genre")
            party = [gm, *(gm.invite(f"Player {n}") for n in range(8))]
            pages = [stack.enter_context(each.page_socket(max_queue=None)) for each in party * 2]
            assert all("regions" in next_word(page)[:200] for page in pages)
            for each in party:
                assert Client(server, "TYPO").call("GET").status_code == 404
                each.do("talk", text="Hello")


def test_a_client_that_reads_nothing_delays_nobody_and_is_not_queued_for(own_server):
    ann = own_server.create()
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    stalled.connect(("127.0.0.1", own_server.port))
    memory = psutil.Process(own_server.process.pid).memory_info
    with (
        ann.spectator().following(sock=stalled, max_queue=1, close_timeout=0),
        ann.following() as live,
    ):

        def chatter(ids):
            for n in ids:
                live.send(
                    json.dumps(
                        {"id": n, "move": "talk", "prompt": "any", "args": {"text": "🎲" * 1000}}
                    )
                )
                assert live.recv(15).endswith(f'"id":{n}}}')

        chatter(range(100))
        before = memory().rss
        # Each view is now 240 KB, so queueing these would take 48 MB.
        chatter(range(100, 300))
        assert memory().rss - before < 15 * 2**20
