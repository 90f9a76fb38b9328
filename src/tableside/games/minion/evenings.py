"""How an evening opens and closes: its chips, its XP, and the points left over.

Chips are drama points. Limits win them from the stack, and the Dilemma from the pot.
"""

from itertools import pairwise
from typing import Annotated

from tableside.engine import Number, OneOf, Seat, counted
from tableside.games.minion.dilemma import no_check_is_open
from tableside.games.minion.experience import pay_debts
from tableside.games.minion.state import POINTS, POT, STACK, XP, Crew
from tableside.props.campaign import Past, Recount, Reversal, closing_move, gm_move
from tableside.props.requests import gm_is_asked

POINTS_PER_XP = 3
AWARDS = {1: "1 XP: an interlude", 2: "2 XP: a good night’s work", 3: "3 XP: a climax"}
AWARD, TRADED = "The evening’s award", "Traded for XP"  # Stored lines are known by these words.
CHIPS = (POINTS, STACK, POT)
Worth = Annotated[int, OneOf("What was it worth?", AWARDS)]


def opening_stack(game: Crew) -> int:
    """Two chips a player, unless the GM has said otherwise (M8)."""
    return 2 * len(game.present) if game.state.next_stack is None else game.state.next_stack


def open_evening(game: Crew) -> None:
    """Nobody starts with a point (M3). A pot starts with a chip for each player present (M12)."""
    state = game.state
    for minion in game.characters.values():
        game.post_to(minion, POINTS, 0, "Every evening starts with none")
    game.post_to(state, STACK, opening_stack(game), "Put out for the evening")
    game.post_to(state, POT, len(game.present) if game.rules.dilemma else 0, "One for each player")
    state.next_stack = None
    pot = f", and {state[POT]} in the pot" if game.rules.dilemma else ""
    game.say(f"The GM puts {counted(state[STACK], 'chip')} on the stack{pot}.", minor=True)


def what_follows(game: Crew, seat: Seat) -> str:
    trade = f"{POINTS_PER_XP} unused points trade for 1 XP, and the rest"
    unused = trade if game.rules.dilemma else "Unused points"
    return f"Everyone who came earns the XP, and debts are paid. {unused} are lost."


@closing_move(
    "End the evening",
    no_check_is_open,
    gm_is_asked.over("Answer the waiting requests first."),
    hint=what_follows,
)
def end_evening(game: Crew, seat: Seat, xp: Worth) -> None:
    """All who came for any of it earn the same XP (M16, M24).

    Then, with the Dilemma on, three points trade for 1 XP unless their player opts out (M15). Debts
    are paid next (M6), and last, the points that are left are lost (M3).
    """
    state = game.state
    for minion in game.attendees:
        game.post(minion, XP, xp, AWARD, "earned")
        minion.blooded = True
    for minion in game.characters.values():
        if game.rules.dilemma and minion.trades:
            traded = minion[POINTS] // POINTS_PER_XP
            game.post(minion, POINTS, -traded * POINTS_PER_XP, TRADED)
            game.post(minion, XP, traded, "From unused points", "earned")
            if traded:
                unused = f"{traded * POINTS_PER_XP} unused points"
                game.say(f"{minion.name} trades {unused} for {traded} XP.", minor=True)
        pay_debts(game, minion)
        game.post(minion, POINTS, -minion[POINTS], "Lost at the end of the evening", "lost")
        minion.throw, minion.last_hit, minion.wants_more_dice = None, 0, False
    state.adversary_rolls = {}
    for pile in (STACK, POT):
        game.post_to(state, pile, 0, "Put away")
    state.first_turn = state.reveal = None


def piles(game: Crew) -> list[str]:
    return [STACK, POT] if game.rules.dilemma and game.state.underway else [STACK]


Pile = Annotated[str, lambda game, seat: OneOf("Which?", piles(game), str.title)]
Chips = Annotated[int, Number("Chips", 0, 99)]


@gm_move("Set the chips", kind="table")
def set_chips(game: Crew, seat: Seat, pile: Pile, chips: Chips) -> None:
    """The GM changes the stack or the pot, or between evenings, the next one's stack (M8)."""
    if game.state.underway:
        game.post_to(game.state, pile, chips, "Set by the GM")
    else:
        game.state.next_stack, pile = chips, f"next {pile}"
    game.say(f"The GM sets the {pile} to {counted(chips, 'chip')}.", minor=True)


def foresee(game: Crew, reversal: Reversal) -> None:
    """A reversal brings back no chip from an evening that is over (M3).

    It is refused if it would take away a chip that has since been spent.
    """
    for whose in reversal.touched:
        reversal.follow(whose, CHIPS, *reversal.recounts(_chips, whose))


def _chips(past: Past, whose: int | None) -> Recount:
    """Counts them again from the start. An evening's ending clears them, and its opening does."""
    count, balances = Recount(), dict.fromkeys(CHIPS, 0)
    for previous, event in pairwise(past.events):
        balances |= {line.account: line.balance for line in event.lines if line.character == whose}
        clears = (event.mark == "recap" or previous.mark == "company") and not past.is_void(event)
        for line in past.lines_of(whose, event):
            if not clears or line.reason == TRADED:
                count.held[line.account] += line.change
        if event.mark == "dilemma":
            # Chips that are added later cannot make up a pot that has been won.
            count.short[POT] += max(0, -count.held[POT])
        if clears:
            for account in CHIPS:
                count.clear(account, balances[account])
    return count


def restore(game: Crew, reversal: Reversal) -> None:
    """To end an evening again, we must know who came. Older saves have only the awards to tell."""
    if reversal.is_the_latest("recap", "company") and not game.state.attended:
        awarded = (line.character for line in reversal.origin.lines if line.reason == AWARD)
        game.state.attended = [number for number in awarded if number]
