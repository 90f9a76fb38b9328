"""`tableside host`."""

from contextlib import closing
from typing import Annotated

import typer

from tableside.cli.options import Database, database


def host(
    code: Annotated[str, typer.Argument(help="The table's code.")],
    db: Database = None,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="The server's address, for the link.")
    ] = "http://localhost:8000",
) -> None:
    """Print a new link to the host's seat, for a host who has lost it."""
    from tableside.table import Tables
    from tableside.web.invitation import read_public_url

    address = read_public_url(public_url)
    # Moving the bots is the server's job, so here they get no time to.
    with closing(Tables.open(database(db), bot_pace=3600)) as tables:
        table = tables.find(code)
        print(f"{address}/t/{table.code}/seat/{table.new_host_token()}")
