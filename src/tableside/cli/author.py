"""For a game's author: `tableside new` and `tableside check`."""

import json
import re
import sys
import unicodedata
from importlib import resources
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from tableside import games, loading
from tableside.cli.files import write_file
from tableside.cli.options import GameName, Json, PresetId
from tableside.cli.output import prints_aside
from tableside.engine import counted, listed
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.sheet_games import playbook_of

_USED = (
    "Annotated",
    "Struct",
    "Game",
    "HouseRule",
    "Seat",
    "Secret",
    "Turns",
    "Player",
    "State",
    "Rules",
    "None",
    "True",
    "False",
)


def new(name: Annotated[str, typer.Argument(help="Its title, such as 'Last Orders'.")]) -> None:
    """Write a small working game in one file, with a test, in this folder."""
    title = tidy(name.removesuffix(".py"))
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z0-9]+", plain.replace("'", ""))
    if not words or len(title) > 60 or re.search(r'[/\\"]', title):
        raise Malformed(f"{quoted(name)} will not do. Give a short title with Latin letters in it.")
    game_id, stem = "-".join(words), "_".join(words)
    if game_id in games.installed():
        raise Malformed(f"There is already a game with the id {quoted(game_id)}.")
    files = {"game": Path(f"{stem}.py"), "test": Path(f"test_{stem}.py")}
    if taken := [file.name for file in files.values() if file.exists()]:
        raise Malformed(f"{listed(taken)} would be written over. Choose another name.")

    # A class cannot begin with a digit, or take a name that the file already uses.
    kind = "".join(map(str.title, words))
    kind = kind if kind.isidentifier() and kind not in _USED else f"The{kind}"
    title = title if re.search(r"[A-Z ]", title) else " ".join(words).title()
    for part, file in files.items():
        text = (resources.files(__package__) / "starter" / f"{part}.txt").read_text("utf-8")
        filled = Template(text).substitute(title=title, id=game_id, name=kind, file=files["game"])
        write_file(file, filled.encode())
    print(f"Wrote {files['game']} and {files['test']}. Now try:\n")
    for command in ("serve --game", "play", "check", "simulate"):
        print(f"  tableside {command} {files['game']}")


def check(
    game: GameName,
    seed: Annotated[int, typer.Option(min=0, help="Another seed tries other games.")] = 0,
    preset: PresetId = None,
    as_json: Json = False,
) -> None:
    """Look for dead ends, leaks, crashes, loops and lookalikes. If there is one, exit with 1."""
    from tableside import lab

    with prints_aside():
        found = lab.check(game, seed=seed, preset=preset)
    if games.is_a_sheet(game):
        warn_of_doubts(games.load(game))
    if as_json:
        print(json.dumps({"games": found.games, "problem": found.problem or None}))
    else:
        print(
            found.problem or f"No dead end, leak or crash in {counted(found.games, 'random game')}."
        )
    raise typer.Exit(bool(found.problem))


def warn_of_doubts(game: type[AnyGame]) -> None:
    """And of what a sheet says that is not read, or may not be meant."""
    book = playbook_of(game)
    remarks = [*book.doubts, *(f"Left out. {it}" for it in book.left_out)] if book else []
    for advice in (*loading.shadowed(game), *remarks):
        print(advice, file=sys.stderr)
