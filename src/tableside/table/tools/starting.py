"""Beginning a game, its house rules, and setting up the next."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from tableside.engine import Group, Seat, guard
from tableside.engine.house_rules import changed, choices
from tableside.engine.traits import traits_of
from tableside.table import seating
from tableside.table.tools.common import may_run_it, tool
from tableside.table.tools.pausing import is_running

if TYPE_CHECKING:
    from tableside.table.tools import Tools


@guard("More players must join first.")
def enough_players(tools: "Tools", seat: Seat) -> bool:
    return len(tools.game.playing) >= tools.game.min_players


@guard("There are more players than the game takes.")
def not_too_many(tools: "Tools", seat: Seat) -> bool:
    return len(tools.game.playing) <= tools.game.max_players


@tool(
    lambda tools, seat: f"Begin the {traits_of(tools.game).noun}",
    may_run_it,
    enough_players,
    not_too_many,
    is_running,
    when=["lobby"],
    host=True,
)
def start(tools: "Tools", seat: Seat) -> None:
    tools.draft.game.start()


def changeable_rules(tools: "Tools", seat: Seat) -> Group:
    changeable = choices(tools.game.rules, mid_game=tools.status != "lobby")
    return Group("House rules", changeable)


@guard("No house rule can be changed now.")
def rules_can_change(tools: "Tools", seat: Seat) -> bool:
    return tools.game.rules_can_change() and bool(changeable_rules(tools, seat).fields)


@tool("Change the house rules", may_run_it, rules_can_change, when=["lobby", "playing"], host=True)
def house_rules(
    tools: "Tools", seat: Seat, options: Annotated[Mapping[str, Any], changeable_rules]
) -> None:
    game = tools.draft.game
    game.rules = changed(game.rules, options)
    game.settle()
    if traits_of(game).undoes_rules and game.rules != tools.game.rules:
        tools.draft.keep_for_undo(seat, "Change the house rules", undoable=True)
    now = choices(game.rules)
    for name, was in choices(tools.game.rules).items():
        if (rule := now[name]).current != was.current:
            tools.draft.announce(f"House rule changed. {rule.label}. {rule.wording(rule.current)}.")


@guard("The next game has already been set up.")
def has_no_sequel(tools: "Tools", seat: Seat) -> bool:
    return tools.record.next_table is None


@tool("Play again", has_no_sequel, when=["over"], host=True)
def play_again(tools: "Tools", seat: Seat) -> None:
    # A new table, so that this story is kept.
    sequel = seating.sequel(tools.record, tools.game)
    tools.draft.record.next_table = tools.open_table(sequel, tools.draft.before.code)
    tools.draft.announce(f"{tools.names[seat]} has set up another game.")
