"""Flags that several commands take."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path
from typer.core import TyperCommand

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
PresetId = Annotated[
    str | None,
    typer.Option(metavar="ID", help="A named set of house rules. `tableside games` lists them."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def database(given: str | None) -> str:
    return given or str(data_folder() / "tableside.db")


def data_folder() -> Path:
    return user_data_path("tableside", appauthor=False)


def options_in(given: list[str] | None, flag: str = "--set") -> dict[str, str]:
    options: dict[str, str] = {}
    for text in given or ():
        name, equals, value = map(str.strip, text.partition("="))
        if not equals:
            raise Malformed(f"{flag} takes NAME=VALUE, not {quoted(text)}.")
        if options.setdefault(name, value) != value:
            raise Malformed(f"{flag} gives {quoted(name)} twice. Give it once.")
    return options


class Command(TyperCommand):
    """Says so when a repeated flag overrides an earlier one, which a script may well intend."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and not (flag.multiple or getattr(flag, "is_flag", False)):
                print(f"{flag.opts[0]} is repeated, and only the last counts.", file=sys.stderr)
        return super().parse_args(ctx, args)
