"""The house rules. A scheme is only a preset of the settings beneath it (G8)."""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from tableside.engine import HouseRule, counted

Awards = Literal["individual", "operation", "victory"]
PowerFrom = Literal["arc", "xp", "spending", "nothing"]
Preset = Literal["scheme"]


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
AWARDS = {
    "individual": "The GM rewards players one by one, as they earn it",
    "operation": "Everyone gets the same after each Operation, and nobody gets more",
    "victory": "One each for a victory, and one for remarkable roleplaying",
}


def _setting(label: str, values: dict[Any, str]) -> HouseRule:
    return HouseRule(label, {"scheme": "As the scheme has it", **values}, mid_game=True)


def _figure(label: str, numbers: range, noun: str, plural: str = "") -> HouseRule:
    return HouseRule(label, {n: counted(n, noun, plural) for n in numbers}, mid_game=True)


class Rules(Struct, frozen=True):
    scheme: Annotated[
        str,
        HouseRule(
            "Scheme",
            {
                "standard": "Standard: the GM rewards individuals. Hoarding raises Defenses. "
                "Each Arc resets points and brings a Power",
                "fair-and-balanced": "Fair and Balanced: equal points after each Operation, "
                "never reset. Hoarding gains nothing. XP brings Powers",
                "gods-of-war": "Gods of War: the GM rewards individuals, but what is over a cap "
                "soon vanishes. Spending brings Powers",
                "against-all-odds": "Against All Odds: points are scarce, one for a victory and "
                "one for great roleplaying. Arcs are as in Standard",
            },
            mid_game=True,
            leads=True,
        ),
    ] = "standard"
    awards: Annotated[Preset | Awards, _setting("How points are awarded", AWARDS)] = "scheme"
    reset: Annotated[
        Preset | bool,
        _setting("Reset", {True: "Points are reset when an Arc ends", False: "Points are kept"}),
    ] = "scheme"
    starting_points: Annotated[
        int, _figure("Points at the start, and after a reset", range(21), "point")
    ] = 0
    cap: Annotated[
        Literal["scheme", "none"] | int,
        _setting(
            "Cap on lasting points",
            {"none": "No cap", **{n: f"At most {n}" for n in range(1, 51)}},
        ),
    ] = "scheme"
    held_bonus: Annotated[
        Preset | bool,
        _setting(
            "Bonus from points held",
            {True: "Points held raise Defenses and Initiative", False: "Points held raise nothing"},
        ),
    ] = "scheme"
    points_per_bonus: Annotated[
        Literal["unset"] | int,
        HouseRule(
            "Points held for each +1",
            {
                "unset": "Not entered yet: take it from your book",
                **{n: f"+1 for every {counted(n, 'point')}" for n in range(1, 21)},
            },
            mid_game=True,
        ),
    ] = "unset"
    power_from: Annotated[
        Preset | PowerFrom,
        _setting(
            "What earns a Power",
            {
                "arc": "The end of an Arc",
                "xp": "XP from Operations",
                "spending": "Spending lasting points",
                "nothing": "Nothing",
            },
        ),
    ] = "scheme"
    powers_per_arc: Annotated[int, _figure("Powers for an Arc", range(6), "Power")] = 1
    xp_per_power: Annotated[int, _figure("XP for a Power", range(1, 101), "XP", "XP")] = 15
    spent_per_power: Annotated[int, _figure("Points spent for a Power", range(1, 51), "point")] = 10


@cache
def terms(rules: Rules) -> Terms:
    own = {name: getattr(rules, name) for name in Terms._fields}
    mixed: dict[str, Any] = {
        name: None if it == "none" else it for name, it in own.items() if it != "scheme"
    }
    return SCHEMES[rules.scheme]._replace(**mixed)
