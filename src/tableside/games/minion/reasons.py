"""Reasons that stored lines of the ledger hold. A reversal knows them by their words."""

from tableside.games.minion.wishes import Use

# Each of these is followed by what was bought.
ABILITY = "Ability: "
TRICK = "Trick: "
SCAR = "Taken as a scar: "
FLASHBACK = "A flashback: "

AWARD = "The evening’s award"
TRADED = "Traded for XP"
PAYING = "Paid what was owed"
PAID = "Paid"
REFUNDED = "Had been paid already"

PURCHASES = {"abilities": ("xp", ABILITY), "tricks": ("xp", TRICK), "scars": ("scar", SCAR)}
USES: dict[Use, str] = {
    "healing": "Healing",
    "clue": "A clue",
    "flashback": FLASHBACK,
    "ability": "An ability on the spot: ",
}
