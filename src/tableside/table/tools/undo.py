"""Taking back one's own move, and the host's rewind."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat, guard
from tableside.table.snapshot import FOR_THE_MASTER
from tableside.table.tools.common import BEGUN, may_run_it, tool
from tableside.table.tools.pausing import is_running

if TYPE_CHECKING:
    from tableside.table.tools import Tools


@guard(
    "You can take back only your own move, if it rolled nothing, showed no secret, "
    "and nobody has moved since. The host can rewind."
)
def made_last_move(tools: "Tools", seat: Seat) -> bool:
    return tools.record.last_move is not None and tools.record.last_move.sender == seat


@tool(
    lambda tools, seat: f"Take back “{tools.record.last_move.label}”",
    is_running,
    made_last_move,
    when=BEGUN,
    decision=lambda tools, seat: next(iter(tools.saves), 0),
)
def take_back(tools: "Tools", seat: Seat) -> None:
    assert tools.record.last_move
    tools.draft.undo_from(tools.record.last_move.seq)
    tools.draft.announce(f"{tools.names[seat]} took back “{tools.record.last_move.label}”.")


def worded(save: str, *, secretly: bool = False) -> str:
    label, _, secret = save.partition(FOR_THE_MASTER)
    return f"{label} ({secret})" if secretly and secret else label


def a_save(tools: "Tools", seat: Seat) -> OneOf:
    gone = "The table can no longer go back to that move. Pick another."
    labels = tools.saves
    if FOR_THE_MASTER in "".join(labels.values()):
        labels = {n: worded(it, secretly=seat == tools.game.master) for n, it in labels.items()}
    return OneOf(
        "Undo this, and all that followed", list(labels), labels.__getitem__, otherwise=gone
    )


@tool(
    "Rewind",
    may_run_it,
    when=BEGUN,
    host=True,
    decision=lambda tools, seat: tools.record.rewinds,
    confirm="Rewind? What was rolled and told since then leaves the story, for everyone.",
)
def rewind(tools: "Tools", seat: Seat, before: Annotated[int, a_save]) -> None:
    tools.draft.undo_from(before)
    tools.draft.record.rewinds += 1
    tools.draft.announce(
        f"{tools.names[seat]} rewound the game to before “{worded(tools.saves[before])}”."
    )
