"""Kills a busy server over and over: scripts/uv run python -m scripts.kill [TIMES] [DATABASE-URL]

Each time, every move that was acknowledged must be there once, and one that was not, at most once.
Sent again, it must then be there once. A Dilemma stays open throughout, and is decided at the end.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from tests.support.server import Client, Server

TABLES = 8


class Awarder:
    """A GM who gives numbered awards as fast as the server takes them."""

    def __init__(self, server: Server) -> None:
        self.gm = server.create("genre")
        self.gm.invite("Bo").do("make_character", name="Rei")
        self.gm.do("start")
        self.view = self.gm.do("start_evening")
        self.acknowledged = 0

    def next_move(self) -> dict[str, object]:
        prompt = next(o["prompt"] for o in self.view["offers"] if o["move"] == "award")
        number = self.acknowledged + 1
        args = {"who": 1, "note": str(number)}
        return {"id": number, "move": "award", "prompt": prompt, "args": args}

    def award(self) -> None:
        self.view = self.gm.send(self.next_move()).raise_for_status().json()
        self.acknowledged += 1

    def until_it_dies(self) -> None:
        try:
            while True:
                self.award()
        except httpx.TransportError:
            return

    def stored(self) -> int:
        lines = self.gm.call("GET", "/ledger").text.splitlines()[1:]
        numbers = [int(line.rpartition(" ")[2]) for line in lines]
        assert numbers == list(range(1, len(numbers) + 1)), "A move was lost or doubled."
        held = self.gm.view()["state"]["characters"]["1"]["numbers"].get("lasting points", 0)
        assert held == len(numbers), "The state and the ledger differ."
        return held

    def check(self) -> bool:
        """Whether a move had been stored without being acknowledged."""
        unheard = self.stored() - self.acknowledged
        assert unheard in (0, 1), "An acknowledged move was lost."
        self.award()
        assert self.stored() == self.acknowledged, "A move that was sent again was doubled."
        return bool(unheard)


def open_vote(server: Server) -> list[Client]:
    gm = server.create("minion", dilemma="on")
    crew = [gm.invite(name) for name in ("Bo", "Cy")]
    for player in crew:
        player.do("make_character", name=f"Goon {player.seat}")
    for move in ("start", "start_evening", "call_check"):
        gm.do(move)
    crew[0].do("flip", side="tails")
    return crew


def main(times: int, database: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), db=database) as server:
        awarders, voters, unheard = [Awarder(server) for _ in range(TABLES)], open_vote(server), 0
        for _ in range(times):
            with ThreadPoolExecutor(TABLES) as pool:
                loads = [pool.submit(awarder.until_it_dies) for awarder in awarders]
                time.sleep(random.uniform(0.05, 0.6))
                server.process.kill()
                for load in loads:
                    load.result()
            server.kill()
            server.start()
            unheard += sum(awarder.check() for awarder in awarders)
            assert voters[1].view()["awaited"] == [2], "The vote is no longer open."
        reveal = voters[1].do("flip", side="heads")["state"]["reveal"]
        assert reveal["sides"] == {"1": "tails", "2": "heads"}, "A coin was lost."
    moves = sum(awarder.acknowledged for awarder in awarders)
    print(f"{times} kills, {moves:,} moves, none lost or doubled.")
    print(f"{unheard} had been stored but not acknowledged when the server died.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50, next(iter(sys.argv[2:]), None))
