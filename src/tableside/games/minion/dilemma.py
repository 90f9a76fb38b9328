"""The Prisoner's Dilemma (M12 to M15)."""

from typing import Annotated

from tableside.engine import Coin, Coins, OneOf, Seat, counted, guard, listed, move
from tableside.games.minion.drama import Drama
from tableside.games.minion.state import POINTS, POT, Flip, Reveal, Side
from tableside.props.campaign import gm_move

POINTS_PER_XP = 3  # M15
SIDES = {"heads": "Heads: stay loyal", "tails": "Tails: sell them out"}
DILEMMA = "The Dilemma"


def shares(reveal: Reveal) -> dict[Seat, int]:
    """M14: what each player takes from the pot."""
    traitors = [seat for seat, side in reveal.sides.items() if side == "tails"]
    if not traitors:
        return dict.fromkeys(reveal.sides, reveal.pot // len(reveal.sides))
    return {seat: reveal.pot * (traitors == [seat]) for seat in reveal.sides}


class Dilemma(Drama):
    @guard("The Prisoner’s Dilemma is not being played.")
    def has_a_pot(self, seat: Seat) -> bool:
        return self.rules.dilemma

    @guard("No check is open.")
    def is_checking(self, seat: Seat) -> bool:
        return bool(self.state.flips)

    @guard("A check is open. Wait for the coins, or call it off.")
    def is_calm(self, seat: Seat) -> bool:
        return not self.state.flips

    @guard("A Dilemma takes two players or more.")
    def has_rivals(self, seat: Seat) -> bool:
        return len(self.present) > 1

    @guard("You have no coin in this check.")
    def has_a_coin(self, seat: Seat) -> bool:
        return any(flip.seat == seat for flip in self.state.flips)

    def this_check(self, seat: Seat) -> str:
        return f"check-{self.state.checks}"

    @gm_move(
        "Raise the stakes",
        Drama.is_evening,
        has_a_pot,
        group=DILEMMA,
        hint="One more chip in the pot.",
    )
    def raise_stakes(self, seat: Seat) -> None:
        """M12."""
        self.post(self.state, POT, 1, "The stakes rise")
        self.say(f"The stakes rise. The pot holds {self.state[POT]}.", minor=True)

    @gm_move(
        "Call a check",
        Drama.is_evening,
        has_a_pot,
        is_calm,
        has_rivals,
        group=DILEMMA,
        hint="Things have gone wrong. Who stays loyal?",
    )
    def call_check(self, seat: Seat) -> None:
        """M13."""
        self.state.checks += 1
        self.state.flips = [Flip(minion.seat) for minion in self.present]
        self.state.reveal = None
        self.say(
            f"Loyalty is tested, with {counted(self.state[POT], 'chip')} in the pot.",
            mark="check",
        )

    @move("Choose your coin", has_a_coin, decision=this_check)
    def flip(
        self, seat: Seat, side: Annotated[Side, OneOf("In secret", list(SIDES), SIDES.__getitem__)]
    ) -> None:
        for flip in self.state.flips:
            if flip.seat == seat:
                flip.chosen, flip.side = True, side

    def a_straggler(self, seat: Seat) -> OneOf:
        flips = self.state.flips
        return self.choice_of([flip.seat for flip in flips if not flip.chosen and len(flips) > 1])

    @gm_move("Leave someone out", is_checking, decision=this_check, public=False)
    def leave_out(self, seat: Seat, who: Annotated[Seat, a_straggler]) -> None:
        self.state.flips = [flip for flip in self.state.flips if flip.seat != who]
        self.say(f"{self.characters[who].name} is left out of the check, and has no share.")

    @gm_move("Call it off", is_checking, decision=this_check, likely=False, public=False)
    def call_off(self, seat: Seat) -> None:
        self.drop_the_check()

    def drop_the_check(self) -> None:
        if self.state.flips:
            self.state.flips = []
            self.say("The check is called off, and no coin is shown.")

    @guard("There are no coins on the table.")
    def shows_coins(self, seat: Seat) -> bool:
        return self.state.reveal is not None

    @gm_move("Put the coins away", shows_coins, decision=this_check, likely=False)
    def clear_coins(self, seat: Seat) -> None:
        self.state.reveal = None

    def settle(self) -> None:
        state = self.state
        staying = [flip for flip in state.flips if self.is_in_play(flip.seat)]
        if staying and self.rules.dilemma:
            state.flips = staying
        else:
            self.drop_the_check()
        if state.flips and all(flip.chosen for flip in state.flips):
            self._reveal()
        if state.reveal and not state.reveal.sides.keys() <= state.characters.keys():
            state.reveal = None
        super().settle()

    def _reveal(self) -> None:
        state = self.state
        reveal = Reveal({flip.seat: flip.side for flip in state.flips if flip.side}, state[POT])
        state.flips, state.reveal = [], reveal
        taken, loyal = shares(reveal), "tails" not in reveal.sides.values()
        for seat, share in taken.items():
            self.post(
                self.characters[seat],
                POINTS,
                share,
                "Stayed loyal" if loyal else "Sold the others out",
                "won",
            )
            self.count(f"pot to {seat}", share)
        self.post(state, POT, -sum(taken.values()), "Shared" if loyal else "Taken")
        if not loyal:
            self.post_to(state, POT, 0, "Lost to treachery")
        traitors = [*reveal.sides.values()].count("tails")
        self.count(("shared", "stolen", "squandered")[min(traitors, 2)])
        self.say(self.outcome(reveal), widget=self.coins(reveal), mark="dilemma")

    def outcome(self, reveal: Reveal) -> str:
        traitors = [self.characters[s].name for s, side in reveal.sides.items() if side == "tails"]
        if not traitors:
            each, left = divmod(reveal.pot, len(reveal.sides))
            return (
                f"Everyone stays loyal: {counted(each, 'chip')} each, and {left} left in the pot."
            )
        if len(traitors) == 1:
            return f"{traitors[0]} sells the others out, and takes the pot of {reveal.pot}."
        return f"{listed(traitors)} sell the others out, and the pot of {reveal.pot} is lost."

    def coins(self, reveal: Reveal) -> Coins:
        taken = shares(reveal)
        return Coins(
            "The coins",
            [
                Coin(self.characters[seat].name, side, f"+{taken[seat]}" * bool(taken[seat]))
                for seat, side in reveal.sides.items()
            ],
        )

    # M15

    @move(
        lambda game, seat: (
            "Don’t trade my unused points for XP"
            if game.characters[seat].trades
            else "Trade my unused points for XP"
        ),
        Drama.has_a_character,
        has_a_pot,
        kind="table",
        public=True,
        hint="At the end of an evening, three points make 1 XP. The rest are lost either way.",
    )
    def switch_trading(self, seat: Seat) -> None:
        minion = self.characters[seat]
        minion.trades = not minion.trades
