"""Jacks, Queens and Kings are played in one's own Work and cost no turn, or are traded in.

A Joker is wild in value and suit (P15).
"""

from collections.abc import Callable
from typing import Annotated

from tableside.engine import Game, OneOf, Seat, SomeOf, Turns, asking, counted, guard, move
from tableside.games.brofessionals.chair import OtherPlayer, is_player
from tableside.games.brofessionals.panic.state import Flat
from tableside.games.brofessionals.panic.work import meet_if_all_passed
from tableside.games.brofessionals.panic.wrath import faces_the_wrath
from tableside.games.brofessionals.working import Unmatched, deck_has_cards, face_move
from tableside.props.cards import CardCode, height, is_number, short


def held(game: Flat, seat: Seat, rank: str) -> CardCode:
    """Empty if there is none."""
    return next((card for card in game.hand(seat) if card[:-1] == rank), "")


def play(game: Flat, seat: Seat, rank: str, effect: str) -> None:
    card = held(game, seat, rank)
    game.discard(seat, card)
    game.report(seat, f"plays {short(card)} {effect}.", "face")


def holds(rank: str) -> Callable[[Flat, Seat], bool]:
    return guard(f"You have no {rank}.")(lambda game, seat: bool(held(game, seat, rank[0])))


@face_move("Jack: slip away", holds("Jack"), hint="Leave this Work at no cost, and with no Money.")
def jack(game: Flat, seat: Seat) -> None:
    """P12: a Jack shirks at no cost. In a team only its player leaves."""
    work = game.work
    play(game, seat, "J", "and is suddenly needed elsewhere")
    if not work.is_team:
        game.clear_away([seat])
        return
    work.members.remove(seat)
    work.turn %= len(work.members)
    work.escaped.append(seat)
    meet_if_all_passed(game)


def cards_to_give(game: Flat, seat: Seat) -> SomeOf | None:
    others = [card for card in game.hand(seat) if card != held(game, seat, "Q")]
    return SomeOf("Cards", others, 2, 2) if game.rules.queen_gives == "hand" else None


@guard("You have no Queen, or no cards for her to give.")
def has_a_gift(game: Flat, seat: Seat) -> bool:
    from_hand = game.rules.queen_gives == "hand"
    enough = len(game.hand(seat)) > 2 if from_hand else deck_has_cards(game, seat)
    return enough and bool(held(game, seat, "Q"))


Gift = Annotated[list[CardCode] | None, cards_to_give]
GIVING = {"hand": "Tap two of yours first.", "deck": "They draw two, at no cost."}


@face_move("Queen: give two cards", has_a_gift, hint=lambda game, _: GIVING[game.rules.queen_gives])
def queen(game: Flat, seat: Seat, cards: Gift, player: OtherPlayer) -> None:
    """P13: another player gets two cards, from the deck or, by a house rule, from the hand."""
    before = len(game.hand(player))
    if cards:
        game.take(seat, cards)
        game.give(player, cards)
    else:
        game.deal(player, 2)
    gift = f"{game.players[player]} with {counted(len(game.hand(player)) - before, 'card')}"
    play(game, seat, "Q", f"and presents {gift}, as a favour to be remembered")


KING = "A new card is turned up over it, and you keep whichever you prefer."


@face_move("King: try another target", holds("King"), deck_has_cards, hint=KING)
def king(game: Flat, seat: Seat, target: Unmatched) -> None:
    """P14: a new number card is turned up over a target, and its player keeps either."""
    play(game, seat, "K", "and asks to speak to the manager")
    if rival := game.turn_up():
        game.work.rival = (target, rival)
    else:
        game.say("There is no number card left to turn up.", minor=True)


@asking("to choose a target", "There is no target to choose.", secret=False)
def choosing(game: Flat) -> Turns | None:
    work = game.state.work_at("working")
    return Turns(work.members, work.turn) if work and work.rival else None


def old_or_new(game: Flat, seat: Seat) -> OneOf:
    return OneOf("Which target?", game.work.rival or (), lambda card: f"Keep the {short(card)}")


@move("Choose the target", choosing, stand_in="Choose the target for {name}")
def keep(game: Flat, seat: Seat, card: Annotated[CardCode, old_or_new]) -> None:
    assert game.work.rival
    (old, new), game.work.rival = game.work.rival, None
    target = game.work.target(old)
    dropped = new if card == old else old
    target.card, target.value = card, height(card)
    game.state.deck.discards.append(dropped)
    game.report(seat, f"keeps the {short(card)} over the {short(dropped)}.", minor=True)


@guard("You cannot trade while you face the Wrath or have a bid down.")
def is_free_to_trade(game: Flat, seat: Seat) -> bool:
    wrath = game.state.wrath
    has_bid = wrath and seat in wrath.tied and seat not in wrath.bidders
    return not (wrath and (has_bid or faces_the_wrath(game, seat)))


def a_card_to_trade(game: Flat, seat: Seat) -> OneOf:
    return OneOf("Which?", [c for c in dict.fromkeys(game.hand(seat)) if not is_number(c)], short)


@move(
    "Trade it for a draw",
    is_player,
    is_free_to_trade,
    deck_has_cards,
    decision=Game.decision,
    hint="Discard a face card or a Joker to draw a new card, at any time and at no cost.",
)
def trade(game: Flat, seat: Seat, card: Annotated[CardCode, a_card_to_trade]) -> None:
    """P16: a face card or a Joker for a draw. The draw comes before the discard."""
    game.deal(seat)
    game.discard(seat, card)
    game.report(seat, f"trades {short(card)} for a draw.", minor=True)
