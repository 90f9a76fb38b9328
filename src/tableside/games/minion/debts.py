"""XP and debts (M6), counted again from the acts that stand.

A payment is nobody's act. So the ledger's are passed over, and each is made as it would fall due.
"""

from dataclasses import dataclass

from tableside.games.minion import reasons
from tableside.games.minion.state import OWED, XP
from tableside.props.campaign.past import Past
from tableside.props.campaign.reversal import Recount

PAYMENTS = (reasons.PAYING, reasons.PAID, reasons.REFUNDED)


@dataclass
class Debts(Recount):
    in_arrears: bool = False

    def pay(self) -> None:
        paid = max(0, min(self.held[XP], self.held[OWED]))
        self.held.subtract({XP: paid, OWED: paid})
        self.in_arrears = self.held[OWED] > 0


def recount(past: Past, number: int) -> Debts:
    debts, are_due = Debts(), True
    for event in past.events:
        for line in past.standing(event.lines):
            # A correction's reason is whatever the GM typed.
            is_a_payment = line.reason in PAYMENTS and event.mark != "correction"
            if line.character == number and not is_a_payment:
                debts.held[line.account] += line.change
        are_due |= event.mark == "recap" and not past.is_void(event)
        if are_due or debts.in_arrears or event.mark == "company":
            debts.pay()
        are_due &= event.mark != "company"
    return debts
