"""Flags that several commands take."""

from typing import Annotated

import typer
from platformdirs import user_data_path

Database = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="FILE-OR-URL", help="The SQLite file.  [default: in your data folder]"
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def database(given: str | None) -> str:
    return given or str(user_data_path("tableside", appauthor=False) / "tableside.db")
