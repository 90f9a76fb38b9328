"""The `tableside` command."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NoReturn

import typer

from tableside.cli.author import check, new
from tableside.cli.games import games
from tableside.cli.host import backup, export, host, import_
from tableside.cli.lab import audit, compare, odds, simulate, tune
from tableside.cli.match import match
from tableside.cli.options import Command
from tableside.cli.output import STDERR, STDOUT
from tableside.cli.play import play
from tableside.cli.printing import print_
from tableside.cli.roll import roll, rolltable
from tableside.cli.serve import serve
from tableside.cli.tables import playtests, tables
from tableside.engine import Refusal
from tableside.loading import DRAFT, exited

app = typer.Typer(
    help="Small tabletop story games, played by friends from their phones.",
    epilog="Example: tableside serve --lan",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
command = partial(app.command, cls=Command)
command(
    epilog="Example: tableside serve --lan --port 8080",
    context_settings={"auto_envvar_prefix": "TABLESIDE"},
)(serve)
command(epilog="Example: tableside play GAME --players Ann,Bo --bots 2")(play)
command(epilog="Example: tableside games --json")(games)
command(epilog="Example: tableside host MHT79C")(host)
command(epilog="Example: tableside export MHT79C --format json --output backup.json")(export)
command(epilog="Example: tableside backup monday.db")(backup)
command("import", epilog="Example: tableside import backup.json")(import_)
# So that a roll such as -1d4 is not taken for a flag.
any_words = {"ignore_unknown_options": True}
command(epilog="Example: tableside roll 4d6kh3 --odds", context_settings=any_words)(roll)
command(epilog="Example: tableside rolltable weather.csv")(rolltable)
command(epilog="Example: tableside match --target 7 3 4 9")(match)
command(epilog="Example: tableside simulate GAME --games 10000 --report report.html")(simulate)
command(epilog="Example: tableside odds GAME --json")(odds)
command(epilog="Example: tableside compare GAME --vary jokers=0,1,2 --games 5000")(compare)
command(epilog="Example: tableside audit GAME --report audit.html")(audit)
command(epilog='Example: tableside tune GAME --vary rounds=1..6 --goal "ties<0.25"')(tune)
command(epilog="Example: tableside tables --json")(tables)
command(epilog="Example: tableside playtests GAME --report playtests.html")(playtests)
command(epilog="Example: tableside new 'Last Orders'")(new)
command(epilog="Example: tableside check last_orders.py")(check)
command("print", epilog="Example: tableside print lamp.csv --output lamp.html")(print_)


@contextmanager
def _catching_hard_exits() -> Iterator[None]:
    """A draft's `os._exit(0)` would end a command without a word, as if all were well."""
    usual, process = os._exit, os.getpid()

    def _exit(status: int) -> NoReturn:
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if caller.startswith(DRAFT) and os.getpid() == process:
            raise SystemExit(status)
        usual(status)

    os._exit = _exit
    try:
        yield
    finally:
        os._exit = usual


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # On Windows, redirected output has an encoding that lacks some of our characters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    try:
        with _catching_hard_exits():
            app(prog_name="tableside")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        print(f"Cannot write the output: {error.strerror}.", file=sys.stderr)
        sys.exit(2)
    except SystemExit as error:
        if blame := exited(error):
            print(blame, file=sys.stderr)
            sys.exit(2)
        raise
    finally:
        # The command has had its say. What a game prints as Python ends must not follow it.
        with suppress(OSError, ValueError):
            print(end="", flush=True)
        with suppress(OSError):
            os.dup2(STDERR, STDOUT)
