"""`tableside roll` and `tableside rolltable`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from tableside.cli.files import read_file
from tableside.cli.options import Json
from tableside.engine import Chance

if TYPE_CHECKING:
    from tableside.props.random_tables import Reading

Seed = Annotated[int | None, typer.Option(help="Makes the roll repeatable.")]
BAR = 40
ROWS_SHOWN = 100


def roll(
    dice_to_roll: Annotated[
        list[str], typer.Argument(metavar="EXPR", help="Such as 2d6+1 or 4d6kh3.")
    ],
    seed: Seed = None,
    odds: Annotated[bool, typer.Option("--odds", help="Give the exact odds instead.")] = False,
    as_json: Json = False,
) -> None:
    """Roll dice, or work out their odds."""
    from tableside.props import dice

    read = dice.read(" ".join(dice_to_roll))
    if not odds:
        rolled = dice.roll(read, Chance(seed))
        if as_json:
            thrown = [vars(die) for die in rolled.dice]
            print(json.dumps({"read_as": read.read_as, "total": rolled.total, "dice": thrown}))
        else:
            print(f"Read as: {read.read_as}\nDice: {rolled}\nTotal: {rolled.total}")
        return

    from tableside.props.dice.odds import chart_of, odds_of

    if seed is not None:
        print("Odds are exact, so --seed makes no difference.", file=sys.stderr)
    if as_json:
        found = odds_of(read)
        exact = {str(total): str(chance) for total, chance in found.chances.items()}
        cut_off = {"cut_off": found.cut_off} if found.cut_off else {}
        print(json.dumps({"read_as": read.read_as, "odds": exact, **cut_off}))
        return
    chart = chart_of(read)
    print(f"Read as: {read.read_as}\nAverage: {chart.average}\n")
    print(f"{'Total':>8} {'Chance':>8} {'At least':>9}")
    for bar in chart.bars:
        drawn = "█" * round(BAR * bar.length)
        print(f"{bar.total:>8} {bar.chance:>8} {bar.at_least:>9} {drawn}".rstrip())
    if chart.cut_off:
        print(f"\n{chart.cut_off}")


def _choice(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


def rolltable(
    file: Annotated[
        str, typer.Argument(help="Text, Markdown, CSV, TSV, xlsx or Foundry JSON. Or -.")
    ],
    seed: Seed = None,
    as_json: Json = False,
    table: Annotated[str, _choice("N|TITLE", "Which table, in a file that has several.")] = "",
    column: Annotated[str, _choice("N|NAME|none", "The column of rolls or chances.")] = "",
    result: Annotated[str, _choice("N|NAME|all|each", "The column of results.")] = "",
    header: Annotated[str, _choice("yes|no", "Whether the first row is a header.")] = "",
    numbers: Annotated[str, _choice("yes|no", "Whether lines start with their rolls.")] = "",
    strays: Annotated[str, _choice("join|rows|drop", "What to do with unnumbered lines.")] = "",
) -> None:
    """Read a random table, show how it was read, and roll on it."""
    from tableside.props import random_tables

    chosen = {"table": table, "column": column, "result": result}
    chosen |= {"header": header, "numbers": numbers, "strays": strays}
    name = "" if file == "-" else Path(file).name
    reading = random_tables.reading_of(read_file(file, random_tables.LARGEST_FILE), name, chosen)
    if as_json:
        questions = msgspec.to_builtins(reading.questions)
        print(json.dumps(msgspec.to_builtins(reading.table) | {"questions": questions}))
    else:
        _show(reading, Chance(seed))


def _show(reading: "Reading", chance: Chance) -> None:
    table = reading.table
    print(f"{table.title} ({table.die})\n")
    for row in table.rows[:ROWS_SHOWN]:
        print(f"{row.numbers:>9}  {row.text}")
    if len(table.rows) > ROWS_SHOWN:
        print(f"{'':>9}  and {len(table.rows) - ROWS_SHOWN:,} more rows")
    for warning in table.warnings:
        print(f"\nWarning: {warning}")
        for question in reading.questions:
            if question.doubt == warning:
                print(f"To choose, give --{question.name} with {question.answers}.")
    print("\nRolled {}: {}".format(*table.roll(chance)))
