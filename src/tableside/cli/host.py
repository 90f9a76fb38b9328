"""The operator's commands: `host`, `export`, `import` and `backup`."""

import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tableside.cli.files import read_file
from tableside.cli.options import Database, database
from tableside.engine import Refusal, counted

if TYPE_CHECKING:
    from tableside.table import Tables

Code = Annotated[str, typer.Argument(help="The table's code.")]
Address = Annotated[
    str,
    typer.Option(
        metavar="URL", envvar="TABLESIDE_PUBLIC_URL", help="The server's address, for the link."
    ),
]
USUAL_ADDRESS = "http://localhost:8000"


def _tables(db: str | None, *, must_exist: bool = True) -> "closing[Tables]":
    from tableside.table import Tables

    if must_exist and "://" not in database(db) and not Path(database(db)).expanduser().is_file():
        raise Refusal(f"There is no database at {database(db)}. Name the server’s with --db.")
    # Moving the bots is the server's job.
    return closing(Tables.open(database(db), bot_pace=None))


def host(
    code: Code,
    db: Database = None,
    public_url: Address = USUAL_ADDRESS,
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make this player the host.")
    ] = None,
) -> None:
    """Print a new link to the host's seat, for a host who has lost it."""
    from tableside.web.invitation import read_public_url, seat_link

    address = read_public_url(public_url)
    with _tables(db) as tables:
        table = tables.find(code)
        print(seat_link(address, table.code, table.new_host_token(seat)))


def export(
    code: Code,
    format: Annotated[
        Literal["md", "html", "json"],
        typer.Option(help="The public story, or as json, a whole backup with its secrets."),
    ] = "md",
    db: Database = None,
) -> None:
    """Write a table's story, or a backup of it, to standard output."""
    from tableside.games import theme
    from tableside.story import as_html, as_markdown

    with _tables(db) as tables:
        table = tables.find(code)
        if format == "json":
            data = table.backup()
        else:
            story = table.story(None)
            data = (
                as_markdown(story) if format == "md" else as_html(story, theme(story.game))
            ).encode()
    sys.stdout.buffer.write(data)


def import_(
    file: Annotated[str, typer.Argument(help="A backup from `export --format json`. Or -.")],
    db: Database = None,
    public_url: Address = USUAL_ADDRESS,
) -> None:
    """Take in a backup as a new table, and print the link to its host's seat."""
    from tableside.table.backup import LARGEST_BACKUP, read
    from tableside.web.invitation import read_public_url, seat_link

    address = read_public_url(public_url)
    sound = read(read_file(file, LARGEST_BACKUP))
    with _tables(db, must_exist=False) as tables:
        table, token = tables.restore(sound)
        print(seat_link(address, table.code, token))


def backup(
    to: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE-OR-URL",
            help="A new SQLite file, or an empty database.  [default: a file named by the time]",
        ),
    ] = None,
    db: Database = None,
) -> None:
    """Copy the whole database. It is safe while the server runs."""
    from tableside.store import StoreError, copy_database
    from tableside.store.connection import shown

    to = to or time.strftime("tableside-%Y-%m-%d-%H%M%S.db")
    try:
        copied = copy_database(database(db), to)
    except StoreError as error:
        raise Refusal(str(error)) from None
    print(f"Copied {counted(copied, 'table')} to {shown(to)}")
