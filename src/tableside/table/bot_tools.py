"""The table's moves for seating bots."""

from itertools import count
from typing import Annotated

from tableside.engine import OneOf, Seat, guard
from tableside.engine.text import alike
from tableside.table import seating
from tableside.table.record import Player
from tableside.table.tools import Tools, tool

NAMES = ("Talbot", "Abbot", "Botticelli", "Turbot", "Cabot", "Botham", "Sabot", "Jabot", "Burbot")


class BotTools(Tools):
    def a_bot(self, seat: Seat) -> OneOf:
        return OneOf("Which kind?", list(self.game.bots), str.title)

    def _or_usual(self, bot: str) -> str:
        return bot or next(iter(self.game.bots))

    @guard("Every seat is taken.")
    def has_room(self, seat: Seat) -> bool:
        return seating.why_full(self.game, self.record) is None

    @tool("Add a bot", has_room, when=["lobby"], host=True)
    def add_bot(self, seat: Seat, bot: Annotated[str, a_bot] = "") -> None:
        names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in NAMES)
        name = next(n for n in names if not any(alike(n, taken) for taken in self.names.values()))
        self.draft.record.players.append(Player(name, "", self._or_usual(bot)))
        self.draft.announce(f"{name}, a bot, sat down.")

    @guard("Only a bot in the last seat can be sent away.")
    def last_is_a_bot(self, seat: Seat) -> bool:
        # Seats are numbered in order, so only the last can go without moving the others.
        last = self.record.players[-1]
        return not (last.key or last.gone)

    @tool(
        lambda tools, seat: f"Send {tools.record.players[-1].name} away",
        last_is_a_bot,
        when=["lobby"],
        host=True,
        decision=lambda tools, seat: len(tools.names),
    )
    def remove_bot(self, seat: Seat) -> None:
        record = self.draft.record
        self.draft.game.leave(len(record.players) - 1)
        self.draft.announce(f"{record.players.pop().name} left.")
        record.claims = [claim for claim in record.claims if claim.seat in record.names]

    def a_person(self, seat: Seat) -> OneOf:
        """The host may choose anyone, and anyone else only themselves."""
        seats = [
            other
            for other in self.game.playing
            if not self.record.players[other].bot and seat in (other, self.record.host)
        ]
        return OneOf(
            "For whom?", seats, self.names.__getitem__, otherwise="A bot cannot take that seat."
        )

    @tool("Let a bot play", when=["playing"])
    def seat_bot(
        self, seat: Seat, player: Annotated[Seat, a_person], bot: Annotated[str, a_bot] = ""
    ) -> None:
        self.draft.record.players[player].bot = self._or_usual(bot)
        whose = "their" if player == seat else f"{self.names[player]}’s"
        self.draft.announce(f"{self.names[seat]} handed {whose} seat to a bot.")

    @guard("No bot is playing for you.")
    def has_a_bot(self, seat: Seat) -> bool:
        return self.record.players[seat].bot is not None

    @tool("Take my seat back", has_a_bot)
    def dismiss_bot(self, seat: Seat) -> None:
        self.draft.record.players[seat].bot = None
        self.draft.announce(f"{self.names[seat]} is back, and the bot has stood down.")
