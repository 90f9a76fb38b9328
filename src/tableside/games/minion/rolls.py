"""Rolls and wounds (M2), and the one drama point that can go into a roll (M4, M5).

How many dice to roll, and what wounds do, are for the group and its book. The table only counts.
"""

from typing import Annotated, Any

from tableside.engine import Dice, Number, OneOf, Roll, Seat, Text, counted, guard
from tableside.games.minion.spending import points
from tableside.games.minion.state import WOUNDS, Crew, Throw
from tableside.games.minion.wishes import ForChip
from tableside.props import campaign
from tableside.props import dice as notation
from tableside.props.campaign import GM, Present, because, gm_move, is_evening, player_move

two_more_dice = points(1, "Two more dice")
KINDS = ("action", "attack", "defense", "damage")
EXTRA_DICE = {"no": 0, "yes": 2}
EXTRA = OneOf("Spend a drama point?", {"no": "No", "yes": "Two more dice"})
WHO_SEES = OneOf("Who sees it?", {"all": "Everyone", "gm": "Only me"}, sticks=True)
FACES = Text("Rolled real dice? Type what they show", 200)
VERDICTS = {"failed": "It failed", "succeeded": "It worked"}
RollKind = Annotated[str, OneOf("What kind?", KINDS, str.title)]
Pool = Annotated[int, Number("How many dice?", 1, 40, usual=6)]
Verdict = Annotated[str, OneOf("How did it go?", VERDICTS)]


def _throw(game: Crew, size: int, faces: str = "") -> tuple[list[Roll], int]:
    """House rules set the die, and whether to add, take the highest or count successes (M2)."""
    rules = game.rules
    reading = {"sum": "", "highest": "kh1", "successes": f">={min(rules.success_on, rules.die)}"}
    pool = notation.read(f"{size}d{rules.die}{reading[rules.reading]}")
    rolled = notation.typed_in(pool, faces) if faces else notation.roll(pool, game.chance)
    return rolled.shown(), rolled.total


def result(game: Crew, number: int) -> str:
    counts = game.rules.reading == "successes"
    return counted(number, "success", "successes") if counts else str(number)


def _show(game: Crew, text: str, rolls: list[Roll], total: int, **details: Any) -> None:
    real = ", with real dice" if rolls[0].real else ""
    game.say(f"{text}: {result(game, total)}{real}.", widget=Dice(rolls), minor=True, **details)


def _faces_fit(game: Crew, seat: Seat, dice: int, faces: str = "", **args: str) -> None:
    if faces:
        _throw(game, dice + EXTRA_DICE[args.get("extra", "no")], faces)


def _any_roll(game: Crew, seat: Seat) -> list[dict[str, Any]]:
    extras = [{}, {"extra": "yes"}] if two_more_dice(game, seat) else [{}]
    return [{"kind": kind, "dice": 3, **extra} for kind in KINDS for extra in extras]


@player_move("Roll", check=_faces_fit, candidates=_any_roll)
def roll(
    game: Crew,
    seat: Seat,
    *,
    kind: RollKind = "action",
    extra: Annotated[str, lambda game, seat: EXTRA if two_more_dice(game, seat) else None] = "no",
    faces: Annotated[str, FACES] = "",
    dice: Pool,
) -> None:
    """A player rolls a pool (M2). A point that is spent beforehand adds two dice to it (M4).

    Rolling locks the stats, abilities, Tricks and scars of a sheet made tonight (M24).
    """
    minion, spending = game.characters[seat], ""
    game.state.throws += 1
    throw = Throw(game.state.throws, kind, *_throw(game, dice + EXTRA_DICE[extra], faces))
    minion.throw, minion.blooded = throw, True
    if extra == "yes":
        two_more_dice.pay(game, seat)
        throw.paid, throw.line = "extra dice", game.state.lines
        spending = " spends a point on two more dice, and"
    _show(game, f"{minion.name}{spending} rolls {kind}", throw.dice, throw.result, mark="roll")


def _latest(game: Crew, seat: Seat) -> Throw:
    throw = game.characters[seat].throw
    assert throw
    return throw


@guard("You have no roll to reroll. One that took a point or earned a chip stands.")
def can_reroll(game: Crew, seat: Seat) -> bool:
    """A roll takes one point at most (M5), and one that has earned a chip stands (M8)."""
    throw = game.characters[seat].throw
    if throw is None or throw.paid or throw.earned_a_chip:
        return False
    return all(it.throw != throw.number for it in game.state.asked(seat, ForChip))


def real_faces(game: Crew, seat: Seat) -> Text | None:
    return FACES if _latest(game, seat).dice[0].real else None


def _new_faces_fit(game: Crew, seat: Seat, faces: str = "") -> None:
    _faces_fit(game, seat, len(_latest(game, seat).dice), faces)


@player_move(
    "Reroll, for a point",
    points(1, "A reroll"),
    can_reroll,
    decision=lambda game, seat: game.state.latest_throw(seat),
    check=_new_faces_fit,
    candidates=lambda game, seat: [{}],
    likely=False,
)
def reroll(game: Crew, seat: Seat, faces: Annotated[str, real_faces] = "") -> None:
    """A point rerolls the whole of one's latest pool, and the new result stands (M4)."""
    throw, name = _latest(game, seat), game.characters[seat].name
    throw.changed_by(game.state.lines)
    throw.dice, throw.result = _throw(game, len(throw.dice), faces)
    throw.paid, throw.failed = "a reroll", None
    _show(game, f"{name} spends a point and rerolls", throw.dice, throw.result, mark="roll")


def restore(game: Crew, reversal: campaign.Reversal) -> None:
    """If the GM reverses the point that a roll took, or the chip it earned, it is as it was."""
    for minion in reversal.characters:
        if minion.throw and any(it.number == minion.throw.line for it in reversal.origin.lines):
            minion.throw = minion.throw.before


def an_open_throw(game: Crew, seat: Seat) -> OneOf:
    names = {m.throw.number: m.name for m in game.present if m.throw and m.throw.failed is None}
    return OneOf("Whose roll?", names, otherwise="That roll is past.")


@gm_move("Say how a roll went", is_evening, group="Rolls", decision="verdict")
def judge(game: Crew, seat: Seat, roll: Annotated[int, an_open_throw], verdict: Verdict) -> None:
    """The GM says whether a roll failed (M2)."""
    for minion in game.present:
        if minion.throw and minion.throw.number == roll:
            minion.throw.failed = verdict == "failed"
            game.say(f"{minion.name}’s {minion.throw.kind} roll {verdict}.", minor=True)


Cause = Annotated[str, Text("From what? (optional)", 200)]
Wounds = Annotated[int, Number("How many?", 1, 99, usual=6)]


@gm_move("Deal wounds", is_evening, group="Wounds")
def wound(game: Crew, seat: Seat, *, who: Present, how: Cause = "", wounds: Wounds) -> None:
    """The GM deals wounds (M2)."""
    minion = game.characters[who]
    minion.last_hit = wounds
    game.post(minion, WOUNDS, wounds, how or "A hit", "hit")
    game.say(f"{minion.name} takes {counted(wounds, 'wound')}{because(how)}", mark="wound")


@gm_move("Roll for an adversary", is_evening, group="Rolls", public=False)
def roll_adversary(
    game: Crew,
    seat: Seat,
    *,
    name: Annotated[str, Text("For whom? (optional)", 60, example="A guard")] = "",
    kind: RollKind = "action",
    to: Annotated[str, WHO_SEES] = "all",
    dice: Pool,
) -> None:
    """The GM rolls for adversaries, openly or in secret (M2)."""
    secretly, audience = (" in secret", (GM,)) if to == "gm" else ("", None)
    text = f"{name or 'The GM'} rolls {kind}{secretly}"
    _show(game, text, *_throw(game, dice), audience=audience, mark="adversary")
