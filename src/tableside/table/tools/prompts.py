"""Anyone can pass over a prompt that a game has put to a player. Nobody is told who did."""

from typing import TYPE_CHECKING, Annotated

from msgspec import structs

from tableside.engine import Cue, Number, Refusal, Seat, guard
from tableside.engine.events import PASSED
from tableside.table.snapshot import decoded_events
from tableside.table.tools.common import BEGUN, tool
from tableside.table.tools.tellings import MOMENT

if TYPE_CHECKING:
    from tableside.table.tools import Tools

WHOSE = Number("Whose", 0, 2**31 - 1)


@guard("This game has its own way to pass a card over.")
def has_no_way_of_its_own(tools: "Tools", seat: Seat) -> bool:
    return not any(move.unnamed for move in tools.game.moves.values())


@tool(
    "Pass this prompt over",
    has_no_way_of_its_own,
    when=BEGUN,
)
def pass_prompt(
    tools: "Tools",
    seat: Seat,
    moment: Annotated[int | None, MOMENT] = None,
    player: Annotated[Seat | None, WHOSE] = None,
) -> None:
    """The game still waits as it did, so that not even its going on shows who asked."""
    draft = tools.draft
    if moment is None:
        waited_on = sorted(draft.game.cues, key=lambda it: it.cue.seat != seat)
        moment, player = next(((it.moment, it.cue.seat) for it in waited_on), (0, None))
    player = seat if player is None else player
    body = draft.store.event(draft.before.code, moment)
    event = decoded_events([body])[0] if body else None
    if not (event and event.reaches(seat) and (passed := event.cue_for(player))):
        raise Refusal("There is no such prompt to pass over.")
    if passed.text == PASSED:
        return

    def without_it(cue: Cue) -> Cue:
        """Others may have been asked the very same."""
        return Cue(cue.seat, cue.voice, PASSED, cue.example) if cue.text == passed.text else cue

    draft.rewritten = structs.replace(event, cues=tuple(map(without_it, event.cues)))
    draft.game.cues = [
        structs.replace(it, cue=without_it(it.cue)) if it.moment == moment else it
        for it in draft.game.cues
    ]
    draft.record.last_move = None
    draft.announce("Someone has passed a prompt over.")
