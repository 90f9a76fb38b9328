"""Drawing a card, choosing what it offers, passing it over, and going to the last."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat, guard, move
from tableside.sheet_games import counting, words
from tableside.sheet_games.playbook import Slip
from tableside.sheet_games.state import InPlay

if TYPE_CHECKING:
    from tableside.sheet_games.game import SheetGame


def take_up_deck(game: "SheetGame", number: int) -> None:
    state = game.state
    state.deck, state.drawn = number, 0
    state.piles = [[slip.cell for slip in pile] for pile in game.deck.piles]


def _stock(game: "SheetGame", pile: int) -> list[str]:
    """A wheel or a phase that has run out begins again, less what was passed over."""
    if (left := game.state.piles[pile]) or not game.deck.refills:
        return left
    return [it.cell for it in game.deck.piles[pile] if it.cell not in game.state.passed]


def _next_place(game: "SheetGame") -> int | None:
    """In this deck. A phase whose cards have all been passed over is skipped."""
    deck, drawn = game.deck, game.state.drawn
    for place in range(drawn, min(deck.draws, drawn + len(deck.piles))):
        if any(_stock(game, pile) for pile in deck.due(place)):
            return place
    return None


def cards_are_left(game: "SheetGame") -> bool:
    return game.state.deck + 1 < len(game.playbook.decks) or _next_place(game) is not None


def cards_to_come(game: "SheetGame") -> int:
    """Fewer, if some were passed over in a deck that has none to spare."""
    state, later = game.state, game.playbook.decks[game.state.deck + 1 :]
    left = game.deck.draws - state.drawn
    left = left if game.deck.refills else min(left, len(state.piles[0]))
    return left + sum(deck.draws for deck in later)


def is_between_decks(game: "SheetGame") -> bool:
    return _next_place(game) is None


def _taken(game: "SheetGame", number: int) -> Slip:
    pile = game.state.piles[number] = _stock(game, number)
    cell = game.chance.choose(pile) if game.deck.is_shuffled else pile[0]
    pile.remove(cell)
    return game.playbook.slips[cell]


@guard("It is not your turn to draw.")
def is_on_turn(game: "SheetGame", seat: Seat) -> bool:
    return seat == game.state.turn


@guard("The last card has yet to be answered.")
def card_is_done(game: "SheetGame", seat: Seat) -> bool:
    return not (game.cues or game.is_choosing)


def _drawing(game: "SheetGame", seat: Seat) -> str:
    state, decks = game.state, game.playbook.decks
    if (deck := decks[min(state.deck + is_between_decks(game), len(decks) - 1)]).kind == "wheels":
        return "Spin the wheels"
    if deck.kind == "instructions":
        return "Read the next card" if state.card else "Read the first card"
    return "Draw the last card" if deck.kind == "last" and deck.draws == 1 else "Draw a card"


@move(_drawing, is_on_turn, card_is_done, public=False)
def draw(game: "SheetGame", seat: Seat) -> None:
    state = game.state
    if (place := _next_place(game)) is None:
        take_up_deck(game, state.deck + 1)
        place = 0
    slips = [_taken(game, pile) for pile in game.deck.due(place) if _stock(game, pile)]
    slip, is_spun = slips[0], game.deck.kind == "wheels"
    text = "\n\n".join(it.text for it in slips)
    state.card = InPlay([it.cell for it in slips], "" if is_spun else slip.heading, text, seat)
    state.drawn, state.turn = place + 1, game.after(seat)
    state.cards += game.deck.kind != "instructions"
    for role in state.roles:
        role.secret = slip.secrets.get(role.name, "")
    counting.take_effect(game, slip.effect)
    state.card.is_choosing = bool(slip.options) and not state.ending
    game.narrate(words.drawn, not cards_are_left(game))


@move("", is_on_turn, card_is_done, stand_in="Skip {name}’s turn", passes=True)
def miss_turn(game: "SheetGame", seat: Seat) -> None:
    game.state.turn = game.after(seat)


# Choices


@guard("You have nothing to choose just now.")
def is_the_chooser(game: "SheetGame", seat: Seat) -> bool:
    card = game.state.card
    return card is not None and card.is_choosing and card.drawer == seat


def a_choice(game: "SheetGame", seat: Seat) -> OneOf:
    return OneOf("Your choice", {code: it.label for code, it in game.slip.by_code.items()})


@move("Choose", is_the_chooser, stand_in="Choose for {name}")
def choose(game: "SheetGame", seat: Seat, choice: Annotated[str, a_choice]) -> None:
    card, option = game.state.card, game.slip.by_code[choice]
    assert card
    card.is_choosing, card.chosen, earlier = False, choice, len(card.changes)
    counting.take_effect(game, option.effect)
    game.narrate(words.chosen, option, card.changes[earlier:], not cards_are_left(game))


# What anyone can do


@guard("No card is face up.")
def card_is_up(game: "SheetGame", seat: Seat) -> bool:
    return game.state.card is not None


@guard("This card has nothing more on its back.")
def has_a_back(game: "SheetGame", seat: Seat) -> bool:
    return game.state.card is not None and bool(game.slip.back) and not game.state.card.back


@move("Turn it over", has_a_back, kind="table", likely=False)
def turn_over(game: "SheetGame", seat: Seat) -> None:
    assert game.state.card
    game.state.card.back = game.slip.back
    game.narrate(words.turned_over)


@move(
    "Pass this card over",
    card_is_up,
    kind="table",
    unnamed=True,
    likely=False,
    confirm="Pass this card over? It leaves the story, and nobody is told who asked.",
)
def pass_over(game: "SheetGame", seat: Seat) -> None:
    """As if it had not been in the deck. Whoever drew it draws again."""
    state, card = game.state, game.state.card
    assert card
    for counter, change in card.changes:
        state.counters[counter] -= change
    state.passed += card.cells
    state.card, state.ending = None, 0
    state.turn = card.drawer if card.drawer in game.players else state.turn
    state.drawn -= 1
    state.cards -= game.deck.kind != "instructions"
    for role in state.roles:
        role.secret = ""
    game.close_cues()
    game.narrate(words.passed_over)


@guard("The instructions are over, or some of them change the counters.")
def can_skip_ahead(game: "SheetGame", seat: Seat) -> bool:
    if game.deck.kind != "instructions" or len(game.playbook.decks) == 1 or game.is_choosing:
        return False
    left = [game.playbook.slips[cell] for cell in game.state.piles[0]]
    return bool(left) and not any(slip.effect or slip.options for slip in left)


@move("Skip the instructions", can_skip_ahead, kind="table", likely=False)
def skip_instructions(game: "SheetGame", seat: Seat) -> None:
    take_up_deck(game, 1)
    game.state.card = None
    game.say(f"{game.players[seat]} skips the instructions.", minor=True)


def _jumping(game: "SheetGame", seat: Seat) -> str:
    last = game.playbook.decks[-1]
    usual = f"Go to {last.title.lower()}" if last.kind == "last" else "End the game"
    return game.playbook.last_label or usual


@guard("The end has come already.")
def end_is_ahead(game: "SheetGame", seat: Seat) -> bool:
    return not (game.state.ending or (game.deck.kind == "last" and game.state.drawn))


@move(
    _jumping,
    end_is_ahead,
    kind="table",
    likely=False,
    confirm="Leave the other cards, and go to the end?",
)
def go_to_the_last(game: "SheetGame", seat: Seat) -> None:
    decks = game.playbook.decks
    game.close_cues()
    game.say(f"{game.players[seat]} brings the story to its end.", minor=True)
    if decks[-1].kind == "last":
        if game.deck.kind != "last":
            take_up_deck(game, len(decks) - 1)
        draw(game, game.state.turn)
    else:
        game.state.deck, game.state.drawn, game.state.card = len(decks) - 1, decks[-1].draws, None
