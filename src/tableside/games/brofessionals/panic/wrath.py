"""The Wrath: it falls on the most Responsibility, card by card, and then Satisfaction is earned."""

from typing import Annotated

from tableside.engine import (
    Asked,
    Cards,
    OneOf,
    Seat,
    Turns,
    asking,
    counted,
    guard,
    move,
    no_answer,
)
from tableside.games.brofessionals import words
from tableside.games.brofessionals.panic import scoring
from tableside.games.brofessionals.panic.state import Flat, Wrath
from tableside.games.brofessionals.state import TABLES
from tableside.props.card_sums import Handful
from tableside.props.cards import CardCode, face_up, height, is_number, short

NO_BID = "nothing"
FOOTSTEPS = "There are footsteps on the stairs, and this time they are for everyone."


def wrath_of(game: Flat) -> Wrath:
    assert game.state.wrath
    return game.state.wrath


def raise_panic(game: Flat, victim: Seat | None = None) -> None:
    """Panic rises by 1 after a round (P19) or an unlucky set (P18), and the Wrath falls.

    At the limit, 3 by default, everyone faces the Wrath in turn, and the game ends (P24).
    """
    state, limit = game.state, game.rules.panic_limit
    state.panic += 1
    if state.panic < limit:
        game.say(f"Panic {state.panic} of {limit}", chapter=True, mark="wrath")
        state.wrath = Wrath()
        bid_among(game, game.most(lambda bro: bro.responsibility) if victim is None else [victim])
        return
    game.say("Total Panic", chapter=True, mark="wrath")
    game.say(FOOTSTEPS, mark="landlord")
    if state.work:
        game.clear_away(state.work.members)
    state.wrath = Wrath(victims=game.playing[::-1])


def carry_on(game: Flat, wrath: Wrath) -> bool:
    """Take one step that needs no decision, if there is one."""
    if wrath.bidders or (wrath.target and not game.state.deck.is_dry):
        return False
    if wrath.tied:
        show_bids(game, wrath)
    elif wrath.target:
        end_ordeal(game, "With nothing left to reveal, the Landlord runs out of steam.")
    elif wrath.victims:
        game.narrate(words.wrath, wrath.victims[:1])
        wrath.target = game.turn_up()
        if not wrath.target:  # C5
            end_ordeal(game, "There is no number card left to turn up, so it blows over.")
    else:
        scoring.settle_up(game)
    return True


def bid_among(game: Flat, tied: list[Seat]) -> None:
    """P20: players who tie may each bid a card, again and again, until one of them is left."""
    wrath = wrath_of(game)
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
    """A sole highest bid is discarded and saves its owner. Else all the tied face the Wrath."""
    bros = game.state.bros
    bids = {seat: card for seat in wrath.tied if (card := bros[seat].bid)}
    top = max(map(height, bids.values()), default=0)
    highest = [seat for seat, card in bids.items() if height(card) == top]
    safe = highest[0] if len(highest) == 1 else None
    game.narrate(tell_bids, bids, safe)
    for seat in wrath.tied:
        bros[seat].bid = None
    if safe is None:
        wrath.victims, wrath.tied = wrath.tied, []
    else:
        game.discard(safe, bids[safe])
        bid_among(game, [seat for seat in wrath.tied if seat != safe])


def tell_bids(game: Flat, bids: dict[Seat, CardCode], safe: Seat | None) -> None:
    told = "The highest bids are equal, so nobody is safe." if bids else "Nobody bids."
    if safe is not None:
        told = f"{game.players[safe]} bids highest, and was never here."
    shown = [face_up(c, game.players[s], "chosen" if s == safe else "") for s, c in bids.items()]
    game.say(told, mark="bids", widget=Cards("The bids", shown) if bids else None)


@asking("to face the Wrath", "You are not facing the Wrath.", stand_in="")
def faces_the_wrath(game: Flat) -> Turns | None:
    wrath = game.state.wrath
    return Turns(wrath.victims) if wrath and wrath.target else None


@move("Reveal a card", faces_the_wrath)
def reveal(game: Flat, seat: Seat) -> None:
    """P21: the victim reveals cards from the deck, until some of them make one target.

    That sheds 1 Responsibility a card. A face card or a Joker ends it, for 1 Money a card.
    """
    wrath, name, bro = wrath_of(game), game.players[seat], game.state.bros[seat]
    assert wrath.target
    wrath.revealed.append(card := game.draw_one())
    count, target = len(wrath.revealed), height(wrath.target)
    if not is_number(card):
        game.score(seat, money=-(lost := min(count, bro.money)))
        game.count("ordeal failed")
        cost = f"It costs {lost} Money." if lost else "There is no Money to take."
        end_ordeal(game, f"{name} turns over {short(card)}, and the excuse falls apart. {cost}")
    elif found := Handful(wrath.revealed, game.rules.division).match(target):
        game.score(seat, responsibility=-(shed := min(count, bro.responsibility)))
        game.count("ordeal passed")
        sheds = f"and sheds {shed or 'no'} Responsibility"
        end_ordeal(game, f"{name} talks their way out with {found}, {sheds}.")
    else:
        game.report(seat, f"reveals {short(card)}. No {target} yet.", minor=True)


@guard("Reveal a card first.")
def has_revealed(game: Flat, seat: Seat) -> bool:
    return bool(wrath_of(game).revealed)


def price_of_fleeing(game: Flat, seat: Seat) -> str:
    return f"Stop here, for {len(wrath_of(game).revealed)} Responsibility."


@move("Shirk the Wrath", faces_the_wrath, has_revealed, likely=False, hint=price_of_fleeing)
def flee(game: Flat, seat: Seat) -> None:
    """P22: after any reveal the victim may stop, for 1 Responsibility a card revealed."""
    game.score(seat, responsibility=(count := len(wrath_of(game).revealed)))
    told = f"After {counted(count, 'card')}, {game.players[seat]} leaves by the window"
    end_ordeal(game, f"{told}, and gains {count} Responsibility.")


def end_ordeal(game: Flat, outcome: str) -> None:
    wrath = wrath_of(game)
    game.narrate(tell_ordeal, wrath, outcome)
    if wrath.target:
        game.state.deck.discards += [wrath.target, *wrath.revealed]
    wrath.victims, wrath.target, wrath.revealed = wrath.victims[1:], None, []


def tell_ordeal(game: Flat, wrath: Wrath, outcome: str) -> None:
    """The table holds still for the victim's plea, so that everyone sees the last card."""
    plea = TABLES.line(game, "pleas")
    cue = words.cue(game, wrath.victims[0], "What did you tell the Landlord?", plea)
    cards = on_the_table(wrath) if wrath.revealed else None
    game.say(outcome, mark="ordeal", widget=cards, cues=[cue], wait=True)


def on_the_table(wrath: Wrath, note: str = "") -> Cards:
    assert wrath.target
    target = face_up(wrath.target, "target", "chosen")
    return Cards("The Wrath", [target, *map(face_up, wrath.revealed)], note)
