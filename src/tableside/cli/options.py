"""Flags that several commands take."""

from typing import Annotated

import typer
from platformdirs import user_data_path

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="FILE-OR-URL",
        envvar="TABLESIDE_DB",
        help="A SQLite file, or a postgresql:// URL.  [default: in your data folder]",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def database(given: str | None) -> str:
    return given or str(user_data_path("tableside", appauthor=False) / "tableside.db")


def pair(text: str, flag: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Malformed(f"{flag} takes NAME=VALUE, not {quoted(text)}.")
    return name.strip(), value.strip()
