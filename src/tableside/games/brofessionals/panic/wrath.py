"""The Wrath in the Panic edition: bids, the card-by-card ordeal, and Satisfaction (P19 to P24)."""

from typing import Annotated

from tableside.engine import OneOf, Seat, counted, guard, move
from tableside.games.brofessionals import words as shared_words
from tableside.games.brofessionals.matching import Pool
from tableside.games.brofessionals.panic import words
from tableside.games.brofessionals.panic.state import Bro, Rules, State, Wrath
from tableside.games.brofessionals.working import Working
from tableside.props import sums
from tableside.props.cards import Card, height, is_number, short

NO_BID = "nothing"


class Wrathful(Working[State, Rules]):
    bro_type = Bro
    scores = ("money", "responsibility", "satisfaction")
    jokers_are_wild = True  # P15

    @property
    def wrath(self) -> Wrath:
        assert self.state.wrath
        return self.state.wrath

    def cards_on_the_table(self) -> list[Card]:
        wrath = self.state.wrath
        ordeal = [wrath.target, *wrath.revealed] if wrath and wrath.target else []
        return super().cards_on_the_table() + ordeal

    def raise_panic(self, victim: Seat | None = None) -> None:
        """At the end of a round (P19), or on the victim of an unlucky set (P18)."""
        state = self.state
        state.panic += 1
        self.narrate(words.panic)
        if state.panic >= self.rules.panic_limit:  # P24
            if state.work:
                self.clear_away(state.work.members)
            state.wrath = Wrath(victims=self.playing[::-1])
        elif victim is not None:
            state.wrath = Wrath(victims=[victim])
        else:
            state.wrath = Wrath()
            self._bid_among(self.most(lambda bro: bro.responsibility))

    def carry_on_wrath(self) -> bool:
        """Take one step that needs no decision, if there is one."""
        wrath = self.wrath
        if wrath.bidders or (wrath.target and not self.state.deck.is_dry):
            return False
        if wrath.tied:
            self._show_bids()
        elif wrath.target:
            self._end_ordeal("With nothing left to reveal, the Landlord runs out of steam.")
        elif wrath.victims:
            self.narrate(shared_words.wrath, wrath.victims[:1])
            wrath.target = self.turn_up(self.passed_over)
            if not wrath.target:  # C5
                self._end_ordeal("There is no number card left to turn up, so it blows over.")
        else:
            self._settle_up()
        return True

    # Bids (P20)

    def _bid_among(self, tied: list[Seat]) -> None:
        wrath = self.wrath
        if len(tied) == 1:
            wrath.victims, wrath.tied = tied, []
            return
        wrath.tied, wrath.bidders = tied, [seat for seat in tied if self.hand(seat)]
        wrath.biddings += 1
        self.count("bidding")
        self.say(
            (
                f"{shared_words.names(self, tied)} tie for the "
                "most Responsibility, and may bid to get out of it."
            ),
            minor=True,
        )

    @guard("You have no bid to make.")
    def is_bidding(self, seat: Seat) -> bool:
        return self.state.wrath is not None and seat in self.wrath.bidders

    def _bidding(self, seat: Seat) -> str:
        return f"bid-{self.state.panic}-{self.state.wrath.biddings if self.state.wrath else 0}"

    def a_bid(self, seat: Seat) -> OneOf:
        choices = [*dict.fromkeys(self.hand(seat)), NO_BID]
        return OneOf("Your bid", choices, lambda card: "No bid" if card == NO_BID else short(card))

    @move(
        "Bid in secret",
        is_bidding,
        decision=_bidding,
        hint="The highest card is discarded, and its owner is safe. Aces are low.",
    )
    def bid(self, seat: Seat, card: Annotated[Card, a_bid]) -> None:
        self.state.bros[seat].bid = None if card == NO_BID else card
        self.wrath.bidders.remove(seat)

    # Not public, since it may be what turns the bids over.
    @move("", is_bidding, decision=_bidding, stand_in="Make no bid for {name}", public=False)
    def forfeit_bid(self, seat: Seat) -> None:
        self.wrath.bidders.remove(seat)

    def _show_bids(self) -> None:
        wrath, bros = self.wrath, self.state.bros
        bids = {seat: bid for seat in wrath.tied if (bid := bros[seat].bid)}
        top = max(map(height, bids.values()), default=0)
        highest = [seat for seat, bid in bids.items() if height(bid) == top]
        safe = highest[0] if len(highest) == 1 else None
        self.narrate(words.bids, bids, safe)
        for seat in wrath.tied:
            bros[seat].bid = None
        if safe is None:
            wrath.victims, wrath.tied = wrath.tied, []
        else:
            self.discard(safe, bids[safe])
            self._bid_among([seat for seat in wrath.tied if seat != safe])

    # The ordeal (P21, P22)

    @guard("You are not facing the Wrath.")
    def faces_the_wrath(self, seat: Seat) -> bool:
        return bool(self.state.wrath and self.wrath.target) and self.wrath.victims[0] == seat

    @move("Reveal a card", faces_the_wrath)
    def reveal(self, seat: Seat) -> None:
        wrath, name = self.wrath, self.players[seat]
        assert wrath.target
        card, target = self.draw_one(), height(wrath.target)
        wrath.revealed.append(card)
        count, bro = len(wrath.revealed), self.state.bros[seat]
        lost, shed = min(count, bro.money), min(count, bro.responsibility)
        if not is_number(card):
            self.score(seat, {"money": -lost})
            self.count("ordeal failed")
            cost = f"It costs {lost} Money." if lost else "There is no Money to take."
            self._end_ordeal(f"{name} turns over {short(card)}, and the excuse falls apart. {cost}")
        elif found := Pool(wrath.revealed, self.rules.division).match(target):
            self.score(seat, {"responsibility": -shed})
            self.count("ordeal passed")
            sum = (
                f"{sums.printed(found[1])} = {target}" if len(found[0]) > 1 else f"a plain {target}"
            )
            self._end_ordeal(
                f"{name} talks their way out with {sum}, and sheds {shed or 'no'} Responsibility."
            )
        else:
            self.say(f"{name} reveals {short(card)}. No {target} yet.", minor=True)

    @guard("Reveal a card first.")
    def has_revealed(self, seat: Seat) -> bool:
        return bool(self.wrath.revealed)

    @move(
        "Shirk the Wrath",
        faces_the_wrath,
        has_revealed,
        likely=False,
        hint=lambda game, seat: f"Stop here, for {len(game.wrath.revealed)} Responsibility.",
    )
    def flee(self, seat: Seat) -> None:
        count = len(self.wrath.revealed)
        self.score(seat, {"responsibility": count})
        told = f"After {counted(count, 'card')}, {self.players[seat]} leaves by the window"
        self._end_ordeal(f"{told}, and gains {count} Responsibility.")

    def _end_ordeal(self, outcome: str) -> None:
        wrath = self.wrath
        self.narrate(words.ordeal, outcome)
        if wrath.target:
            self.state.deck.discards += [wrath.target, *wrath.revealed]
        wrath.victims, wrath.target, wrath.revealed = wrath.victims[1:], None, []

    # Afterwards (P23, P3)

    def _settle_up(self) -> None:
        state = self.state
        richest = self.most(lambda bro: bro.money)
        freest = self.most(lambda bro: -bro.responsibility)
        if self.rules.satisfaction == "both":
            awards = {"leading in both": [seat for seat in richest if seat in freest]}
        else:
            awards = {"the most Money": richest, "the least Responsibility": freest}
        for seats in awards.values():
            for seat in seats:
                self.score(seat, {"satisfaction": 1})
        self.narrate(words.awards, awards)

        state.wrath = None
        for bro in state.bros.values():
            bro.money = bro.responsibility = 0
            # A Work that an unlucky set broke into goes on, and so does its round.
            bro.attempted &= state.work is not None
        if state.panic >= self.rules.panic_limit:
            self.finish()
            self.narrate(words.reckoning)

    def winners(self) -> list[Seat]:
        """Nobody, when the Landlord wins."""
        leaders = self.most(lambda bro: bro.satisfaction)
        return leaders if len(leaders) == 1 else []
