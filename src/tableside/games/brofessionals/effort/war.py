"""The war of Effort (B11 to B13)."""

from typing import Annotated, Any

from tableside.engine import Countdown, OneOf, Refusal, Seat, guard, move
from tableside.games.brofessionals import words
from tableside.games.brofessionals.effort.work import Worker
from tableside.props.cards import Card
from tableside.props.solver import LARGEST_NUMBER

SPEND = "Spend Effort"
COSTS = {"buy_card": 1, "move_target": 1, "drain": 2, "pass_the_buck": 3}


class War(Worker):
    @guard("Effort can be spent only during a Work, before its first match.")
    def spending_is_open(self, seat: Seat) -> bool:
        return self.state.work is not None and self.work.spending and self.is_player(seat)

    @guard("You have let it ride, so you must wait for something to change.")
    def has_not_ridden(self, seat: Seat) -> bool:
        return seat == self.work.worker or seat not in self.work.rode

    def _can_pay(self, seat: Seat, move: str) -> bool:
        return self.state.bros[seat].effort >= COSTS[move]

    @guard("You have no Effort.")
    def has_effort(self, seat: Seat) -> bool:
        return self.state.bros[seat].effort > 0

    @guard("That takes 2 Effort.")
    def can_drain(self, seat: Seat) -> bool:
        return self._can_pay(seat, "drain")

    @guard("That takes 3 Effort.")
    def can_pass_the_buck(self, seat: Seat) -> bool:
        return self._can_pay(seat, "pass_the_buck")

    def _pay(self, seat: Seat, move: str, effect: str) -> None:
        self.score(seat, {"effort": -COSTS[move]})
        self.say(
            f"{self.players[seat]} spends {COSTS[move]} Effort {effect}.", mark="effort", minor=True
        )
        self.changed()

    def _change(self, seat: Seat) -> str:
        return f"{self.state.works}-change-{self.state.work.changes if self.state.work else 0}"

    @guard("The table is not waiting for you to let it ride.")
    def is_a_rider(self, seat: Seat) -> bool:
        return seat in self.riders()

    @move("Let it ride", is_a_rider, decision=_change, stand_in="Let it ride for {name}")
    def let_ride(self, seat: Seat) -> None:
        self.work.rode.append(seat)

    def another_worker(self, seat: Seat) -> OneOf:
        return self.one_of("To whom?", (s for s in self.playing if s != self.work.worker))

    @move(
        "Pass the buck to someone (costs 3)",
        spending_is_open,
        has_not_ridden,
        can_pass_the_buck,
        public=True,
        group=SPEND,
    )
    def pass_the_buck(self, seat: Seat, to: Annotated[Seat, another_worker]) -> None:
        self.score(seat, {"effort": -COSTS["pass_the_buck"]})
        self.hand_to(to)
        self.narrate(words.quip, "volunteers" if to == seat else "bucks", "buck", by=seat, to=to)
        self.narrate(words.landed_with, to)

    def _stays_in_range(self, seat: Seat, target: Card, by: int) -> None:
        if not 1 <= self.work.target(target).value + by <= LARGEST_NUMBER:
            raise Refusal(f"A target stays between 1 and {LARGEST_NUMBER}.")

    def _nudges(self, seat: Seat) -> list[dict[str, Any]]:
        return [
            {"target": target.card, "by": by}
            for target in self.work.unmatched
            for by in (-1, 1)
            if 1 <= target.value + by <= LARGEST_NUMBER
        ]

    @move(
        "Move a target (costs 1)",
        spending_is_open,
        has_not_ridden,
        has_effort,
        check=_stays_in_range,
        candidates=_nudges,
        public=True,
        group=SPEND,
    )
    def move_target(
        self,
        seat: Seat,
        target: Annotated[Card, Worker.a_target],
        by: Annotated[int, OneOf("Which way?", (-1, 1), {-1: "Down 1", 1: "Up 1"}.__getitem__)],
    ) -> None:
        moved = self.work.target(target)
        self._pay(seat, "move_target", f"to move the {moved.value} to {moved.value + by}")
        moved.value += by

    @move(
        "Have someone draw a card (costs 1)",
        spending_is_open,
        has_not_ridden,
        has_effort,
        Worker.deck_has_cards,
        group=SPEND,
    )
    def buy_card(self, seat: Seat, player: Annotated[Seat, Worker.a_player]) -> None:
        self._pay(
            seat,
            "buy_card",
            "to draw a card" if player == seat else f"on a card for {self.players[player]}",
        )
        self.deal(player)

    def someone_with_effort(self, seat: Seat) -> OneOf:
        return self.one_of("Who?", (s for s in self.playing if s != seat and self.has_effort(s)))

    @move(
        "Drain 1 of someone’s Effort (costs 2)",
        spending_is_open,
        has_not_ridden,
        can_drain,
        public=True,
        group=SPEND,
    )
    def drain(self, seat: Seat, victim: Annotated[Seat, someone_with_effort]) -> None:
        self._pay(seat, "drain", f"to cost {self.players[victim]} 1")
        self.score(victim, {"effort": -1})

    @move(
        lambda game, seat: (
            "Ask me before it rides"
            if game.state.bros[seat].lets_all_ride
            else "Let everything ride"
        ),
        Worker.is_player,
        kind="table",
        public=True,
        hint="While everything rides, the table never waits for you on someone else’s Work.",
    )
    def let_all_ride(self, seat: Seat) -> None:
        bro = self.state.bros[seat]
        bro.lets_all_ride = not bro.lets_all_ride
        if bro.lets_all_ride and self.state.work and seat not in self.work.rode:
            self.work.rode.append(seat)

    @guard("Nobody is holding the Work up.")
    def has_riders(self, seat: Seat) -> bool:
        return bool(self.riders())

    @move(
        "Let it ride for everyone",
        Worker.is_landlord,
        has_riders,
        decision=_change,
        public=True,
        people_only=True,
    )
    def hurry(self, seat: Seat) -> None:
        self.time_up()

    def countdown(self) -> Countdown | None:
        if self.rules.ride_seconds and (riders := self.riders()):
            change = self._change(self.work.worker)
            return Countdown(
                self.rules.ride_seconds, change, "Silence lets it ride", riders, "let_ride"
            )
        return None

    def time_up(self) -> None:
        self.work.rode += self.riders()
