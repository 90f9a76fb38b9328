"""The table's moves for dice, and for the group's own random tables."""

from typing import Annotated, Any

from tableside.engine import Dice, OneOf, Refusal, Seat, Text
from tableside.props import dice
from tableside.props.dice.notation import LONGEST
from tableside.props.random_tables import RandomTable
from tableside.table.draft import Draft
from tableside.table.record import Shelved
from tableside.table.tools import Tools, tool

MOST_SHELVED = 50
DICE_DRAWN = 30
"""More than this are only listed."""
OURS = 0
"""In place of a random table's id: the game's own."""


def shelve(draft: Draft, seat: Seat, table: RandomTable) -> None:
    record = draft.record
    if len(record.shelf) >= MOST_SHELVED:
        raise Refusal(f"A table can keep {MOST_SHELVED} random tables. Remove one first.")
    record.shelf[draft.seq] = Shelved(table.title, seat)
    draft.random_table = table
    draft.announce(f"{record.names[seat]} added the random table “{table.title}”.")


class DiceTools(Tools):
    def who_sees(self, seat: Seat) -> OneOf | None:
        if self.game.master is None or self.game.master not in self.names:
            return None
        privately = (
            "Only me" if seat == self.game.master else f"Only {self.names[self.game.master]} and me"
        )
        words = {"all": "Everyone", "gm": privately}
        return OneOf("Who sees it?", list(words), words.__getitem__, sticks=True)

    def _show(self, seat: Seat, to: str, text: str, **details: Any) -> None:
        if to == "gm":
            text, details["audience"] = f"{text} (in secret)", (seat, self.game.master)
        self.draft.chronicle.add("roll", text, seat=seat, by=self.names[seat], **details)

    @tool("Roll")
    def roll_dice(
        self,
        seat: Seat,
        roll: Annotated[str, Text("What to roll", LONGEST, example="2d6 + 1")],
        faces: Annotated[
            str, Text("Rolled real dice? Type what they show", 1000, example="3 5")
        ] = "",
        to: Annotated[str, who_sees] = "all",
    ) -> None:
        read = dice.read(roll)
        rolled = dice.typed_in(read, faces) if faces else dice.roll(read, self.draft.game.chance)
        self._show(
            seat,
            to,
            f"{rolled.total} on {read.read_as}{', with real dice' * rolled.real}"
            + (f": {rolled}" if len(rolled.dice) > 1 else ""),
            widget=Dice(rolled.shown()) if 0 < len(rolled.dice) <= DICE_DRAWN else None,
            facts={"roll": roll},
        )

    def _named(self, ids: list[int]) -> OneOf:
        def wording(table: int) -> str:
            return "The game’s own" if table == OURS else self.record.shelf[table].title

        return OneOf("Which table?", ids, wording, otherwise="That random table is not here.")

    def a_random_table(self, seat: Seat) -> OneOf:
        return self._named(list(self.record.shelf))

    @tool("Roll on it")
    def roll_table(
        self,
        seat: Seat,
        *,
        to: Annotated[str, who_sees] = "all",
        table: Annotated[int, a_random_table],
    ) -> None:
        random_table = self.draft.shelved(table)
        number, text = random_table.roll(self.draft.game.chance)
        self._show(seat, to, f"{random_table.title}, {number} on {random_table.die}: {text}")

    def one_of_the_games(self, seat: Seat) -> OneOf:
        titles = self.game.random_tables
        return OneOf("In place of", list(titles), titles.__getitem__)

    def a_replacement(self, seat: Seat) -> OneOf:
        return self._named([*self.record.shelf, OURS] if self.record.shelf else [])

    @tool("Use a table of ours in the game", Tools.may_run_it, when=["lobby", "playing"], host=True)
    def replace_table(
        self,
        seat: Seat,
        instead_of: Annotated[str, one_of_the_games],
        table: Annotated[int, a_replacement],
    ) -> None:
        replacing = self.draft.record.replacing
        replacing.pop(instead_of, None)
        if table != OURS:
            replacing[instead_of] = table
        used = self.a_replacement(seat).wording(table)
        self.draft.announce(f"The table for {self.game.random_tables[instead_of]} is now: {used}.")

    def one_of_mine(self, seat: Seat) -> OneOf:
        shelf = self.record.shelf
        hosts = seat == self.record.host and self.may_run_it(seat)
        return self._named([n for n in shelf if hosts or seat == shelf[n].added_by])

    @tool("Remove a random table", confirm="Remove it for everyone?")
    def remove_table(self, seat: Seat, table: Annotated[int, one_of_mine]) -> None:
        record = self.draft.record
        record.replacing = {name: used for name, used in record.replacing.items() if used != table}
        self.draft.announce(
            f"{self.names[seat]} removed the random table “{record.shelf.pop(table).title}”."
        )
