"""Anyone can pause the game, and anyone can resume it. Nobody is told who did."""

from typing import TYPE_CHECKING

from tableside.engine import Seat, guard
from tableside.table.tools.common import tool

if TYPE_CHECKING:
    from tableside.table.tools import Tools


@guard("The game is paused.")
def is_running(tools: "Tools", seat: Seat) -> bool:
    return not tools.record.is_paused


@tool("Pause", is_running, when=["lobby", "playing"])
def pause(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.paused_at = tools.draft.seq
    tools.draft.announce("Someone has paused the game.")


@guard("The game is not paused.")
def is_paused(tools: "Tools", seat: Seat) -> bool:
    return not is_running(tools, seat)


@tool("Resume", is_paused, decision=lambda tools, seat: tools.record.paused_at)
def resume(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.paused_at = None
    tools.draft.announce("The game goes on.")
