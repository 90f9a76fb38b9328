"""The group's own random tables: keeping them, rolling on them, and using them in the game."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Refusal, Seat
from tableside.props.random_tables import RandomTable
from tableside.table.draft import Draft
from tableside.table.record import OnShelf
from tableside.table.tools.common import may_run_it, tool
from tableside.table.tools.rolling import show_roll, who_sees

if TYPE_CHECKING:
    from tableside.table.tools import Tools

MOST_SHELVED = 50
OURS = 0
"""In place of a random table's id: the game's own."""


def shelve(draft: Draft, seat: Seat, table: RandomTable) -> None:
    record = draft.record
    if len(record.shelf) >= MOST_SHELVED:
        raise Refusal(f"A table can keep {MOST_SHELVED} random tables. Remove one first.")
    record.shelf[draft.seq] = OnShelf(table.title, seat)
    draft.random_table = table
    draft.announce(f"{record.names[seat]} added the random table “{table.title}”.")


def _named(tools: "Tools", ids: list[int]) -> OneOf:
    def wording(table: int) -> str:
        return "The game’s own" if table == OURS else tools.record.shelf[table].title

    return OneOf("Which table?", ids, wording, otherwise="That random table is not here.")


def a_random_table(tools: "Tools", seat: Seat) -> OneOf:
    return _named(tools, list(tools.record.shelf))


@tool("Roll on it")
def roll_table(
    tools: "Tools",
    seat: Seat,
    *,
    to: Annotated[str, who_sees] = "all",
    table: Annotated[int, a_random_table],
) -> None:
    random_table = tools.draft.shelved(table)
    number, text = random_table.roll(tools.draft.game.chance)
    show_roll(tools, seat, to, f"{random_table.title}, {number} on {random_table.die}: {text}")


def one_of_the_games(tools: "Tools", seat: Seat) -> OneOf:
    titles = tools.game.random_tables
    return OneOf("In place of", list(titles), titles.__getitem__)


def a_replacement(tools: "Tools", seat: Seat) -> OneOf:
    return _named(tools, [*tools.record.shelf, OURS] if tools.record.shelf else [])


@tool("Use a table of ours in the game", may_run_it, when=["lobby", "playing"], host=True)
def replace_table(
    tools: "Tools",
    seat: Seat,
    instead_of: Annotated[str, one_of_the_games],
    table: Annotated[int, a_replacement],
) -> None:
    replacing = tools.draft.record.replacing
    replacing.pop(instead_of, None)
    if table != OURS:
        replacing[instead_of] = table
    used = a_replacement(tools, seat).wording(table)
    tools.draft.announce(f"The table for {tools.game.random_tables[instead_of]} is now: {used}.")


def one_of_mine(tools: "Tools", seat: Seat) -> OneOf:
    shelf = tools.record.shelf
    hosts = seat == tools.record.host and may_run_it(tools, seat)
    return _named(tools, [n for n in shelf if hosts or seat == shelf[n].added_by])


@tool("Remove a random table", confirm="Remove it for everyone?")
def remove_table(tools: "Tools", seat: Seat, table: Annotated[int, one_of_mine]) -> None:
    record = tools.draft.record
    record.replacing = {name: used for name, used in record.replacing.items() if used != table}
    tools.draft.announce(
        f"{tools.names[seat]} removed the random table “{record.shelf.pop(table).title}”."
    )
