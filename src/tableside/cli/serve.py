"""`tableside serve`."""

import errno
import io
import socket
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from tableside.cli.options import Database, database
from tableside.engine import Refusal
from tableside.engine.text import quoted

if TYPE_CHECKING:
    from tableside.web import Reach


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let in phones on the same network.")] = False,
    db: Database = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address to put in invitations, such as a tunnel's."),
    ] = None,
    bot_pace: Annotated[
        float, typer.Option(min=0, max=60, metavar="SECONDS", help="About how long a bot takes.")
    ] = 1.5,
) -> None:
    """Run the server that friends join from their phones."""
    # Imported here so that the other commands start quickly.
    import uvicorn

    from tableside.table import Tables
    from tableside.web import Reach, create_app
    from tableside.web.common import LARGEST_MESSAGE
    from tableside.web.invitation import read_public_url

    public_url = read_public_url(public_url) if public_url else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    db = database(db)

    with _listen(host, port) as listener, closing(Tables.open(db, bot_pace)) as tables:
        reach = Reach(host, listener.getsockname()[1], public_url)
        config = uvicorn.Config(
            create_app(tables, reach),
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            log_level="warning",
            timeout_graceful_shutdown=3,
        )
        print(greeting(reach, db))
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise Refusal(f"Cannot listen on {quoted(host)}: that is not an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Stop the program that has it, or choose another with --port."
            raise Refusal(f"Port {port} is already in use. {advice}") from None
        cause = str(error.strerror).partition(" (")[0]
        raise Refusal(f"Cannot listen on {quoted(host)}, port {port}: {cause}.") from None
    # asyncio sets this only on sockets of its own making. Without it, each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def greeting(reach: "Reach", db: str) -> str:
    import segno

    lines = [f"Tableside is running. Open {reach.local_url}", f"Games are kept in {db}", ""]
    if address := reach.for_friends():
        picture = io.StringIO()
        segno.make_qr(address).terminal(picture, compact=True, border=2)
        lines += [f"Friends can open {address} or scan this:", "", picture.getvalue()]
    elif reach.on_every_interface:
        lines += ["This computer is on no network. Join the same Wi-Fi as the phones.", ""]
    else:
        lines += ["Only this computer can reach it. To let phones in, start it with --lan.", ""]
    return "\n".join([*lines, "Press Ctrl+C to stop. Nothing is lost."])
