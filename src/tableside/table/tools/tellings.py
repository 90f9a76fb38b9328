"""Telling a moment later, telling it again, withdrawing a telling, and applauding one."""

from typing import TYPE_CHECKING, Annotated

from msgspec import structs

from tableside.engine import Cue, Event, Number, Refusal, Seat
from tableside.engine.events import TELLING
from tableside.table.snapshot import decoded_events, slot
from tableside.table.tools.common import BEGUN, tool
from tableside.table.tools.undo import made_last_move

if TYPE_CHECKING:
    from tableside.table.tools import Tools

MOMENT = Number("The moment", 1, 2**31 - 1)
A_TELLING = Number("The telling", 1, 2**31 - 1)


@tool("Add it to the story", when=BEGUN)
def retell(
    tools: "Tools", seat: Seat, moment: Annotated[int, MOMENT], text: Annotated[str, TELLING]
) -> None:
    event, cue = _cued(tools, seat, moment)
    awaited = (it for it in tools.game.cues if (it.moment, it.cue.seat) == (moment, seat))
    if asked := next(awaited, None):
        tools.draft.answer(asked, text)
    else:
        tools.draft.chronicle.add_telling(moment, cue, text)
        tools.draft.stands_on = event.seq


@tool("Withdraw", when=BEGUN, confirm="Take your telling out of the story?")
def withdraw(tools: "Tools", seat: Seat, moment: Annotated[int, MOMENT]) -> None:
    _cued(tools, seat, moment)
    tools.draft.erase(slot(moment, seat))


@tool("Applaud", when=BEGUN)
def applaud_telling(tools: "Tools", seat: Seat, telling: Annotated[int, A_TELLING]) -> None:
    body = tools.draft.store.event(tools.draft.before.code, telling)
    told = decoded_events([body])[0] if body else None
    if told is None or told.kind != "telling":
        raise Refusal("Those words are no longer in the story.")
    if told.seat == seat:
        raise Refusal("You cannot applaud yourself.")
    tools.draft.rewritten = structs.replace(told, applause=tuple(sorted({*told.applause, seat})))


def _cued(tools: "Tools", seat: Seat, moment: int) -> tuple[Event, Cue]:
    body = tools.draft.store.event(tools.draft.before.code, moment)
    for event in decoded_events([body] if body else []):
        if event.reaches(seat) and (cue := event.cue_for(seat)):
            if made_last_move(tools, seat):
                # Taking back a telling would no longer take back these words.
                tools.draft.record.last_move = None
            return event, cue
    raise Refusal("That moment is not in the story, or is not yours to tell.")
