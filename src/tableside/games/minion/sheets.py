"""Sheets (M1), and what experience buys for them. Ids such as M17 are anchors on the rules page."""

from typing import Annotated, Any

from tableside.engine import Field, Group, Number, OneOf, Refusal, Seat, Text, guard, move
from tableside.engine.text import alike
from tableside.games.minion import flashbacks, reasons, stats
from tableside.games.minion.state import (
    OWED,
    POINTS,
    WOUNDS,
    XP,
    Minion,
    Rules,
    State,
    stat_account,
)
from tableside.props.campaign import GM, Campaign, gm_move, lists
from tableside.props.campaign.campaign import FROM_THE_START
from tableside.props.campaign.ledger import REASON, because

ABILITY_COST = 1  # M17
ABILITY = Text("The ability", 80)
SHOPPING = "Spend XP"

ARCHETYPE = Text("Archetype", 60, example="Technician, Arm Candy, Specialist…", erasable=True)
LIMITS = lists.as_text("Limits (weaknesses)", "Cannot resist a red button")
ENTRIES: dict[str, Field] = {
    "archetype": ARCHETYPE,
    "flashback_style": Text("The flavour of their flashbacks", 200, erasable=True),
    "limits": LIMITS,
    "stats": stats.FIELD,
    "abilities": lists.as_text("Abilities"),
    "tricks": lists.as_text("Tricks"),
    "scars": lists.as_text("Scars and injuries"),
    "goal": Text("Personal goal", 300, erasable=True),
    "life": Text("Life outside work", 300, erasable=True),
}
EARNED = ("stats", "abilities", "tricks", "scars")
"""Once a character has been played, only the rules or the GM change these."""


def raising_cost(value: int) -> int:
    return 3 * value  # M17


class Sheets(Campaign[State, Rules, Minion]):
    accounts = (POINTS, XP, OWED, WOUNDS)

    def _has_sound_stats(self, seat: Seat, **args: Any) -> None:
        stats.read(args.get("sheet", args).get("stats", ""))

    @move(
        "Make your minion",
        Campaign.needs_a_character,
        when=FROM_THE_START,
        check=_has_sound_stats,
        public=True,
        hint="Only the name is needed now. The rest of the sheet can follow.",
    )
    def make_character(
        self,
        seat: Seat,
        name: Annotated[str, Campaign.a_name],
        archetype: Annotated[str, ARCHETYPE] = "",
        limits: Annotated[str, LIMITS] = "",
        stats: Annotated[str, stats.FIELD] = "",
    ) -> None:
        minion = self.enrol(Minion, seat, name)
        minion.archetype, minion.limits = archetype, lists.read(limits)
        self._set_stats(minion, stats, "Filled in by the player")

    def _set_stats(self, minion: Minion, text: str, reason: str) -> None:
        wanted = stats.read(text)
        if wanted != minion.stats:
            for stat in minion.stats | wanted:
                self.post_to(minion, stat_account(stat), wanted.get(stat, 0), reason)
            self.say(
                f"{minion.name}’s stats: {stats.written(wanted) or 'none'}. {reason}.", minor=True
            )

    def open_entries(self, seat: Seat) -> Group:
        free = seat == GM or not self.characters[seat].blooded
        entries = {name: field for name, field in ENTRIES.items() if free or name not in EARNED}
        return Group("The sheet", {"name": self.a_name(seat), **entries})

    @move(
        "Save the sheet",
        Campaign.has_a_sheet_to_edit,
        when=FROM_THE_START,
        check=_has_sound_stats,
        kind="table",
        public=True,
    )
    def edit_sheet(
        self,
        seat: Seat,
        who: Annotated[Seat | None, Campaign.whose_sheet],
        sheet: Annotated[dict[str, str], open_entries],
    ) -> None:
        minion = self.characters[seat if who is None else who]
        entries = {
            entry: lists.read(text) if isinstance(getattr(minion, entry), list) else text
            for entry, text in sheet.items()
            if entry != "stats"
        }
        self.rewrite(seat, minion, entries)
        if "stats" in sheet:
            reason = "Corrected by the GM" if seat == GM else "Filled in by the player"
            self._set_stats(minion, sheet["stats"], reason)

    # Experience

    @gm_move("Give bonus XP", group="XP")
    def bonus_xp(
        self,
        seat: Seat,
        *,
        xp: Annotated[int, Number("XP", 1, 99, current=1)] = 1,
        reason: Annotated[str, REASON] = "",
        who: Annotated[Seat, Campaign.a_character],
    ) -> None:
        """M16."""
        minion = self.characters[who]
        self.post(minion, XP, xp, f"Bonus: {reason}" if reason else "Bonus", "earned")
        self.say(f"{minion.name} earns {xp} bonus XP{because(reason)}", mark="xp")

    @guard("You owe XP from an earlier evening, and can buy nothing until it is paid.")
    def is_solvent(self, seat: Seat) -> bool:
        return not self.characters[seat].in_arrears  # M6

    @guard("You have no XP to spend.")
    def has_xp(self, seat: Seat) -> bool:
        return self.characters[seat][XP] >= ABILITY_COST

    _SHOPS = (Campaign.has_a_character, Campaign.is_between_evenings, is_solvent, has_xp)

    def is_new(self, seat: Seat, ability: str) -> None:
        if any(alike(ability, had) for had in self.characters[seat].abilities):
            raise Refusal("You already have that ability.")

    def a_new_ability(self, seat: Seat) -> list[dict[str, Any]]:
        return [{"ability": f"Knack {self.state.lines}"}]

    @move(
        "Buy an ability, for 1 XP",
        *_SHOPS,
        check=is_new,
        candidates=a_new_ability,
        public=True,
        group=SHOPPING,
    )
    def buy_ability(self, seat: Seat, ability: Annotated[str, ABILITY]) -> None:
        minion = self.characters[seat]
        minion.abilities.append(ability)
        self.post(minion, XP, -ABILITY_COST, reasons.ABILITY + ability)
        self.say(f"{minion.name} spends 1 XP on an ability{because(ability)}", mark="xp")

    def an_affordable_stat(self, seat: Seat) -> OneOf:
        minion = self.characters[seat]
        now = minion.stats
        return OneOf(
            "Which stat?",
            [
                stat
                for stat, n in now.items()
                if n < stats.HIGHEST and raising_cost(n) <= minion[XP]
            ],
            lambda stat: f"{stat} to {now[stat] + 1}, for {raising_cost(now[stat])} XP",
            otherwise="Raising a stat costs three times its value. You have too little XP.",
        )

    @move("Raise a stat", *_SHOPS, public=True, group=SHOPPING)
    def raise_stat(self, seat: Seat, stat: Annotated[str, an_affordable_stat]) -> None:
        minion = self.characters[seat]
        cost = raising_cost(minion.stats[stat])
        self.post(minion, XP, -cost, f"Raised {stat}")
        self.post(minion, stat_account(stat), 1, f"Raised for {cost} XP")
        self.say(
            f"{minion.name} spends {cost} XP to raise {stat} to {minion.stats[stat]}.", mark="xp"
        )

    def spent_gadgets(self, seat: Seat) -> list[str]:
        return flashbacks.spent_gadgets(self.state, self.characters[seat])

    def a_gadget(self, seat: Seat) -> OneOf:
        return OneOf("From one of your flashbacks", self.spent_gadgets(seat))

    @move("Buy a Trick, for 1 XP", *_SHOPS, public=True, group=SHOPPING)
    def buy_trick(self, seat: Seat, trick: Annotated[str, a_gadget]) -> None:
        minion = self.characters[seat]
        minion.tricks.append(trick)
        self.post(minion, XP, -ABILITY_COST, reasons.TRICK + trick)
        self.say(f"{minion.name} spends 1 XP to keep a Trick{because(trick)}", mark="xp")

    def pay_debts(self, minion: Minion) -> None:
        """M6."""
        paid = min(minion[XP], minion[OWED])
        self.post(minion, XP, -paid, reasons.PAYING)
        self.post(minion, OWED, -paid, reasons.PAID)
        self.count("arrears", minion[OWED] > 0 and not minion.in_arrears)
        minion.in_arrears = minion[OWED] > 0

    def settle(self) -> None:
        flashbacks.find_owners(self.state, self.chronicle)
        are_due = not (self.state.underway or self.state.undecided)
        for minion in self.characters.values():
            if minion.in_arrears or are_due:
                self.pay_debts(minion)
        super().settle()
