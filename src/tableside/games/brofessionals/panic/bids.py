"""Those who tie for the most Responsibility may bid cards to get out of the Wrath (P20)."""

from typing import Annotated

from tableside.engine import Asked, Cards, Moment, OneOf, Seat, asking, move, no_answer
from tableside.games.brofessionals.panic.state import Flat, Wrath
from tableside.props.cards import CardCode, face_up, height, short

NO_BID = "nothing"


def bid_among(game: Flat, tied: list[Seat]) -> None:
    """P20: players who tie may each bid a card, again and again, until one of them is left."""
    wrath = game.state.facing
    if len(tied) == 1:
        wrath.victims, wrath.tied = tied, []
        return
    wrath.tied, wrath.bidders = tied, [seat for seat in tied if game.hand(seat)]
    wrath.biddings += 1
    game.count("bidding")
    told = "tie for the most Responsibility, and may bid to get out of it."
    game.say(f"{game.names(tied)} {told}", minor=True)


@asking("to bid", "You have no bid to make.", stand_in="Make no bid for {name}")
def bidding(game: Flat) -> Asked[CardCode] | None:
    wrath = game.state.wrath
    return Asked(wrath.bidders, f"{game.state.panic}-{wrath.biddings}") if wrath else None


def a_bid(game: Flat, seat: Seat) -> OneOf:
    return OneOf("Your bid", {card: short(card) for card in game.hand(seat)} | {NO_BID: "No bid"})


BIDDING = "The highest card is discarded, and its owner is safe. Aces are low."


@move("Bid in secret", bidding, hint=BIDDING)
def bid(game: Flat, seat: Seat, card: Annotated[CardCode, a_bid]) -> None:
    game.state.bros[seat].bid = None if card == NO_BID else card
    bidding.skip(game, seat)


forfeit_bid = no_answer("", bidding)


def show_bids(game: Flat, wrath: Wrath) -> None:
    """A sole highest bid is discarded and saves its owner. Else all the tied face the Wrath.

    Cards rank from the Ace, through 10, Jack, Queen and King, to the Joker.
    """
    bros = game.state.bros
    bids = {seat: card for seat in wrath.tied if (card := bros[seat].bid)}
    top = max(map(height, bids.values()), default=0)
    highest = [seat for seat, card in bids.items() if height(card) == top]
    safe = highest[0] if len(highest) == 1 else None
    game.narrate(tell_bids, wrath.tied, bids, safe)
    for seat in wrath.tied:
        bros[seat].bid = None
    if safe is None:
        wrath.victims, wrath.tied = wrath.tied, []
    else:
        game.discard(safe, bids[safe])
        bid_among(game, [seat for seat in wrath.tied if seat != safe])


def tell_bids(game: Flat, tied: list[Seat], bids: dict[Seat, CardCode], safe: Seat | None) -> None:
    told = "The highest bids are equal, so nobody is safe." if bids else "Nobody bids."
    if safe is not None:
        told = f"{game.players[safe]} bids highest, and was never here."
    shown = [face_up(c, game.players[s], "chosen" if s == safe else "") for s, c in bids.items()]
    cards = Cards("The bids", shown, look="table") if bids else None
    why = f"{game.names(tied)} tie for the Wrath. The highest card from a hand escapes it."
    game.say(told, mark="bids", widget=cards, show=Moment("The bids", why, cards, told, 5))
