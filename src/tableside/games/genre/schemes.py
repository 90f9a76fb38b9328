"""The house rules. A scheme is only a preset of the settings beneath it (G8)."""

from functools import cache, partial
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from tableside.engine import HouseRule, Preset, counted

Awards = Literal["individual", "operation", "victory"]
PowerFrom = Literal["arc", "xp", "spending", "nothing"]
Cap = Literal["none"] | int
BookFigure = Literal["unset"] | int
Scheme = Literal["scheme"]
"""A setting that is left as the scheme has it."""


class Terms(NamedTuple):
    """The settings in force."""

    awards: Awards
    reset: bool
    cap: int | None
    held_bonus: bool
    power_from: PowerFrom


SCHEMES = {
    "standard": Terms("individual", True, None, True, "arc"),  # G4
    "fair-and-balanced": Terms("operation", False, None, False, "xp"),  # G5
    "gods-of-war": Terms("individual", False, 10, True, "spending"),  # G6
    "against-all-odds": Terms("victory", True, None, True, "arc"),  # G7
}
DESCRIBED = {
    "standard": "Standard: the GM rewards individuals. Hoarding raises Defenses. "
    "Each Arc resets points and brings a Power",
    "fair-and-balanced": "Fair and Balanced: equal points after each Operation, "
    "never reset. Hoarding gains nothing. XP brings Powers",
    "gods-of-war": "Gods of War: the GM rewards individuals, but what is over a cap "
    "soon vanishes. Spending brings Powers",
    "against-all-odds": "Against All Odds: points are scarce, one for a victory and "
    "one for great roleplaying. Arcs are as in Standard",
}
PRESETS = {key: Preset(words.split(":")[0], {"scheme": key}) for key, words in DESCRIBED.items()}

AWARDS = {
    "individual": "The GM rewards players one by one, as they earn it",
    "operation": "Everyone gets the same after each Operation, and nobody gets more",
    "victory": "One each for a victory, and one for remarkable roleplaying",
}
RESETS = {True: "Points are reset when an Arc ends", False: "Points are kept"}
CAPS: dict[Any, str] = {"none": "No cap", **{n: f"At most {n}" for n in range(1, 51)}}
HOLDING = {True: "Points held raise Defenses and Initiative", False: "Points held raise nothing"}
MOST_PER_BONUS = 20
BONUSES: dict[Any, str] = {"unset": "Not entered yet: take it from your book"}
BONUSES |= {n: f"+1 for every {counted(n, 'point')}" for n in range(1, MOST_PER_BONUS + 1)}
POWER_FROM = {
    "arc": "The end of an Arc",
    "xp": "XP from Operations",
    "spending": "Spending lasting points",
    "nothing": "Nothing",
}

_rule = partial(HouseRule, mid_game=True)
_points = partial(_rule, unit="point")


def _setting(label: str, values: dict[Any, str]) -> HouseRule:
    return _rule(label, {"scheme": "As the scheme has it", **values})


class GenreRules(Struct, frozen=True):
    scheme: Annotated[str, _rule("Scheme", DESCRIBED, leads=True)] = "standard"
    awards: Annotated[Scheme | Awards, _setting("How points are awarded", AWARDS)] = "scheme"
    reset: Annotated[Scheme | bool, _setting("Reset", RESETS)] = "scheme"
    starting_points: Annotated[
        int, _points("Points at the start, and after a reset", range(21))
    ] = 0
    cap: Annotated[Scheme | Cap, _setting("Cap on lasting points", CAPS)] = "scheme"
    held_bonus: Annotated[Scheme | bool, _setting("Bonus from points held", HOLDING)] = "scheme"
    points_per_bonus: Annotated[BookFigure, _rule("Points held for each +1", BONUSES)] = "unset"
    power_from: Annotated[Scheme | PowerFrom, _setting("What earns a Power", POWER_FROM)] = "scheme"
    powers_per_arc: Annotated[int, _rule("Powers for an Arc", range(6), unit="Power")] = 1
    xp_per_power: Annotated[int, _rule("XP for a Power", range(1, 101), unit="{} XP")] = 15
    spent_per_power: Annotated[int, _points("Points spent for a Power", range(1, 51))] = 10

    @property
    def next_power_at(self) -> int | None:
        """The progress that a Power takes, where there is such a thing (G5, G6)."""
        return {"xp": self.xp_per_power, "spending": self.spent_per_power}.get(
            terms(self).power_from
        )


@cache
def terms(rules: GenreRules) -> Terms:
    """The scheme's settings, but for those that the GM has mixed in (G8)."""
    own = {name: getattr(rules, name) for name in Terms._fields}
    mixed: dict[str, Any] = {
        name: None if it == "none" else it for name, it in own.items() if it != "scheme"
    }
    return SCHEMES[rules.scheme]._replace(**mixed)
