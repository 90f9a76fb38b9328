"""Saves a table of each game in mid-play: scripts/uv run python -m scripts.save_tables FILE.db

Put one in tests/saves/ for each new stored format. Every later version must then finish it.
"""

import json
import sqlite3
import sys
from contextlib import closing
from importlib import resources
from pathlib import Path

from tableside import games
from tableside.engine import Chance
from tableside.props import random_tables
from tableside.sheet_games import cells_in
from tableside.table import Sent, Table, Tables
from tableside.table.bookmarks import Bookmark
from tableside.table.keys import new_token

CAMPAIGNS = {
    "minion": [
        (0, "sketch_adversary", {"sketch": {"name": "Sunrise", "stats": "Brawn 9"}}),
        (0, "cheer", {"who": 1}),
        (1, "roll", {"dice": 3}),
        (1, "flashback", {"method": "A bribe", "end": "to get in", "telling": "It was dear."}),
        (0, "approve", {"request": 1}),
        (0, "name_adversary", {"adversary": "Sunrise"}),
        (0, "prepare_scene", {"title": "Payroll", "lines": "One lamp is on."}),
        (0, "set_scene", {"title": "The lift"}),
        (0, "call_roll", {"who": 2, "against": 12}),
        (2, "answer_call", {"dice": 2}),
        (0, "cheer", {"who": 2}),
        (2, "flashback_aloud", {}),
        (0, "approve", {"request": 2}),
        (0, "call_check", {}),
        (1, "flip", {"side": "tails"}),
    ],
    "genre": [
        (0, "start_arc", {"title": "The Dam"}),
        (0, "award", {"who": "all", "points": 13}),
        (0, "start_operation", {}),
        (1, "spend", {"points": 4}),
    ],
}
EASY = ("tell", "become", "roll", "let_ride", "shirk", "decline", "bid", "reveal", "draw", "choose")
OPTIONS = {"minion": {"dilemma": "on"}, "genre": {"scheme": "gods-of-war"}}


def do(table: Table, token: str, move: str, args: dict[str, object]) -> None:
    offer = next(offer for offer in table.view(token).offers if offer.move == move)
    table.act(token, Sent(new_token(), move, offer.prompt, args))


def play_a_little(table: Table, tokens: list[str]) -> None:
    """Moves for which any answer will do."""
    for _ in range(14):
        view = table.view(None)
        token = tokens[(view.awaited or [0])[0]]
        offer = next(o for o in table.view(token).moves if o.kind == "game" and o.move in EASY)
        args = {name: offer.form.fields[name].sample(Chance()) for name in offer.form.required}
        do(table, token, offer.move, args)


def saved(tables: Tables, game: str) -> dict[str, object]:
    table, host = tables.create(game, "Ann", OPTIONS.get(game, {}))
    tokens = [host, *(table.join(name)[1] for name in ("Bo", "Zoë 🎲"))]
    table.shelve(host, random_tables.read(b"Fog\nRain", "Weather"))
    table.use(host, "start")
    if game in CAMPAIGNS:
        making = [(seat, "make_character", {"name": f"Number {seat}"}) for seat in (1, 2)]
        for seat, move, args in [*making, (0, "start_evening", {}), *CAMPAIGNS[game]]:
            do(table, tokens[seat], move, args)
        table.use(host, "by-post", days=3)
        tables.bookmarks.move(table.code, ["Bo"], Bookmark(2, 2))
    else:
        play_a_little(table, tokens)
    table.use(host, "talk", text="Until next week")
    assert table.view(None).status == "playing", f"{game} ended early. Run it again."
    return {"game": game, "code": table.code, "tokens": tokens, "last_words": "Until next week"}


def uploaded(tables: Tables) -> str:
    file = resources.files("tableside.sheet_games") / "templates" / "phases.csv"
    return tables.uploads.add(cells_in(file.read_bytes()), new_token())


if __name__ == "__main__":
    file = Path(sys.argv[1])
    with closing(Tables.open(str(file), bot_pace=None)) as opened:
        index = [saved(opened, game) for game in games.installed()]
        index.append(saved(opened, upload := uploaded(opened)) | {"upload": upload})
    file.with_suffix(".json").write_text(json.dumps(index, indent=1) + "\n", encoding="utf-8")
    with closing(sqlite3.connect(file)) as db:
        db.execute("VACUUM")
