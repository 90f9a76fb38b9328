"""What a group can choose: the Dilemma (M12), scars (M19), flashbacks (M9) and the dice (M2)."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Struct

from tableside.engine import HouseRule

HowOften = Literal["unlimited", "once-per-session"]
Reading = Literal["sum", "highest", "successes"]

DILEMMA = {False: "Not played", True: "Played: a pot of chips, to share or to steal"}
SCARS = {False: "Wounds are wounds", True: "A scar or injury can soak up a big hit"}
FLASHBACKS = {"unlimited": "As many as you can pay for", "once-per-session": "One each an evening"}
READINGS = {"sum": "Add the dice up", "highest": "Take the highest", "successes": "Count successes"}
SIDES = range(2, 101)
_rule = partial(HouseRule, mid_game=True)


class MinionRules(Struct, frozen=True):
    dilemma: Annotated[bool, _rule("The Prisoner’s Dilemma", DILEMMA, leads=True)] = False
    scars: Annotated[bool, _rule("Scars", SCARS, leads=True)] = False
    flashbacks: Annotated[HowOften, _rule("Flashbacks", FLASHBACKS)] = "unlimited"
    die: Annotated[int, _rule("The die", SIDES, unit="d{}")] = 6
    reading: Annotated[Reading, _rule("Reading a pool", READINGS)] = "sum"
    success_on: Annotated[int, _rule("A success, if you count them", SIDES, unit="{} or more")] = 4
