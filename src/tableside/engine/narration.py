"""What a narrator has to work with. None of it is in the state, so no rule can depend on it."""

from typing import TYPE_CHECKING, Any

from tableside.engine.chance import Chance

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame


def story_chance(game: "AnyGame") -> Chance:
    """For choosing words, inside `narrate`. It leaves the game's own dice as they would fall."""
    if game.chronicle is None:
        raise RuntimeError("Nobody is listening. Call this from a function given to game.narrate.")
    return game.chronicle.chance


def notes(game: "AnyGame") -> dict[str, Any]:
    """The narrator's memory, as JSON data. A table keeps it beside the state, and undoes both."""
    return game.__notes__
