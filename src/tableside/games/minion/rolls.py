"""Rolls (M2), and the one drama point that can go into a roll (M4, M5).

How many dice to roll, and what beats what, are for the group and its book. The table only counts.
"""

from typing import Annotated, Any

from tableside.engine import Dice, Number, OneOf, Roll, Seat, Text, counted, guard
from tableside.games.minion.spending import points
from tableside.games.minion.state import Call, Crew, LastPool, Throw
from tableside.games.minion.wishes import ForChip
from tableside.props import adversaries, campaign
from tableside.props import dice as notation
from tableside.props.campaign import GM, gm_move, is_evening, player_move

two_more_dice = points(1, "Two more dice")
KINDS = ("action", "attack", "defense", "damage")
EXTRA_DICE = {"no": 0, "yes": 2}
EXTRA = OneOf("Spend a drama point?", {"no": "No", "yes": "Two more dice"})
WHO_SEES = OneOf("Who sees it?", {"all": "Everyone", "gm": "Only me"}, sticks=True)
FACES = Text("Rolled real dice? Type what they show", 200)
VERDICTS = {"failed": "It failed", "succeeded": "It worked"}
HOW_MANY = "How many dice a stat gives is up to your GM. Your sheet will remember."
RollKind = Annotated[str, OneOf("What kind?", KINDS, str.title)]
Pool = Annotated[int, Number("How many dice?", 1, 40, usual=6)]
Purpose = Annotated[str, Text("What is it for? (optional)", 80, example="to pick the lock")]
Extra = Annotated[str, lambda game, seat: EXTRA if two_more_dice(game, seat) else None]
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


def outcome(game: Crew, throw: Throw) -> str:
    against = "" if throw.against is None else f", against {throw.against}"
    return result(game, throw.result) + against


def _show(game: Crew, text: str, rolls: list[Roll], **details: Any) -> None:
    real = ", with real dice" if rolls[0].real else ""
    game.say(f"{text}{real}.", widget=Dice(rolls), minor=True, **details)


def faces_fit(game: Crew, seat: Seat, dice: int, faces: str = "", **args: str) -> None:
    if faces:
        _throw(game, dice + EXTRA_DICE[args.get("extra", "no")], faces)


def _any_roll(game: Crew, seat: Seat) -> list[dict[str, Any]]:
    extras = [{}, {"extra": "yes"}] if two_more_dice(game, seat) else [{}]
    return [{"kind": kind, "dice": 3, **extra} for kind in KINDS for extra in extras]


def a_stat(game: Crew, seat: Seat) -> OneOf:
    return OneOf("With which stat?", list(game.characters[seat].stats))


@player_move("Roll", check=faces_fit, candidates=_any_roll, hint=HOW_MANY)
def roll(
    game: Crew,
    seat: Seat,
    *,
    stat: Annotated[str, a_stat] = "",
    purpose: Purpose = "",
    kind: RollKind = "action",
    extra: Extra = "no",
    faces: Annotated[str, FACES] = "",
    dice: Pool,
) -> None:
    """A player rolls a pool (M2)."""
    make_a_roll(game, seat, Call(stat, kind, purpose, None), dice, extra, faces)


def make_a_roll(game: Crew, seat: Seat, it: Call, dice: int, extra: str, faces: str) -> None:
    """A point that is spent beforehand adds two dice to the pool (M4).

    Rolling locks the stats, abilities, Tricks and scars of a sheet made tonight (M24).
    """
    minion, spending = game.characters[seat], ""
    game.state.throws += 1
    throw = Throw(game.state.throws, it.kind, *_throw(game, dice + EXTRA_DICE[extra], faces))
    throw.stat, throw.purpose, throw.against = it.stat, it.purpose, it.against
    minion.throw, minion.blooded, minion.wants_more_dice = throw, True, False
    if it.stat:
        minion.pools[it.stat] = LastPool(dice, it.kind)
    if extra == "yes":
        two_more_dice.pay(game, seat)
        throw.paid, throw.line = "extra dice", game.state.lines
        spending = " spends a point on two more dice, and"
    text = f"{minion.name}{spending} rolls {throw.of}: {outcome(game, throw)}"
    _show(game, text, throw.dice, mark="roll")


@guard(points.short)
def can_add_dice(game: Crew, seat: Seat) -> bool:
    return two_more_dice(game, seat)


@player_move("Two more dice", can_add_dice, kind="table", group="Spend a point")
def switch_more_dice(game: Crew, seat: Seat) -> None:
    """It only sets the player's sheet to add them. The roll spends the point (M4)."""
    game.characters[seat].wants_more_dice ^= True


def _latest(game: Crew, seat: Seat) -> Throw:
    throw = game.characters[seat].throw
    assert throw
    return throw


@guard("You have no roll to reroll, or it has had its point or its chip.")
def can_reroll(game: Crew, seat: Seat) -> bool:
    """A roll takes one point at most (M5), and one that has earned a chip stands (M8)."""
    throw = game.characters[seat].throw
    if throw is None or throw.paid or throw.earned_a_chip:
        return False
    return all(it.throw != throw.number for it in game.state.asked(seat, ForChip))


def real_faces(game: Crew, seat: Seat) -> Text | None:
    return FACES if _latest(game, seat).dice[0].real else None


def _new_faces_fit(game: Crew, seat: Seat, faces: str = "") -> None:
    faces_fit(game, seat, len(_latest(game, seat).dice), faces)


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
    text = f"{name} spends a point and rerolls: {outcome(game, throw)}"
    _show(game, text, throw.dice, mark="roll")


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
            what = minion.throw.stat or minion.throw.kind
            game.say(f"{minion.name}’s {what} roll {verdict}.", minor=True)


def a_judged_throw(game: Crew, seat: Seat) -> OneOf:
    throws = ((minion.name, minion.throw) for minion in game.present if minion.throw)
    names = {
        it.number: name for name, it in throws if it.failed is not None and not it.earned_a_chip
    }
    return OneOf("Whose roll?", names, otherwise="That verdict stands.")


@gm_move("Change a verdict", is_evening, group="Rolls", decision="verdict", kind="table")
def rejudge(game: Crew, seat: Seat, roll: Annotated[int, a_judged_throw], verdict: Verdict) -> None:
    """A failure that has earned a chip stands (M8)."""
    judge(game, seat, roll, verdict)


def an_adversary(game: Crew, seat: Seat) -> OneOf:
    return OneOf("Or which adversary?", list(adversaries.by_name(game)))


@gm_move("Roll for an adversary", is_evening, group="Rolls", public=False)
def roll_adversary(
    game: Crew,
    seat: Seat,
    *,
    name: Annotated[str, Text("For whom? (optional)", 60, example="A guard")] = "",
    adversary: Annotated[str, an_adversary] = "",
    kind: RollKind = "action",
    to: Annotated[str, WHO_SEES] = "all",
    dice: Pool,
) -> None:
    """The GM rolls for adversaries, openly or in secret (M2)."""
    secretly, audience = (" in secret", (GM,)) if to == "gm" else ("", None)
    rolls, total = _throw(game, dice)
    if adversary:
        game.state.adversary_rolls[adversary] = f"{kind}: {result(game, total)}"
        # An open roll must not give away a name that is still hidden.
        name = adversary if secretly or adversary in adversaries.in_sight(game) else name
    text = f"{name or 'The GM'} rolls {kind}{secretly}: {result(game, total)}"
    _show(game, text, rolls, audience=audience, mark="adversary")
