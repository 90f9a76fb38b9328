"""`tableside serve`."""

import errno
import io
import socket
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tableside.cli.drafts import Drafts
from tableside.cli.options import Database, database, options_in
from tableside.cli.stopping import GRACE, run_until_stopped, stopping_cleanly
from tableside.cli.tuning import tune_for_many_sockets
from tableside.engine import Refusal
from tableside.engine.text import quoted
from tableside.loading.watchdog import loop_limit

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
    game: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A draft to serve, reloaded on save.")
    ] = None,
    password: Annotated[
        str | None, typer.Option(help="Needed to start a table, but not to join one.")
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="Change a limit on clients. 0 lifts it."),
    ] = None,
    proxy: Annotated[
        str, typer.Option(metavar="ADDRESSES", help="Proxies whose X-Forwarded-For is believed.")
    ] = "127.0.0.1,::1",
    host_away: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Until others can take over as host.")
    ] = 600,
    idle: Annotated[
        float, typer.Option(min=1, metavar="SECONDS", help="Until an unused table leaves memory.")
    ] = 600,
    discord_stand_in: Annotated[
        str | None,
        typer.Option(metavar="URL", help="For tests: post to this on loopback, and not Discord."),
    ] = None,
) -> None:
    """Run the server that friends join from their phones.

    Each flag can also be given as a variable: TABLESIDE_PUBLIC_URL for --public-url.
    """
    # Imported here so that the other commands start quickly.
    import uvicorn

    from tableside.store.opening import shown
    from tableside.table import Tables
    from tableside.table.courier import Courier
    from tableside.table.discord import Discord, read_stand_in
    from tableside.web import Reach, create_app
    from tableside.web.common import LARGEST_MESSAGE
    from tableside.web.invitation import read_public_url
    from tableside.web.limits import Limits
    from tableside.web.logs import keep_a_discreet_log
    from tableside.web.wire import Wire

    public_url = read_public_url(public_url) if public_url else None
    discord = Discord(read_stand_in(discord_stand_in) if discord_stand_in else None)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    db = database(db)

    limits = Limits(options_in(limit, "--limit"))
    loop_limit()  # A mistake in it is refused now, and not at the first move.
    keep_a_discreet_log()
    drafts = Drafts(game or ())

    with (
        stopping_cleanly(),
        _listen(host, port) as listener,
        closing(Tables.open(db, bot_pace, host_away=host_away, idle=idle)) as tables,
    ):
        reach = Reach(host, listener.getsockname()[1], public_url)
        config = uvicorn.Config(
            create_app(tables, reach, limits, password, drafts.mistakes),
            ws=Wire,
            ws_max_size=LARGEST_MESSAGE,
            # Compression would cost each socket a few hundred KB, and each move much of its time.
            ws_per_message_deflate=False,
            forwarded_allow_ips=proxy,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=GRACE,
        )
        drafts.watch(tables)
        tune_for_many_sockets(lambda: tables.in_memory)
        own_url = reach.for_friends() or reach.local_url
        with Courier(tables, discord, public_url, own_url).at_work():
            run_until_stopped(config, listener, tables, greeting(reach, shown(db)))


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
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise a client that never reads keeps its connection, and what was sent, for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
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
