"""The socket's `"changes": true`, read as a client would: with a JSON Patch library."""

import json
import socket

import jsonpatch
import pytest

from tests.support.server import Server, eventually


class Follower:
    def __init__(self, live, client):
        self.live, self.patches = live, 0
        live.send(json.dumps({"token": client.token, "changes": True}))
        self.view = json.loads(live.recv(15))

    def hear(self):
        message = json.loads(self.live.recv(15))
        if "patch" in message:
            self.view = jsonpatch.apply_patch(self.view, message["patch"])
            self.patches += 1
            assert message["seq"] == self.view["seq"]
        return message

    def reach(self, seq):
        while self.view["seq"] < seq:
            self.hear()
        return self.view


def test_one_whole_view_and_then_patches_through_an_undo_and_a_reconnect(pair):
    ann, bo = pair
    for words in ("Once", "Again"):
        with ann.socket() as live:
            follower = Follower(live, ann)
            assert follower.view == ann.view()
            assert follower.reach(bo.do("tell", text=words)["seq"]) == ann.view()
            assert words in json.dumps(follower.view["events"])
            assert follower.reach(bo.do("take_back")["seq"]) == ann.view()
            assert words not in json.dumps(follower.view["events"])
            assert follower.patches == 2
        eventually(lambda: ann.view()["here"] == [])


def test_a_reply_is_a_patch_with_the_moves_id_or_an_error_that_changes_nothing(pair):
    _, bo = pair
    sent = bo.message("skip")
    with bo.socket() as live:
        follower = Follower(live, bo)
        live.send(json.dumps(sent | {"prompt": "old"}))
        assert set(follower.hear()) == {"id", "error", "late"}
        # The second is a repeat.
        for _ in range(2):
            live.send(json.dumps(sent))
            reply = follower.hear()
            assert (set(reply), reply["id"]) == ({"seq", "patch", "id"}, sent["id"])
            assert follower.view == bo.view()


@pytest.fixture
def unlimited(tmp_path):
    with Server(tmp_path, "--limit=moves=0") as server:
        yield server


def test_a_slow_client_gets_one_patch_for_all_that_it_missed(unlimited):
    # Enough to fill the system's buffers, which hold 4 MB.
    ann, moves = unlimited.create(), 1500
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    stalled.connect(("127.0.0.1", unlimited.port))
    with ann.spectator().socket(sock=stalled, max_queue=1) as far, ann.socket() as near:
        slow, fast = Follower(far, ann.spectator()), Follower(near, ann)
        for n in range(moves):
            said = {"text": "🎲" * 1000}
            near.send(json.dumps({"id": n, "move": "talk", "prompt": "any", "args": said}))
            assert "patch" in json.loads(near.recv(15))
        assert slow.reach(fast.view["seq"] + moves) == ann.spectator().view()
        assert slow.patches < moves
