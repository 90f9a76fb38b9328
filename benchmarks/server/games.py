"""Plays the built-in games through their pages, on this server and on another commit's."""

import json
import re
import sqlite3
import statistics
import time
from contextlib import ExitStack, closing
from html import unescape

from msgspec import to_builtins
from websockets.sync.client import connect

from tableside.engine import Chance
from tableside.engine.bots import decide
from tableside.lab.playout import next_to_move
from tableside.table.record import Record
from tests.support.page import Page
from tests.support.server import Server, next_word

NAMES = ("Ann", "Bo", "Cy", "Di")
OPTIONS = {"ladder": {}, "brofessionals": {"ride_seconds": 0}}
TELLING = "It was a long year, and little of it went as anyone had hoped. " * 2


class Phone:
    def __init__(self, socket) -> None:
        self.socket, self.page, self.sizes = socket, Page(), list[int]()

    def hear(self) -> dict:
        text = next_word(self.socket)
        self.sizes.append(len(text.encode()))
        message = json.loads(text)
        assert "error" not in message, message
        # Release 1 sends whole regions.
        regions = message["regions"].items()
        message["regions"] = {name: [it] if isinstance(it, str) else it for name, it in regions}
        self.page.hear(message)
        return message

    def prompt(self, move: str) -> str:
        html = "".join(self.page.regions.values())
        return unescape(re.search(f'data-move="{move}" data-prompt="(.*?)"', html)[1])


def played(server: Server, game_id: str, chance: Chance, most: int = 60) -> tuple[float, list[int]]:
    """Of one new game: the server's milliseconds of CPU for a move, and each message's size."""
    host = server.create(game_id, NAMES[0], **OPTIONS[game_id])
    seats = [host, *map(host.invite, NAMES[1:])]
    assert host.call("POST", "/start").status_code == 200
    with ExitStack() as stack:
        db, phones = stack.enter_context(closing(sqlite3.connect(server.db))), list[Phone]()
        for seat in seats:
            address = f"ws://127.0.0.1:{server.port}/t/{host.code}/live?fragments=true"
            cookie = {"Cookie": f"tableside-{host.code}={seat.token}"}
            phones.append(Phone(stack.enter_context(connect(address, additional_headers=cookie))))
            # Each hears of the newcomer.
            for phone in phones:
                phone.hear()
                phone.sizes.clear()
        began = _cpu_seconds(server)
        for number in range(most):
            (record,) = db.execute(
                "SELECT record FROM tables WHERE code = ?", [host.code]
            ).fetchone()
            game = Record.decoded(record).open_game()
            if game.status == "over":
                break
            seat = next_to_move(game, game.awaited, chance)
            choice = decide(game, seat, next(iter(game.bots.values())), chance)
            move, args = choice.move, to_builtins(choice.args)
            if move == "skip":
                move, args = "tell", {"text": TELLING}
            sent = {"id": number, "move": move, "prompt": phones[seat].prompt(move), "args": args}
            phones[seat].socket.send(json.dumps(sent))
            for phone in (phones[seat], *phones[:seat], *phones[seat + 1 :]):
                phone.hear()
        cost = 1000 * (_cpu_seconds(server) - began) / len(phones[0].sizes)
        return cost, [size for phone in phones for size in phone.sizes]


def _cpu_seconds(server: Server) -> float:
    """Linux gives a process's clock this number."""
    return time.clock_gettime((~server.process.pid << 3) | 2)


def compared(old: Server, new: Server, game_id: str, windows: int) -> dict[str, float]:
    chance = Chance(1)
    # The first warms the caches.
    pairs = [[played(it, game_id, chance) for it in (old, new)] for _ in range(windows + 1)][1:]
    found = {"ratio": statistics.median(now[0] / then[0] for then, now in pairs)}
    for side, name in enumerate(("then", "now")):
        sizes = sorted(size for pair in pairs for size in pair[side][1])
        found[f"ms {name}"] = statistics.median(pair[side][0] for pair in pairs)
        found[f"KB {name}"] = statistics.median(sizes) / 1000
        found[f"KB p90 {name}"] = sizes[len(sizes) * 9 // 10] / 1000
    return found
