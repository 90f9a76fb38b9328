"""A real `tableside serve`, and a client for its API."""

import itertools
import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

TABLESIDE = [sys.executable, "-m", "tableside"]
SEEDED = [sys.executable, "-P", Path(__file__).with_name("seeded.py")]


def eventually(happened, what="it"):
    """Whatever `happened()` gives, once that is true. The limit is only so that a test ends."""
    for _ in range(1200):
        if found := happened():
            return found
        time.sleep(0.025)
    raise AssertionError(f"Gave up waiting for {what}.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def next_word(page):
    """The next message on a socket, keeping up a page's heartbeat meanwhile."""
    while (message := page.recv(15)) == "beat":
        page.send("beat")
    return message


class Server:
    health = 200

    def __init__(self, folder, *flags, db=None, program=TABLESIDE, **variables):
        self.program = program
        folder.mkdir(exist_ok=True)
        self.db, self.log = db or folder / "tables.db", folder / "server.log"
        self.flags, self.variables, self.port = flags, variables, 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        command = [*self.program, "serve", "--port", str(self.port), "--db", self.db]
        command += ["--bot-pace", "0.01", *self.flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=os.environ | self.variables
            )
        eventually(lambda: "Press Ctrl+C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.url, port = re.search(r"Open (http://[^/\s]+:(\d+))", self.output).groups()
        self.port = int(port)
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        assert self.http.get("/healthz").status_code == self.health

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.http.close()
        assert "Traceback" not in self.output, self.output

    def create(self, game="ladder", name="Ann", **options):
        reply = self.http.post("/api/tables", json={"game": game, "name": name, "options": options})
        assert reply.status_code == 201, reply.text
        return Client(self, reply.json()["code"], reply.json()["token"], reply.json()["seat"])


class Client:
    """One seat at one table, or with no token, a spectator."""

    ids = itertools.count()

    def __init__(self, server, code, token=None, seat=None):
        self.server, self.code, self.token, self.seat = server, code, token, seat

    def call(self, method, path="", **how):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.server.http.request(
            method, f"/api/tables/{self.code}{path}", headers=headers, **how
        )

    def spectator(self):
        return Client(self.server, self.code)

    def invite(self, name):
        reply = self.spectator().call("POST", "/seats", json={"name": name})
        assert reply.status_code == 201, reply.text
        return Client(self.server, self.code, **reply.json())

    def view(self):
        return self.call("GET").raise_for_status().json()

    def message(self, move, **args):
        """The move as it would be sent now."""
        offer = next(offer for offer in self.view()["offers"] if offer["move"] == move)
        return {"id": f"m{next(self.ids)}", "move": move, "prompt": offer["prompt"], "args": args}

    def send(self, message):
        return self.call("POST", "/moves", json=message)

    def do(self, move, **args):
        reply = self.send(self.message(move, **args))
        assert reply.status_code == 200, reply.text
        return reply.json()

    def at(self, server):
        return Client(server, self.code, self.token, self.seat)

    def socket(self, **how):
        return connect(f"ws{self.server.url[4:]}/api/tables/{self.code}/live", proxy=None, **how)

    def page_socket(self, **how):
        cookie = {"Cookie": f"tableside-{self.code}={self.token or ''}"}
        url = f"ws{self.server.url[4:]}/t/{self.code}/live?fragments=true"
        return connect(url, additional_headers=cookie, proxy=None, **how)

    @contextmanager
    def following(self, **how):
        """A socket that has had its first view."""
        with self.socket(**how) as live:
            live.send(json.dumps({"token": self.token}))
            live.recv(15)
            yield live
