"""The operator's commands: `host`, `export`, `import` and `backup`."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tableside.cli.drafts import add_draft
from tableside.cli.files import read_file, write_file
from tableside.cli.options import Database, database
from tableside.cli.output import prints_aside
from tableside.cli.stopping import stopping_cleanly
from tableside.engine import Refusal, counted

if TYPE_CHECKING:
    from tableside.store import Access
    from tableside.table import Tables

Code = Annotated[str, typer.Argument(help="The table's code.")]
Address = Annotated[
    str,
    typer.Option(
        metavar="URL", envvar="TABLESIDE_PUBLIC_URL", help="The server's address, for the link."
    ),
]
GameFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--game", metavar="FILE", envvar="TABLESIDE_GAME", help="The game, if it is a file."
    ),
]
USUAL_ADDRESS = "http://localhost:8000"


@contextmanager
def opened(db: str | None, access: "Access") -> Iterator["Tables"]:
    from tableside.table import Tables

    # Moving the bots is the server's job.
    with stopping_cleanly(), closing(Tables.open(database(db), None, access)) as tables:
        yield tables


def _add(files: list[Path] | None) -> None:
    with prints_aside():
        for file in files or ():
            add_draft(file)


def host(
    code: Code,
    db: Database = None,
    public_url: Address = USUAL_ADDRESS,
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make this player the host.")
    ] = None,
    game: GameFiles = None,
) -> None:
    """Print a new link to the host's seat, for a host who has lost it."""
    from tableside.web.invitation import read_public_url, seat_link

    address = read_public_url(public_url)
    _add(game)
    with opened(db, "write") as tables:
        table = tables.find(code)
        print(seat_link(address, table.code, table.new_host_token(seat)))


def export(
    code: Code,
    format: Annotated[
        Literal["md", "html", "json"],
        typer.Option(help="The public story, or as json, a whole backup with its secrets."),
    ] = "md",
    db: Database = None,
    game: GameFiles = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to.  [default: standard output]")
    ] = None,
) -> None:
    """Write a table's story, or a backup of it."""
    from tableside.loading.about import theme
    from tableside.story import as_html, as_markdown

    _add(game)
    with prints_aside(), opened(db, "read") as tables:
        table = tables.find(code)
        if table.misfit:
            print(f"The table is on hold. {table.misfit}", file=sys.stderr)
        if format == "json":
            data = table.backup()
        else:
            story = table.story(None)
            data = (
                as_markdown(story) if format == "md" else as_html(story, theme(story.game))
            ).encode()
    write_file(output, data)


def import_(
    file: Annotated[str, typer.Argument(help="A backup from `export --format json`. Or -.")],
    db: Database = None,
    public_url: Address = USUAL_ADDRESS,
    game: GameFiles = None,
) -> None:
    """Take in a backup as a new table, and print the link to its host's seat."""
    from tableside.table.backup import LARGEST_BACKUP, read
    from tableside.web.invitation import read_public_url, seat_link

    address = read_public_url(public_url)
    _add(game)
    sound = read(read_file(file, LARGEST_BACKUP))
    is_new = "://" not in (place := database(db)) and not Path(place).exists()
    with opened(db, "create") as tables:
        table, token = tables.restore(sound)
        if is_new:
            print(f"There was no database at {place}, so it is in a new one.", file=sys.stderr)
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
    from tableside.store.opening import shown

    to = to or time.strftime("tableside-%Y-%m-%d-%H%M%S.db")
    try:
        with stopping_cleanly():
            copied = copy_database(database(db), to)
    except StoreError as error:
        raise Refusal(str(error)) from None
    print(f"Copied {counted(copied, 'table')} to {shown(to)}")
