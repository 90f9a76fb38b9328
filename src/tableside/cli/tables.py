"""`tableside tables` and `playtests`: what has been played, for the operator."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from tableside import games as installed
from tableside.cli.host import opened
from tableside.cli.lab import Report, Seed
from tableside.cli.lab_output import can_write, give
from tableside.cli.options import Database, GameName, Json
from tableside.cli.output import prints_aside
from tableside.engine.refusal import Malformed


def tables(db: Database = None, as_json: Json = False) -> None:
    """List the tables in a database, the latest first."""
    from tableside.cli.lab_tables import console, table_of
    from tableside.table.history import listing

    with opened(db, "read") as every:
        found = list(listing(every.store))
    if as_json:
        print(json.dumps(msgspec.to_builtins(found), indent=2))
        return
    rows = (
        [
            it.code,
            it.game,
            f"{it.status} (test)" if it.test else it.status,
            ", ".join(f"{name} (bot)" if name in it.bots else name for name in it.players),
            f"{it.updated.astimezone():%Y-%m-%d %H:%M}",
        ]
        for it in found
    )
    heads = ["Code", "Game", "Status", "Players", "Last played"]
    console().print(table_of(heads, rows, on_the_left=5) if found else "There are no tables.")


def playtests(
    game: GameName,
    db: Database = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many games the bots play.")] = 1000,
    bots: Annotated[str, typer.Option(metavar="NAME", help="The bot to set beside people.")] = "",
    seed: Seed = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Measure the tables that people have finished, beside the bots' figures."""
    from tableside.lab.calls import playtests as measured
    from tableside.table.history import histories
    from tableside.table.uploads import is_an_uploads

    can_write(game, report)
    with prints_aside(), opened(db, "read") as every:
        try:
            kind = (
                installed.add(Path(game)) if installed.is_a_file(game) else every.game_called(game)
            )
        except Malformed as mistake:
            advice = (
                "" if installed.is_a_file(game) else " For a game that is a file, name the file."
            )
            raise Malformed(f"{mistake}{advice}") from None
        played = list(histories(every.store, kind.id))
        found = measured(kind if is_an_uploads(game) else game, played, games, bots=bots, seed=seed)
    give(found, report, as_json)
