"""What a drama point buys besides dice (M4). While the GM runs turns, each once a turn (M5)."""

from typing import Annotated, Any

from tableside.engine import Seat, Text, counted, guard, means_nothing
from tableside.games.minion import experience, flashbacks, moments
from tableside.games.minion.flashbacks import END, GADGET, METHOD
from tableside.games.minion.state import OWED, POINTS, WOUNDS, Crew
from tableside.games.minion.turns import once_a_turn
from tableside.games.minion.wishes import ALOUD, Flashback, ForClue, ForFlashback, Use
from tableside.props.campaign import Reversal, because, currency, player_move
from tableside.props.requests import TELLING, ask, granting, kept, may_ask, tell

# Stored lines of the ledger are known by these words.
REASONS: dict[Use, str] = {
    "healing": "Healing",
    "clue": "A clue",
    "flashback": flashbacks.PAID_FOR,
    "ability": "An ability on the spot: ",
}
About = Annotated[str, kept(Text("About what? (optional)", 200), ForClue, "telling")]
purchase = player_move.also(group="Spend a point")


def pay(game: Crew, seat: Seat, points: int, purpose: str) -> None:
    """Spending locks the stats, abilities, Tricks and scars of a sheet made tonight (M24)."""
    game.characters[seat].blooded = True
    game.post(game.characters[seat], POINTS, -points, purpose, "spend")


points = currency(POINTS, pay=pay, short="You have no drama point to spare.", label="")


@guard("You have no wound to heal.")
def is_wounded(game: Crew, seat: Seat) -> bool:
    return game.characters[seat][WOUNDS] > 0


@purchase("Heal three wounds", points(1, REASONS["healing"]), is_wounded, once_a_turn("healing"))
def heal(game: Crew, seat: Seat) -> None:
    """A point heals three wounds, or as many as there are (M4)."""
    minion = game.characters[seat]
    healed = min(3, minion[WOUNDS])
    game.post(minion, WOUNDS, -healed, "Healed by a drama point")
    text = f"{minion.name} spends a point and shrugs off {counted(healed, 'wound')}."
    game.say(text, mark="healing")


@guard("You have had your flashback for this evening.")
def may_flash_back(game: Crew, seat: Seat) -> bool:
    """A house rule can limit each player to one an evening (M9)."""
    evenings = [it.evening for it in game.state.flashbacks.get(seat, ())]
    return game.rules.flashbacks == "unlimited" or game.state.evening not in evenings


def _one_for_a_bot(game: Crew, seat: Seat) -> list[dict[str, Any]]:
    n = game.state.requests_made
    return [{"method": "A bribe", "end": f"to open door {n}", "gadget": f"Key {n}"}]


def _its_method(asked: ForFlashback) -> str:
    return asked.flashback.method if asked.flashback.is_noted else ""


flashback_move = purchase.also(
    may_ask(ForFlashback, points(1, REASONS["flashback"] + "{flashback.method}")),
    once_a_turn("flashback"),
    may_flash_back,
    flashbacks.has_noted_all,
    hint="It takes your action. If the GM refuses, it costs nothing.",
)


@flashback_move("Ask for a flashback", check=flashbacks.is_fresh, candidates=_one_for_a_bot)
def flashback(
    game: Crew,
    seat: Seat,
    method: Annotated[str, kept(METHOD, ForFlashback, _its_method)],
    end: Annotated[str, kept(END, ForFlashback, "flashback.end")],
    gadget: Annotated[str, kept(GADGET, ForFlashback, "flashback.gadget")] = "",
    telling: Annotated[str, kept(TELLING, ForFlashback, "telling")] = "",
) -> None:
    """A player tells how they prepared for this moment (M9), never the same way twice (M10)."""
    gadget = "" if means_nothing(gadget) else gadget
    memory = Flashback(method, end, gadget, game.state.evening, game.characters[seat].number)
    ask(game, ForFlashback(seat=seat, telling=telling, flashback=memory))


@flashback_move("Tell a flashback aloud")
def flashback_aloud(game: Crew, seat: Seat) -> None:
    """Its method and end are noted afterwards (M10)."""
    flashback(game, seat, ALOUD, "")


@granting(ForFlashback)
def grant_a_flashback(game: Crew, asked: ForFlashback, words: str) -> None:
    """It costs its point only if the GM approves (M9), and then goes on the record (M10)."""
    memory = asked.flashback
    game.state.flashbacks.setdefault(asked.seat, []).append(memory)
    minion, told = game.characters[asked.seat], f": {flashbacks.in_words(memory)}"
    if not memory.is_noted:
        memory.line, told = game.state.lines, "."
    text = f"{minion.name} has a flashback{told}"
    tell(game, asked, text, words, "flashback", moments.flashback(minion, memory))


@purchase("Ask for a clue", may_ask(ForClue, points(1, REASONS["clue"])), once_a_turn("clue"))
def clue(game: Crew, seat: Seat, about: About = "") -> None:
    """A point buys a clue from the GM, and is paid when the GM gives it (M4)."""
    ask(game, ForClue(seat=seat, telling=about))


@granting(ForClue)
def grant_a_clue(game: Crew, asked: ForClue, words: str) -> None:
    name = game.characters[asked.seat].name
    about = f" about “{asked.telling}”" if asked.telling else ""
    game.say(f"{name} spends a point on a clue{about}{because(words)}", mark="clue")


@purchase(
    "Gain an ability on the spot",
    points(1, REASONS["ability"] + "{ability}"),
    experience.is_solvent,
    once_a_turn("ability"),
    check=experience.is_new,
    candidates=experience.a_new_ability,
    hint="It still costs 1 XP, when the evening ends.",
)
def sudden_ability(game: Crew, seat: Seat, ability: experience.Ability) -> None:
    """A point buys an ability on the spot (M4), whose XP is owed until the evening ends (M6)."""
    minion = game.characters[seat]
    minion.abilities.append(ability)
    game.post(minion, OWED, experience.ABILITY_COST, experience.ABILITY + ability)
    text = f"{minion.name} spends a point, and turns out to have an ability{because(ability)}"
    game.say(text, mark="xp")


def restore(game: Crew, reversal: Reversal) -> None:
    """A purchase that the GM reverses in the turn that it was made in can be made again (M5)."""
    act = reversal.origin
    if act.lines[0].mark != "spend" or "turn" in reversal.after.marks_since(act):
        return
    for minion in reversal.characters:
        for use in (use for use, reason in REASONS.items() if act.reason.startswith(reason)):
            if reversal.restores:
                minion.bought[use] = game.state.this_turn
            else:
                minion.bought.pop(use, None)
