"""How a game is run, where that is not as a game of one sitting is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tableside.engine.seats import Seat


@dataclass(frozen=True, kw_only=True)
class Traits:
    """Given as `class Saga(Game[State, Rules], traits=Traits(...))`. Subclasses keep them."""

    noun: str = "game"
    """As in "Begin the game"."""
    story_noun: str = "story"
    """As in "Read the story"."""
    gm_owns_table: bool = False
    """Whoever makes the table is its GM, in the first seat and besides the players.

    Nobody can remove them or run the game without them. They alone can delete it.
    """
    gm_backs_up: bool = False
    """That GM can download a backup, which has every event, unless it would show them a secret."""
    open_ended: bool = False
    """It goes on until someone chooses to end it, and may wait for nobody meanwhile."""
    has_ledger: bool = False
    """Its events carry ledger lines, which have a page of their own."""
    has_sheets: bool = False
    """What a player has in front of them is a character sheet, and not a hand of cards."""
    undoes_rules: bool = False
    """Changing a house rule can change its numbers, so the two are saved and undone together."""
    real_dice: bool = True
    """A player can have the table ask what their real dice show, for any move that rolls."""
    before_backup: Callable[[Any], object] | None = None
    """Called with the copy that goes into a backup, to drop what its GM may not read."""
    with_notes: Callable[[Any], Any] | None = None
    """Gives a viewer's state, with whatever of the narrator's notes a client reads there."""
    minutes: tuple[int, int] | None = None
    """The least and the most that a group should allow for it."""
    company: tuple[str, ...] = ()
    """The bots, by name, that join one who tries it alone. More join if it takes more to play."""

    by_post: Mapping[str, object] = field(default_factory=dict, hash=False)
    """The house rules that are set when a table turns to play by post, where a wait costs a day."""

    @property
    def first_player(self) -> Seat:
        return 1 if self.gm_owns_table else 0


CAMPAIGN = Traits(
    noun="campaign",
    story_noun="journal",
    gm_owns_table=True,
    gm_backs_up=True,
    open_ended=True,
    has_ledger=True,
    has_sheets=True,
    undoes_rules=True,
)


def traits_of(game: Any) -> Traits:
    """Of a game, or of its class."""
    found: Traits = game.__traits__
    return found


def table_owner(game: Any) -> Seat | None:
    """The GM, if the table is theirs whoever is hosting it."""
    return game.master if traits_of(game).gm_owns_table else None
