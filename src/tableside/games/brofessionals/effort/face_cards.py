"""B8: the worker may discard any face card for one of four effects.

B9: the Joker cannot be played or discarded. It moves only by theft or a swap.
"""

from typing import Annotated

from tableside.engine import OneOf, Seat, can_choose
from tableside.games.brofessionals import words
from tableside.games.brofessionals.chair import OtherPlayer
from tableside.games.brofessionals.effort import work
from tableside.games.brofessionals.effort.state import Flat
from tableside.games.brofessionals.working import Unmatched, deck_has_cards, face_move
from tableside.props.cards import CardCode, is_face, short


def a_face_card(game: Flat, seat: Seat) -> OneOf:
    return OneOf("Discard", [card for card in game.hand(seat) if is_face(card)], short)


def someone_with_a_card(game: Flat, seat: Seat) -> OneOf:
    return game.one_of("From whom?", (s for s in game.playing if len(game.hand(s))), but=seat)


FaceCard = Annotated[CardCode, a_face_card]
Robbed = Annotated[Seat, someone_with_a_card]
has_a_face = can_choose(a_face_card, "You have no face card.")


def play(game: Flat, seat: Seat, card: CardCode, effect: str, *, minor: bool = False) -> None:
    game.discard(seat, card)
    game.report(seat, f"plays {short(card)} {effect}.", "face", minor=minor)


@face_move("Draw a card", has_a_face, deck_has_cards)
def face_draw(game: Flat, seat: Seat, card: FaceCard) -> None:
    play(game, seat, card, "to draw a card", minor=True)
    game.deal(seat)


@face_move("Steal a card", has_a_face, hint="You take one blind, and then they take one of yours.")
def face_steal(game: Flat, seat: Seat, card: FaceCard, victim: Robbed) -> None:
    """Only the two of them see which cards moved."""
    play(game, seat, card, f"and goes through {game.players[victim]}’s pockets. It is mutual")
    thefts = []
    for thief, robbed in ((seat, victim), (victim, seat)):
        stolen = game.chance.choose(game.hand(robbed))
        game.take(robbed, [stolen])
        game.give(thief, [stolen])
        thefts.append((thief, stolen, robbed))
    game.narrate(words.pockets, thefts)


@face_move("Swap hands", has_a_face, hint="All of yours for all of theirs.")
def face_swap(game: Flat, seat: Seat, card: FaceCard, other: OtherPlayer) -> None:
    play(game, seat, card, f"and walks off in {game.players[other]}’s coat. They swap hands")
    mine, theirs = game.state.bros[seat], game.state.bros[other]
    mine.hand, theirs.hand = theirs.hand, mine.hand


@face_move("Replace a target", has_a_face, hint="Something happens, and a new card is turned up.")
def face_event(game: Flat, seat: Seat, card: FaceCard, target: Unmatched) -> None:
    play(game, seat, card, f"to be rid of the {short(target)}", minor=True)
    game.narrate(words.event, seat, card)
    game.work.targets.remove(game.work.target(target))
    game.state.deck.discards.append(target)
    game.add_targets(1)
    game.say(f"The new target is {short(game.work.targets[-1].card)}.", minor=True)
    work.changed(game)
