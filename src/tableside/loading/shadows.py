"""A table takes a move of one of these names for its own, so the game never gets it."""

from tableside.engine.game import AnyGame
from tableside.loading.slips import line_of

# Public: a name that is added here is taken from every game that has already used it.
TABLE_MOVES = frozenset(
    {
        "add_bot", "admit_spectators", "bar_spectators", "dismiss_bot", "give_back",
        "hand_hosting", "house_rules", "lock", "pause", "play_again", "remove_bot",
        "remove_player", "remove_table", "replace_table", "resume", "retell", "rewind",
        "roll_dice", "roll_table", "seat_bot", "start", "take_back", "take_over", "talk",
        "turn_away", "unlock", "withdraw",
    }
)  # fmt: skip


def shadowed(game: type[AnyGame]) -> list[str]:
    """Where each such move is, and what to do. One with no label is sent under another name."""
    return [
        f"{line_of(move.run)}: every table has a move called {name}, so nobody could make this "
        "one. Give it another name. Its label can stay."
        for name, move in game.moves.items()
        if name in TABLE_MOVES and move.label
    ]
