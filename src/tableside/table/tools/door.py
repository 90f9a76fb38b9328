"""Who may sit down or watch, and who must leave."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat, guard
from tableside.engine.traits import table_owner
from tableside.table import seating
from tableside.table.tools.common import may_run_it, one_of_these_people, tool

if TYPE_CHECKING:
    from tableside.table.tools import Tools


@guard("The table is locked already.")
def is_unlocked(tools: "Tools", seat: Seat) -> bool:
    return not tools.record.locked


@guard("The table is not locked.")
def is_locked(tools: "Tools", seat: Seat) -> bool:
    return tools.record.locked


@tool("Lock the table", is_unlocked, host=True, hint="Nobody new can take a seat.")
def lock(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.locked = True
    tools.draft.announce(f"{tools.names[seat]} locked the table.")


@tool("Unlock the table", is_locked, host=True)
def unlock(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.locked = False
    tools.draft.announce(f"{tools.names[seat]} unlocked the table.")


@guard("Spectators are barred already.")
def has_spectators(tools: "Tools", seat: Seat) -> bool:
    return not tools.record.no_spectators


@guard("Spectators are not barred.")
def bars_spectators(tools: "Tools", seat: Seat) -> bool:
    return tools.record.no_spectators


@tool(
    "Bar spectators",
    has_spectators,
    host=True,
    hint="Only those with a seat see the game and its story.",
)
def bar_spectators(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.no_spectators = True
    tools.draft.announce(f"{tools.names[seat]} barred spectators.")


@tool("Let spectators watch", bars_spectators, host=True)
def admit_spectators(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.no_spectators = False
    tools.draft.announce(f"{tools.names[seat]} let spectators in.")


def someone_to_remove(tools: "Tools", seat: Seat) -> OneOf:
    record, game = tools.record, tools.game
    safe = (seat, game.master if record.took_over else table_owner(game))
    lobby = tools.status == "lobby"
    return one_of_these_people(
        tools, [s for s in tools.names if s not in safe and (lobby or record.players[s].key)]
    )


@tool(
    "Remove someone",
    may_run_it,
    host=True,
    decision=lambda tools, seat: len(tools.record.players),
    confirm="Remove them? Their phone and their link will no longer open the seat.",
    hint="Lock the table too, or they can join again.",
)
def remove_player(tools: "Tools", seat: Seat, player: Annotated[Seat, someone_to_remove]) -> None:
    seating.remove(tools.draft, player)
    tools.draft.announce(f"{tools.names[seat]} removed {tools.names[player]} from the table.")
