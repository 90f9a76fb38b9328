"""`tableside play`: a real table, in a file of its own, with no server."""

import re
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tableside import games
from tableside.bots import bot_named
from tableside.cli.author import warn_of_doubts
from tableside.cli.options import GameName, PresetId, Sets, data_folder, options_in
from tableside.cli.stopping import stopping_cleanly
from tableside.engine import Refusal, house_rules, presets
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.traits import traits_of

if TYPE_CHECKING:
    from tableside.table import Table, Tables


def play(
    game: GameName,
    players: Annotated[
        str,
        typer.Option(metavar="NAME,…", help="Who is at the keyboard. A campaign's GM is first."),
    ] = "",
    bots: Annotated[
        str, typer.Option(metavar="KIND,…", help="Bots, by kind or number.  [default: as needed]")
    ] = "",
    preset: PresetId = None,
    sets: Sets = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh. The old game is kept.")] = False,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where it is saved.  [default: in your data folder]"),
    ] = None,
    code: Annotated[
        str | None, typer.Option("--table", metavar="CODE", help="Carry on with an earlier game.")
    ] = None,
) -> None:
    """Play in the terminal. Every move is saved. Unless you set up a new game, it carries on."""
    from tableside.cli.terminal import Sitting, ask
    from tableside.table import Tables

    kind = games.add(Path(game)) if games.is_a_file(game) else games.find(game)
    warn_of_doubts(kind)
    options, kinds = presets.options(kind, preset, options_in(sets)), _bots(kind, bots)
    house_rules.changed(kind.rules_type(), options)
    file = save or data_folder() / "play" / f"{kind.id}.db"
    with stopping_cleanly(), closing(Tables.open(str(file), bot_pace=None)) as tables:
        with suppress(EOFError, KeyboardInterrupt):
            table = tables.find(code) if code else _unfinished(tables, kind)
            if table and not (new or players or bots or sets or preset):
                _refuse_if_held(table)
                print("Carrying on where you left off. To start afresh, add --new.")
            else:
                if table:
                    print(f"This is a new game. For the unfinished one, use --table {table.code}.")
                gm = ", the GM first" if traits_of(kind).gm_owns_table else ""
                names = (
                    players
                    or ask(f"Who is playing? Names, with commas between{gm} [Player]")
                    or "Player"
                )
                table = _set_up(tables, kind, names, kinds, options)
            Sitting(table, table.take_every_seat()).play()
        print(f"\nIt is saved in {file}")


def _bots(kind: type[AnyGame], typed: str) -> list[str] | None:
    if typed.isdecimal():
        return [next(iter(kind.bots))] * min(int(typed[:9]), kind.max_players + 1)
    kinds = re.findall(r"[^,\s]+", typed)
    for name in kinds:
        bot_named(kind, name)
    return kinds or None


def _unfinished(tables: "Tables", kind: type[AnyGame]) -> "Table | None":
    table = tables.latest()
    if table is None or table.game.id != kind.id:
        return None
    return table if table.misfit or table.view(None).status != "over" else None


def _refuse_if_held(table: "Table") -> None:
    if table.misfit:
        raise Refusal(
            f"The saved game does not fit the game’s code, and has been kept. {table.misfit} "
            "Give the game an Upgrade, or start afresh with --new."
        )


def _set_up(
    tables: "Tables",
    kind: type[AnyGame],
    typed: str,
    bots: list[str] | None,
    options: dict[str, str],
) -> "Table":
    first, *others = [name for name in typed.split(",") if name.strip()] or [""]
    people = 1 + len(others) - traits_of(kind).first_player
    bots = [next(iter(kind.bots))] * (kind.min_players - people) if bots is None else bots
    if not kind.min_players <= people + len(bots) <= kind.max_players:
        span = f"{kind.min_players} to {kind.max_players}"
        raise Malformed(
            f"{kind.title} takes {span} players, bots included, not {people + len(bots)}."
        )
    table, host = tables.create(kind.id, first, options)
    try:
        for name in others:
            table.join(name)
    except Refusal:
        table.delete(host)
        raise
    for bot in bots:
        table.use(host, "add_bot", bot=bot)
    return table
