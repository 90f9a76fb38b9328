"""Reasons that stored lines of the ledger hold. A reversal knows them by their words."""

from tableside.games.minion.wishes import Use

# Each of these is followed by what was bought.
ABILITY = "Ability: "
ON_THE_SPOT = "An ability on the spot: "
TRICK = "Trick: "
SCAR = "Taken as a scar: "
FLASHBACK = "A flashback: "

HEALING = "Healing"
CLUE = "A clue"
AWARD = "The evening’s award"
TRADED = "Traded for XP"
PAYING = "Paid what was owed"
PAID = "Paid"
REFUNDED = "Had been paid already"

PURCHASES = {"abilities": ("xp", ABILITY), "tricks": ("xp", TRICK), "scars": ("scar", SCAR)}
USES: dict[Use, str] = {
    "healing": HEALING,
    "clue": CLUE,
    "flashback": FLASHBACK,
    "ability": ON_THE_SPOT,
}
