"""What a drama point buys besides dice (M4). While the GM runs turns, each once a turn (M5)."""

from functools import partial
from typing import Annotated, Any

from tableside.engine import Currency, Seat, Text, counted, guard, means_nothing
from tableside.games.minion import experience, flashbacks, reasons
from tableside.games.minion.state import OWED, POINTS, WOUNDS, Crew
from tableside.games.minion.turns import is_unbought
from tableside.games.minion.wishes import Flashback, ForClue, ForFlashback
from tableside.props.campaign import because, player_move, sentence
from tableside.props.requests import TELLING, ask, granting, kept, tell

NO_POINT = "You have no drama point to spare."
METHOD = Text("The method: what did you do?", 120, example="Bribed the janitor")
END = Text("The end: what for?", 120, example="to leave a window open")
GADGET = Text("A gadget or technique that it brings in (optional)", 80)
About = Annotated[str, kept(Text("About what? (optional)", 200), ForClue, "telling")]
purchase = partial(player_move, group="Spend a point")


@guard(NO_POINT)
def has_a_point(game: Crew, seat: Seat) -> bool:
    """Checks for a point without taking it: requests and extra dice pay for themselves."""
    return game.state.spare_points(seat) > 0


def pay(game: Crew, seat: Seat, points: int, purpose: str) -> None:
    """Spending locks the stats, abilities, Tricks and scars of a sheet made tonight (M24)."""
    game.characters[seat].blooded = True
    game.post(game.characters[seat], POINTS, -points, purpose, "spend")


points = Currency(
    POINTS, held=lambda game, seat: game.state.spare_points(seat), pay=pay, short=NO_POINT, label=""
)


@guard("You have no wound to heal, or have already been healed this turn.")
def may_heal(game: Crew, seat: Seat) -> bool:
    return game.characters[seat][WOUNDS] > 0 and is_unbought(game, seat, "healing")


@purchase("Heal three wounds", points(1, reasons.USES["healing"]), may_heal)
def heal(game: Crew, seat: Seat) -> None:
    """A point heals three wounds, or as many as there are (M4)."""
    minion = game.characters[seat]
    healed = min(3, minion[WOUNDS])
    minion.bought["healing"] = game.state.this_turn
    game.post(minion, WOUNDS, -healed, "Healed by a drama point")
    text = f"{minion.name} spends a point and shrugs off {counted(healed, 'wound')}."
    game.say(text, mark="healing")


@guard("You have had your flashback for now.")
def may_flash_back(game: Crew, seat: Seat) -> bool:
    """One a turn (M5), and if the house rules say so, one an evening (M9)."""
    state, is_limited = game.state, game.rules.flashbacks == "once-per-session"
    if is_limited and any(it.evening == state.evening for it in state.flashbacks.get(seat, ())):
        return False
    return is_unbought(game, seat, "flashback") and not state.asked(seat, ForFlashback)


def _one_for_a_bot(game: Crew, seat: Seat) -> list[dict[str, Any]]:
    n = game.state.requests_made
    return [{"method": "A bribe", "end": f"to open door {n}", "gadget": f"Key {n}"}]


@purchase(
    "Ask for a flashback",
    has_a_point,
    may_flash_back,
    check=flashbacks.is_fresh,
    candidates=_one_for_a_bot,
    hint="It takes your action. If the GM refuses, it costs nothing.",
)
def flashback(
    game: Crew,
    seat: Seat,
    method: Annotated[str, kept(METHOD, ForFlashback, "flashback.method")],
    end: Annotated[str, kept(END, ForFlashback, "flashback.end")],
    gadget: Annotated[str, kept(GADGET, ForFlashback, "flashback.gadget")] = "",
    telling: Annotated[str, kept(TELLING, ForFlashback, "telling")] = "",
) -> None:
    """A player tells how they prepared for this moment (M9), never the same way twice (M10)."""
    gadget = "" if means_nothing(gadget) else gadget
    memory = Flashback(method, end, gadget, game.state.evening, game.characters[seat].number)
    ask(game, ForFlashback(seat=seat, telling=telling, flashback=memory))


@granting(ForFlashback)
def grant_a_flashback(game: Crew, asked: ForFlashback, words: str) -> None:
    """It costs its point only if the GM approves (M9), and then goes on the record (M10)."""
    memory = asked.flashback
    game.state.flashbacks.setdefault(asked.seat, []).append(memory)
    pay(game, asked.seat, 1, reasons.FLASHBACK + memory.method)
    text = f"{game.characters[asked.seat].name} has a flashback: {sentence(str(memory))}"
    brings = f" It brings in: {sentence(memory.gadget)}" if memory.gadget else ""
    tell(game, asked, text + brings, words, "flashback")


@guard("You have had your clue for now.")
def may_ask_a_clue(game: Crew, seat: Seat) -> bool:
    return is_unbought(game, seat, "clue") and not game.state.asked(seat, ForClue)


@purchase("Ask for a clue", has_a_point, may_ask_a_clue)
def clue(game: Crew, seat: Seat, about: About = "") -> None:
    """A point buys a clue from the GM, and is paid when the GM gives it (M4)."""
    ask(game, ForClue(seat=seat, telling=about))


@granting(ForClue)
def grant_a_clue(game: Crew, asked: ForClue, words: str) -> None:
    pay(game, asked.seat, 1, reasons.USES["clue"])
    name = game.characters[asked.seat].name
    about = f" about “{asked.telling}”" if asked.telling else ""
    game.say(f"{name} spends a point on a clue{about}{because(words)}", mark="clue")


@guard("You have already bought an ability this turn.")
def may_learn(game: Crew, seat: Seat) -> bool:
    return is_unbought(game, seat, "ability")


@purchase(
    "Gain an ability on the spot",
    points(1, reasons.USES["ability"] + "{ability}"),
    experience.is_solvent,
    may_learn,
    check=experience.is_new,
    candidates=experience.a_new_ability,
    hint="It still costs 1 XP, when the evening ends.",
)
def sudden_ability(game: Crew, seat: Seat, ability: experience.Ability) -> None:
    """A point buys an ability on the spot (M4), whose XP is owed until the evening ends (M6)."""
    minion = game.characters[seat]
    minion.bought["ability"] = game.state.this_turn
    minion.abilities.append(ability)
    game.post(minion, OWED, experience.ABILITY_COST, reasons.ABILITY + ability)
    text = f"{minion.name} spends a point, and turns out to have an ability{because(ability)}"
    game.say(text, mark="xp")
