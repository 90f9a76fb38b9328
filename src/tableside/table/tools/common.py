"""What the parts share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tableside.engine import OneOf, Seat, guard, move
from tableside.engine.moves import ALWAYS, Guard, Method
from tableside.engine.traits import table_owner

if TYPE_CHECKING:
    from tableside.table.tools import Tools

BEGUN = ("playing", "over")


def tool(
    label: str | Callable[[Any, Seat], str], *guards: Guard, **how: Any
) -> Callable[[Method], Method]:
    return move(label, *guards, **{"when": ALWAYS, "kind": "table", **how})


@guard("Taking over as host gives no say in the GM’s campaign.")
def may_run_it(tools: "Tools", seat: Seat) -> bool:
    return table_owner(tools.game) is None or not tools.record.took_over


def one_of_these_people(tools: "Tools", seats: list[Seat]) -> OneOf:
    refusal = "That is not someone whom you can choose."
    return OneOf("Who?", seats, tools.names.__getitem__, otherwise=refusal)
