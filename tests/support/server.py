"""A real `tableside serve`, and a client for its API."""

import itertools
import re
import subprocess
import sys
import time

import httpx
from websockets.sync.client import connect

TABLESIDE = [sys.executable, "-m", "tableside"]


class Server:
    def __init__(self, folder, *flags):
        self.db, self.log, self.flags = folder / "tables.db", folder / "server.log", flags
        self.port = 0
        self.start()

    def start(self):
        command = [*TABLESIDE, "serve", "--port", str(self.port), "--db", self.db]
        command += ["--bot-pace", "0.01", *self.flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        for _ in range(600):
            if "Press Ctrl+C" in self.output:
                break
            assert self.process.poll() is None, self.output
            time.sleep(0.05)
        self.url, port = re.search(r"Open (http://\S+:(\d+))", self.output).groups()
        self.port = int(port)
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        assert self.http.get("/healthz").status_code == 200

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.http.close()
        self.process.kill()
        self.process.wait()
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

    def socket(self):
        return connect(f"ws{self.server.url[4:]}/api/tables/{self.code}/live", proxy=None)
