"""The table's moves for seating bots."""

from itertools import count
from typing import Annotated

from tableside.engine import OneOf, Seat, guard, listed
from tableside.engine.bots import can_move
from tableside.engine.game import AnyGame
from tableside.engine.moves import Move
from tableside.engine.text import alike
from tableside.table import seating
from tableside.table.record import Player
from tableside.table.tools import Tools, tool

NAMES = ("Talbot", "Abbot", "Botticelli", "Turbot", "Cabot", "Botham", "Sabot", "Jabot", "Burbot")


def _relief(game: AnyGame) -> Move | None:
    """No bot is a game master, but the game may have a way to go on without theirs."""
    public, master = game.seen_by(None), game.master
    moves = (move for move in game.stand_in_moves if move.kind == "table" and not move.parameters)
    return next((move for move in moves if master is not None and public.offer(move, master)), None)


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

    def _holding_it_up(self) -> list[Seat]:
        """People who are away and awaited, once the host has been gone too long to see to them."""
        if not self.company.may_seat_bots:
            return []
        game = self.game
        awaited = game.awaited or [
            s for s in game.playing if not game.campaign and can_move(game, s)
        ]
        away = [s for s in awaited if s in self.record.people and s not in self.company.here]
        return [seat for seat in away if seat != game.master or _relief(game)]

    def a_person(self, seat: Seat) -> OneOf:
        """The host may choose anyone, and anyone else themselves or those who hold the game up."""
        seats = [
            other
            for other in self.game.playing
            if not self.record.players[other].bot and seat in (other, self.record.host)
        ]
        seats += [other for other in self._holding_it_up() if other not in (seat, *seats)]
        return OneOf(
            "For whom?", seats, self.names.__getitem__, otherwise="A bot cannot take that seat."
        )

    @tool("Let a bot play", when=["playing"])
    def seat_bot(
        self, seat: Seat, player: Annotated[Seat, a_person], bot: Annotated[str, a_bot] = ""
    ) -> None:
        record = self.draft.record
        agreed = [seat] if seat in (player, record.host) else self._vote(seat, player)
        if not agreed:
            return
        record.bot_votes.pop(player, None)
        who = listed(self.names[each] for each in agreed)
        if player == self.game.master and (relief := _relief(self.game)):
            self.draft.game.make(player, relief.name, {})
            label = relief.stand_in.format(name=self.names[player])
            self.draft.keep_for_undo(seat, label, undoable=False)
            self.draft.announce(f"{who} agreed: {label}.")
        else:
            record.players[player].bot = self._or_usual(bot)
            whose = "their" if player == seat else f"{self.names[player]}’s"
            self.draft.announce(f"{who} handed {whose} seat to a bot.")

    def _vote(self, seat: Seat, player: Seat) -> list[Seat]:
        """Those who agree, once they are most of those who are here."""
        record = self.draft.record
        agreed = record.bot_votes[player] = sorted({seat, *record.bot_votes.get(player, ())})
        voters = {*agreed, *(each for each in self.company.here if each in record.people)}
        return agreed if 2 * len(agreed) > len(voters) else []

    @guard("No bot is playing for you.")
    def has_a_bot(self, seat: Seat) -> bool:
        return self.record.players[seat].bot is not None

    @tool("Take my seat back", has_a_bot)
    def dismiss_bot(self, seat: Seat) -> None:
        self.draft.record.players[seat].bot = None
        self.draft.announce(f"{self.names[seat]} is back, and the bot has stood down.")
