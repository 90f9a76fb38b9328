"""Flags that several commands take."""

from pathlib import Path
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
GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, or its file.")]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="A house rule, or in the lab, a setting."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def database(given: str | None) -> str:
    return given or str(data_folder() / "tableside.db")


def data_folder() -> Path:
    return user_data_path("tableside", appauthor=False)


def pair(text: str, flag: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Malformed(f"{flag} takes NAME=VALUE, not {quoted(text)}.")
    return name.strip(), value.strip()


def options_in(sets: list[str] | None) -> dict[str, str]:
    return dict(pair(text, "--set") for text in sets or ())
