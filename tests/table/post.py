"""For the tests of play by post: a calendar, a stand-in for Discord, and games that say little."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from typing import Annotated

from msgspec import Struct

from tableside.engine import Countdown, Game, NoRules, Seat, Secret, guard, move, owner

SECRET = "s3cr3t-" + "x" * 61
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{SECRET}"


def days_later(days):
    """`tableside`, on a calendar that has moved on."""
    return [
        *(sys.executable, "-c"),
        "import time; from tableside.cli import main; from tableside.table import post;"
        f"post.now = lambda: time.time() + {days} * post.DAY; main()",
    ]


class StandIn(ThreadingHTTPServer):
    """It gives each of its `answers` once, and then accepts everything. None is to hang up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.heard, self.answers = [], []
        self.may_answer = threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    @property
    def news(self):
        """The line of each post that is between the game's title and the link."""
        return [it.body["content"].split("\n")[1].replace("\\", "") for it in self.heard]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.heard.append(SimpleNamespace(path=self.path, body=body))
        self.server.may_answer.wait()
        if answer := self.server.answers.pop(0) if self.server.answers else (200, {}, "{}"):
            status, headers, text = answer
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(text)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Count(Struct):
    n: int = 0


class Counting(Game[Count, NoRules]):
    """It declares nothing: not whom it waits for, nor a scene, nor a bot."""

    id, title, min_players, max_players = "counting", "Counting", 2, 4

    @guard("It is not your turn.")
    def on_turn(self, seat: Seat) -> bool:
        return self.state.n % len(self.players) == seat

    @move("Count", on_turn)
    def count_on(self, seat: Seat) -> None:
        self.state.n += 1
        if self.state.n == 10:
            self.finish()


class Egg(Game[Count, NoRules]):
    """Its only way on is its countdown, whose key never changes."""

    id, title, max_players = "egg", "Egg", 4

    def countdown(self):
        return Countdown(5, "egg", "The egg hatches")

    def time_up(self):
        self.state.n += 1


class Suspect(Struct):
    seat: Seat
    did_it: Annotated[bool, Secret(owner)] = False


class Suspects(Struct):
    all: list[Suspect] = []


class Whodunnit(Game[Suspects, NoRules]):
    """Who can move is a secret."""

    id, title, max_players = "whodunnit", "Whodunnit", 4
    reads = bool

    def begin(self):
        self.state.all = [Suspect(seat, seat == 1) for seat in self.playing]

    @guard("You are innocent.")
    def is_guilty(self, seat: Seat) -> bool:
        return self.reads(self.state.all[seat].did_it)

    @move("Confess", is_guilty)
    def confess(self, seat: Seat) -> None:
        self.finish()
