"""Bonus XP (M16), what XP buys between evenings (M11, M17), and debts of it (M6).

An ability that is gained in play still costs its 1 XP, which is owed until the evening ends.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from tableside.engine import Number, OneOf, Refusal, Seat, Text, alike, can_choose, guard
from tableside.games.minion import flashbacks
from tableside.games.minion.state import OWED, XP, Crew, Minion
from tableside.props import campaign, stats
from tableside.props.campaign import STAT, Anyone, Reason, because, currency, downtime_move, gm_move

ABILITY_COST = 1
TOO_DEAR = "Raising a stat costs three times its value. You have too little XP."
# Stored lines of the ledger are known by these words.
ABILITY, TRICK = "Ability: ", "Trick: "
PAYING, PAID, REFUNDED = "Paid what was owed", "Paid", "Had been paid already"
Ability = Annotated[str, Text("The ability", 80)]
Bonus = Annotated[int, Number("XP", 1, 99, current=1)]
xp = currency(XP, short="You have no XP to spend.", label=", for {} XP")


@gm_move("Give bonus XP", group="XP")
def bonus_xp(game: Crew, seat: Seat, *, xp: Bonus = 1, reason: Reason = "", who: Anyone) -> None:
    """The GM may give one player a bonus (M16)."""
    minion = game.characters[who]
    game.post(minion, XP, xp, f"Bonus: {reason}" if reason else "Bonus", "earned")
    game.say(f"{minion.name} earns {xp} bonus XP{because(reason)}", mark="xp")


@guard("You owe XP from an earlier evening, and can buy nothing until it is paid.")
def is_solvent(game: Crew, seat: Seat) -> bool:
    """A debt that is carried over bars purchases until it is paid (M6)."""
    return not game.characters[seat].in_arrears


purchase = downtime_move.also(is_solvent, group="Spend XP")


def is_new(game: Crew, seat: Seat, ability: str) -> None:
    if any(alike(ability, had) for had in game.characters[seat].abilities):
        raise Refusal("You already have that ability.")


def a_new_ability(game: Crew, seat: Seat) -> list[dict[str, Any]]:
    return [{"ability": f"Knack {game.state.lines}"}]


@purchase(
    "Buy an ability",
    xp(ABILITY_COST, ABILITY + "{ability}"),
    check=is_new,
    candidates=a_new_ability,
)
def buy_ability(game: Crew, seat: Seat, ability: Ability) -> None:
    """An ability costs 1 XP (M17)."""
    minion = game.characters[seat]
    minion.abilities.append(ability)
    game.say(f"{minion.name} spends {ABILITY_COST} XP on an ability{because(ability)}", mark="xp")


def raising_cost(value: int) -> int:
    return 3 * value


def an_affordable_stat(game: Crew, seat: Seat) -> OneOf:
    minion = game.characters[seat]
    words = {
        stat: f"{stat} to {now + 1}, for {raising_cost(now)} XP"
        for stat, now in minion.stats.items()
        if now < stats.HIGHEST and raising_cost(now) <= minion[XP]
    }
    return OneOf("Which stat?", words, otherwise=TOO_DEAR)


@purchase("Raise a stat", can_choose(an_affordable_stat, TOO_DEAR))
def raise_stat(game: Crew, seat: Seat, stat: Annotated[str, an_affordable_stat]) -> None:
    """Raising a stat by one, to at most 99, costs three times its present value (M17)."""
    minion = game.characters[seat]
    cost = raising_cost(now := minion[stat + STAT])
    game.post(minion, XP, -cost, f"Raised {stat}")
    game.post(minion, stat + STAT, 1, f"Raised for {cost} XP")
    game.say(f"{minion.name} spends {cost} XP to raise {stat} to {now + 1}.", mark="xp")


def a_gadget(game: Crew, seat: Seat) -> OneOf:
    return OneOf("From one of your flashbacks", flashbacks.spent_gadgets(game, seat))


@purchase("Buy a Trick", xp(ABILITY_COST, TRICK + "{trick}"))
def buy_trick(game: Crew, seat: Seat, trick: Annotated[str, a_gadget]) -> None:
    """A flashback's gadget can be kept as a Trick, for what an ability costs (M11)."""
    minion = game.characters[seat]
    minion.tricks.append(trick)
    game.say(f"{minion.name} spends {ABILITY_COST} XP to keep a Trick{because(trick)}", mark="xp")


def pay_debts(game: Crew, minion: Minion) -> None:
    """What cannot be met is carried over, and bars purchases until it is paid (M6)."""
    paid = min(minion[XP], minion[OWED])
    game.post(minion, XP, -paid, PAYING)
    game.post(minion, OWED, -paid, PAID)
    game.count("arrears", minion[OWED] > 0 and not minion.in_arrears)
    minion.in_arrears = minion[OWED] > 0


def settle(game: Crew) -> None:
    """A debt falls due when its evening ends, and is then paid before anything else (M6)."""
    # An evening whose ending the GM has reversed is `undecided`, and has yet to end.
    are_due = not (game.state.underway or game.state.undecided)
    for minion in game.characters.values():
        if minion.in_arrears or (are_due and minion[OWED]):
            pay_debts(game, minion)


def foresee(game: Crew, reversal: campaign.Reversal) -> None:
    """The GM cannot reverse a debt's payment. Reversing an award or a debt works it out again (M6).

    Only a stat's latest change can be reversed, since its price depends on its value (M17).
    """
    if not reversal.act.mark and reversal.act.reason == PAYING:
        raise Refusal("That debt had fallen due. Reverse what it was for, or correct the number.")
    for minion in reversal.characters:
        was, now = reversal.recounts(_debts, minion.number)
        reversal.follow(minion.number, (XP, OWED), was, now, (REFUNDED, "Had fallen due"))
        reversal.keep_the_latest(minion.number, [it for it in minion.numbers if it.endswith(STAT)])


def restore(game: Crew, reversal: campaign.Reversal) -> None:
    for minion in game.characters.values():
        minion.in_arrears = _debts(reversal.after, minion.number).in_arrears


@dataclass
class Debts(campaign.Recount):
    in_arrears: bool = False


def _debts(past: campaign.Past, whose: int) -> Debts:
    """Counts a minion's XP again from the start, and pays debts whenever `settle` would have."""
    count = Debts()
    for event, is_between_evenings in past.in_and_out_of_play():
        for line in past.lines_of(whose, event):
            # A correction's reason is whatever the GM typed.
            if line.reason not in (PAYING, PAID, REFUNDED) or event.mark == "correction":
                count.held[line.account] += line.change
        if is_between_evenings or count.in_arrears:
            paid = max(0, min(count.held[XP], count.held[OWED]))
            count.held.subtract({XP: paid, OWED: paid})
            count.in_arrears = count.held[OWED] > 0
    return count
