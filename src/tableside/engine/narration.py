"""What a narrator has to work with. None of it is in the state, so no rule can depend on it."""

from typing import TYPE_CHECKING, Any

from tableside.engine.chance import Chance
from tableside.engine.events import Chronicle, Event
from tableside.engine.seats import Seat

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame


def _chronicle(game: "AnyGame") -> Chronicle:
    if game.chronicle is None:
        raise RuntimeError("Nobody is listening. Call this from a function given to game.narrate.")
    return game.chronicle


def story_chance(game: "AnyGame") -> Chance:
    """For choosing words, inside `narrate`. It leaves the game's own dice as they would fall."""
    return _chronicle(game).chance


def story_so_far(game: "AnyGame") -> list[Event]:
    """All of it, secrets included, inside `narrate`. A table has to read it from its database."""
    return [event for event in _chronicle(game).back() if event.in_story][::-1]


def telling_of(game: "AnyGame", moment: int, seat: Seat) -> str:
    """What a player wrote for the cue of the event with that id, inside `narrate`."""
    return _chronicle(game).telling_of(moment, seat)


def strike_out(game: "AnyGame", mark: str, notice: str) -> None:
    """Inside `narrate`: the latest event with that mark leaves the story, with all since its move.

    The state is the game's to put right. Nobody can rewind to what is struck out.
    """
    chronicle = _chronicle(game)
    if first := next((it for it in chronicle.earlier() if it.mark == mark), None):
        chronicle.struck_from = first.seq
        chronicle.add("notice", notice, mark="undo", facts={"from": first.seq})


def notes(game: "AnyGame") -> dict[str, Any]:
    """The narrator's memory, as JSON data. A table keeps it beside the state, and undoes both."""
    return game.__notes__
