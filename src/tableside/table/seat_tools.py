"""The table's moves for who may be at it, and who hosts it."""

from typing import Annotated

from tableside.engine import OneOf, Seat, guard
from tableside.table import claims, seating
from tableside.table.record import VACANT, Claim
from tableside.table.tools import Tools, tool


class SeatTools(Tools):
    # Lost seats

    def _mine_to_decide(self, seat: Seat) -> list[Claim]:
        record, game, here = self.record, self.game, self.company.here
        return [it for it in record.claims if claims.has_a_say(record, game, it, seat, here)]

    def acts_as_host(self, seat: Seat, move: str) -> bool:
        has_a_say = move in ("give_back", "turn_away") and self._mine_to_decide(seat)
        return seat == self.record.host or bool(has_a_say)

    def a_claim(self, seat: Seat) -> OneOf:
        words = {
            claim.number: f"{self.names[claim.seat]}, with the number {claim.number}"
            for claim in self._mine_to_decide(seat)
        }
        gone = "Nobody is asking you with that number."
        return OneOf("Who is asking", list(words), words.__getitem__, otherwise=gone)

    @tool("Give the seat back", host=True)
    def give_back(self, seat: Seat, number: Annotated[int, a_claim]) -> None:
        claims.agree(self.draft, self._claim(number), seat)

    @tool("Turn them away", host=True)
    def turn_away(self, seat: Seat, number: Annotated[int, a_claim]) -> None:
        self.draft.record.claims.remove(self._claim(number))

    def _claim(self, number: int) -> Claim:
        return next(claim for claim in self.draft.record.claims if claim.number == number)

    # The door

    @guard("The table is locked already.")
    def is_unlocked(self, seat: Seat) -> bool:
        return not self.record.locked

    @guard("The table is not locked.")
    def is_locked(self, seat: Seat) -> bool:
        return self.record.locked

    @tool("Lock the table", is_unlocked, host=True, hint="Nobody new can take a seat.")
    def lock(self, seat: Seat) -> None:
        self.draft.record.locked = True
        self.draft.announce(f"{self.names[seat]} locked the table.")

    @tool("Unlock the table", is_locked, host=True)
    def unlock(self, seat: Seat) -> None:
        self.draft.record.locked = False
        self.draft.announce(f"{self.names[seat]} unlocked the table.")

    @guard("Spectators are barred already.")
    def has_spectators(self, seat: Seat) -> bool:
        return not self.record.no_spectators

    @guard("Spectators are not barred.")
    def bars_spectators(self, seat: Seat) -> bool:
        return self.record.no_spectators

    @tool(
        "Bar spectators",
        has_spectators,
        host=True,
        hint="Only those with a seat see the game and its story.",
    )
    def bar_spectators(self, seat: Seat) -> None:
        self.draft.record.no_spectators = True
        self.draft.announce(f"{self.names[seat]} barred spectators.")

    @tool("Let spectators watch", bars_spectators, host=True)
    def admit_spectators(self, seat: Seat) -> None:
        self.draft.record.no_spectators = False
        self.draft.announce(f"{self.names[seat]} let spectators in.")

    def _people(self, seats: list[Seat]) -> OneOf:
        refusal = "That is not someone whom you can choose."
        return OneOf("Who?", seats, self.names.__getitem__, otherwise=refusal)

    def someone_to_remove(self, seat: Seat) -> OneOf:
        record, game = self.record, self.game
        safe = (seat, game.master if game.campaign or record.took_over else None)
        lobby = self.status == "lobby"
        return self._people(
            [s for s in self.names if s not in safe and (lobby or record.players[s].key)]
        )

    @tool(
        "Remove someone",
        Tools.may_run_it,
        host=True,
        decision=lambda tools, seat: len(tools.record.players),
        confirm="Remove them? Their phone and their link will no longer open the seat.",
        hint="Lock the table too, or they can join again.",
    )
    def remove_player(self, seat: Seat, player: Annotated[Seat, someone_to_remove]) -> None:
        seating.remove(self.draft, player)
        self.draft.announce(f"{self.names[seat]} removed {self.names[player]} from the table.")

    # Hosting

    def someone_to_host(self, seat: Seat) -> OneOf:
        players = self.record.players
        return self._people(
            [s for s in self.names if s != seat and players[s].key not in ("", VACANT)]
        )

    @tool(
        "Hand hosting over", host=True, confirm="They will be the host, and you will not. Go ahead?"
    )
    def hand_hosting(self, seat: Seat, player: Annotated[Seat, someone_to_host]) -> None:
        record = self.draft.record
        record.host, record.was_handed = player, True
        record.took_over &= player != self.game.master
        self.draft.announce(f"{self.names[seat]} made {self.names[player]} the host.")

    @guard("The host has not been gone for long enough.")
    def may_take_over(self, seat: Seat) -> bool:
        runs_it = self.game.campaign and seat == self.game.master
        return seat != self.record.host and (self.company.may_take_over or runs_it)

    @tool("Take over as host", may_take_over, decision=lambda tools, seat: tools.record.host)
    def take_over(self, seat: Seat) -> None:
        record, master = self.draft.record, self.game.master
        self.draft.announce(f"{self.names[seat]} took over from {self.names[record.host]} as host.")
        record.host, record.took_over = seat, seat != master
        record.claims = [claim for claim in record.claims if claim.seat != master]
