"""How points are earned, held and spent, and how they become Powers (G2, G4 to G7, G9)."""

from typing import Annotated

from tableside.engine import Number, OneOf, Seat, Text, can_choose, counted, guard, listed
from tableside.games.genre import moments
from tableside.games.genre.schemes import terms
from tableside.games.genre.state import BONUS, LASTING, POWERS, PROGRESS, TEMPORARY, Pilot, Squad
from tableside.props.campaign import OneOrAll, because, gm_move, is_evening, player_move

MOST_POINTS = 99
DEEDS = {"roleplaying": "Roleplaying", "helping": "Helping the game along", "pizza": "The pizza"}
POINTS = Number("Points", 1, MOST_POINTS, current=1)
Points = Annotated[int, POINTS]
Note = Annotated[str, Text("For what? (optional)", 200)]
# Stored lines of the ledger hold these reasons, and a reversal knows them by their words.
STARTING = "Starting points"
OVER_THE_CAP = "Over the cap"
RESTARTED = "Powers are now earned another way"


def in_words(points: int) -> str:
    return counted(points, "Genre Point")


def welcome(game: Squad, character: Pilot) -> None:
    if points := game.rules.starting_points:
        game.post(character, LASTING, points, STARTING)
        game.say(f"{character.name} starts with {counted(points, 'point')}.", minor=True)


def give(game: Squad, pilot: Pilot, points: int, reason: str) -> None:
    """Points that are earned beyond the cap are temporary (G6)."""
    cap = terms(game.rules).cap
    lasting = points if cap is None else min(points, cap - pilot[LASTING])
    game.post(pilot, LASTING, lasting, reason, "award")
    game.post(pilot, TEMPORARY, points - lasting, f"{reason} (over the cap)", "award")
    game.count("over the cap", points - lasting)
    pilot.awarded += points
    if game.state.fought_this_arc:
        pilot.lately += points


@guard("Under this scheme there are no individual awards.")
def rewards_individuals(game: Squad, seat: Seat) -> bool:
    """Fair and Balanced rewards everyone alike, after an Operation (G5)."""
    return terms(game.rules).awards != "operation"


def a_deed(game: Squad, seat: Seat) -> OneOf:
    is_free = terms(game.rules).awards == "individual"
    return OneOf("For", list(DEEDS) if is_free else ["roleplaying"], DEEDS.__getitem__)


def how_many(game: Squad, seat: Seat) -> Number | None:
    return POINTS if terms(game.rules).awards == "individual" else None


def _already_praised(game: Squad, seat: Seat) -> str:
    names = listed(pilot.name for pilot in game.present if pilot.praised)
    scarce = names and terms(game.rules).awards == "victory"
    return f"Already rewarded since the last Operation: {names}." if scarce else ""


@gm_move("Award points", is_evening, rewards_individuals, hint=_already_praised)
def award(
    game: Squad,
    seat: Seat,
    *,
    reason: Annotated[str, a_deed] = "roleplaying",
    points: Annotated[int, how_many] = 1,
    note: Note = "",
    who: OneOrAll,
) -> None:
    """The GM rewards roleplaying, help or pizza (G4, G6).

    Against All Odds has one point, for roleplaying. A second brings only a reminder (G7).
    """
    pilots, deed = game.chosen(who), DEEDS[reason]
    again = [pilot.name for pilot in pilots if pilot.praised]
    for pilot in pilots:
        give(game, pilot, points, f"{deed}: {note}" if note else deed)
        pilot.praised = True
    whom, gift = _subject(pilots), in_words(points)
    shown = moments.award(whom, gift, note or deed)
    game.say(f"{whom} gets {gift} for {deed.lower()}{because(note)}", mark="award", show=shown)
    if again and terms(game.rules).awards == "victory":
        game.tell_the_gm(
            f"Reminder: since the last Operation, {listed(again)} had been rewarded already."
        )


@gm_move(
    "Grant temporary points",
    is_evening,
    group="Temporary points",
    hint="They last until the end of the next Operation to start.",
)
def grant(game: Squad, seat: Seat, *, points: Points = 1, note: Note = "", who: OneOrAll) -> None:
    """The GM may grant temporary points, under any scheme (G2)."""
    pilots = game.chosen(who)
    for pilot in pilots:
        game.post(pilot, TEMPORARY, points, note or "Granted by the GM", "grant")
    granted = counted(points, "temporary point")
    game.say(f"{_subject(pilots)} is granted {granted}{because(note)}", mark="grant")


def _subject(pilots: list[Pilot]) -> str:
    return pilots[0].name if len(pilots) == 1 else "Everyone"


def which_first(game: Squad, seat: Seat) -> OneOf | None:
    pilot, kinds = (
        game.characters[seat],
        {"temporary": "Temporary ones", "lasting": "Genre Points that last"},
    )
    return OneOf("Spend first", kinds) if pilot[LASTING] and pilot[TEMPORARY] else None


def what_they_hold(game: Squad, seat: Seat) -> Number:
    return Number("How many?", 1, game.characters[seat].points, usual=6)


First = Annotated[str, which_first]
Spent = Annotated[int, what_they_hold]
has_points = can_choose(what_they_hold, "You have no points to spend.")


@player_move("Spend points", has_points)
def spend(
    game: Squad,
    seat: Seat,
    *,
    on: Annotated[str, Text("On what? (optional)", 200)] = "",
    first: First = "temporary",
    points: Spent,
) -> None:
    """A player spends up to what they hold (G2)."""
    pay(game, pilot := game.characters[seat], points, on, first)
    game.say(f"{pilot.name} spends {in_words(points)}{because(on)}", mark="spend")


def pay(game: Squad, pilot: Pilot, points: int, on: str, first: str) -> None:
    """Only lasting points count toward a Power (G6)."""
    if first == "temporary":
        temporary = min(points, pilot[TEMPORARY])
    else:
        temporary = max(0, points - pilot[LASTING])
    pilot.expiring = max(0, pilot.expiring - temporary)
    reason = f"Spent: {on}" if on else "Spent"
    game.post(pilot, TEMPORARY, -temporary, reason, "spend")
    game.post(pilot, LASTING, temporary - points, reason, "spend")
    if terms(game.rules).power_from == "spending":
        game.post(pilot, PROGRESS, points - temporary, "Lasting points spent")


def settle(game: Squad) -> None:
    """A new scheme restarts progress, and makes points over its cap temporary (G9)."""
    now, threshold = terms(game.rules), game.rules.next_power_at
    if game.status == "playing" and game.state.power_from not in (None, now.power_from):
        for pilot in game.characters.values():
            game.post_to(pilot, PROGRESS, 0, RESTARTED)
        game.say(f"{RESTARTED}, so progress starts again.", minor=True, mark="restart")
    game.state.power_from = now.power_from
    due = []
    for pilot in game.characters.values():
        if now.cap is not None and pilot[LASTING] > now.cap:
            game.post(pilot, TEMPORARY, pilot[LASTING] - now.cap, OVER_THE_CAP)
            game.post_to(pilot, LASTING, now.cap, OVER_THE_CAP)
        if pilot.expiring:
            pilot.expiring = min(pilot.expiring, pilot[TEMPORARY])
        if threshold and pilot[PROGRESS] >= threshold:
            due.append(pilot)
    for pilot in due:
        _empower(game, pilot, threshold or 1, due)


def gain_powers(game: Squad, pilot: Pilot, powers: int, reason: str) -> None:
    game.post(pilot, POWERS, powers, reason, "power")
    pilot.unnamed += powers


def _empower(game: Squad, pilot: Pilot, threshold: int, alongside: list[Pilot]) -> None:
    """Enough XP (G5) or points spent (G6) bring a Power and a permanent +1. The rest carry on."""
    powers = pilot[PROGRESS] // threshold
    earned = f"{powers * threshold} {'XP' if game.state.power_from == 'xp' else 'points spent'}"
    game.post(pilot, PROGRESS, -powers * threshold, "Became a Power")
    gain_powers(game, pilot, powers, earned)
    game.post(pilot, BONUS, powers, earned)
    bonus = f"a permanent +{powers} to Defenses and Initiative"
    # One moment serves for all who gain at once.
    shown = moments.gained(alongside, powers) if pilot is alongside[-1] else None
    text = f"{pilot.name} gains {counted(powers, 'Power')}, and {bonus}."
    game.say(text, mark="power", show=shown)
