"""A minion's numbers, counted again from the acts that stand, for `amends` to compare."""

from dataclasses import dataclass
from itertools import pairwise

from tableside.games.minion import reasons
from tableside.games.minion.state import OWED, POINTS, POT, STACK, XP
from tableside.props.campaign import Line, Past, Recount

CHIPS = (POINTS, STACK, POT)
PAYMENTS = (reasons.PAYING, reasons.PAID, reasons.REFUNDED)


def chips(past: Past, whose: int | None) -> Recount:
    """Chips are cleared as an evening ends (M3), and set anew just after the company is named."""
    count, balances = Recount(), dict.fromkeys(CHIPS, 0)
    for previous, event in pairwise(past.events):
        balances |= {line.account: line.balance for line in event.lines if line.character == whose}
        clears = (event.mark == "recap" or previous.mark == "company") and not past.is_void(event)
        for line in past.lines_of(whose, event):
            if not clears or line.reason == reasons.TRADED:
                count.held[line.account] += line.change
        if event.mark == "dilemma":
            # Chips that are added later cannot make up a pot that has been won.
            count.short[POT] += max(0, -count.held[POT])
        for account in CHIPS if clears else ():
            count.clear(account, balances[account])
    return count


@dataclass
class Debts(Recount):
    in_arrears: bool = False


def debts(past: Past, whose: int) -> Debts:
    """Each payment is made anew. Debts are due from a recap until the next "company" (M6)."""
    count, are_due = Debts(), True
    for event in past.events:
        for line in past.lines_of(whose, event):
            # A correction's reason is whatever the GM typed.
            if line.reason not in PAYMENTS or event.mark == "correction":
                count.held[line.account] += line.change
        are_due |= event.mark == "recap" and not past.is_void(event)
        if are_due or count.in_arrears or event.mark == "company":
            paid = max(0, min(count.held[XP], count.held[OWED]))
            count.held.subtract({XP: paid, OWED: paid})
            count.in_arrears = count.held[OWED] > 0
        are_due &= event.mark != "company"
    return count


def latest_hit(past: Past, whose: int) -> Line | None:
    """Tonight's latest, unless a scar has soaked it up (M19)."""
    for event in reversed(past.events):
        theirs = past.lines_of(whose, event)
        if event.mark == "recap" or (event.mark == "scar" and theirs):
            break
        if event.mark == "wound" and theirs:
            return theirs[0]
    return None
