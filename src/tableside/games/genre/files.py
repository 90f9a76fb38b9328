"""A pilot's sheet, and how points work at this table."""

from collections.abc import Iterator

from tableside.engine import Dossier, Figure, Seat, Sheet, Tap, counted
from tableside.games.genre.schemes import AWARDS, terms
from tableside.games.genre.state import BONUS, LASTING, POWERS, PROGRESS, TEMPORARY, Pilot, Squad
from tableside.props.campaign import as_typed


def sheet(game: Squad, pilot: Pilot, viewer: Seat | None) -> Dossier:
    words = as_typed(pilot, ("name", "powers", "themes"))
    dossier = game.dossier(pilot, viewer, Tap("Edit", "edit_sheet", words, (*words,)))
    dossier.figures = list(figures(game, pilot))
    dossier.facts = [(entry.title(), words[entry] or "None yet") for entry in ("powers", "themes")]
    return dossier


def themes(pilot: Pilot) -> str:
    return f"Themes: {'; '.join(pilot.themes)}" if pilot.themes else "No Themes yet"


def figures(game: Squad, pilot: Pilot) -> Iterator[Figure]:
    """Points, Powers, and the bonus with where it comes from (G2). Points held add to it (G4)."""
    now, each, goal = terms(game.rules), game.rules.points_per_bonus, game.rules.next_power_at
    cap = f"cap {now.cap}" if now.cap else ""
    yield Figure(
        "Genre Point" if pilot[LASTING] == 1 else "Genre Points",
        pilot[LASTING],
        LASTING,
        "chips",
        note=cap,
    )
    if pilot[TEMPORARY]:
        operation = game.state.operation.count
        batches = {operation: pilot.expiring, operation + 1: pilot[TEMPORARY] - pilot.expiring}
        expiry = ", ".join(f"{n} until Operation {last} ends" for last, n in batches.items() if n)
        yield Figure("Temporary", pilot[TEMPORARY], TEMPORARY, "chips", note=expiry)
    held = pilot.points // each if now.held_bonus and each != "unset" else None
    if held is not None or pilot[BONUS] or goal:
        sources = {"permanent": pilot[BONUS], f"from {counted(pilot.points, 'point')} held": held}
        note = ", ".join(f"+{bonus} {source}" for source, bonus in sources.items() if bonus)
        account = LASTING if held and not pilot[BONUS] else BONUS
        yield Figure(
            "Defenses, Initiative", pilot[BONUS] + (held or 0), account, "bonus", note=note
        )
    yield Figure("Powers gained", pilot[POWERS], POWERS)
    if goal:
        label = "XP toward a Power" if now.power_from == "xp" else "Points spent toward a Power"
        yield Figure(label, pilot[PROGRESS], PROGRESS, "bar", goal, f"of {goal}")


def how_points_work(game: Squad) -> Sheet:
    rules, now = game.rules, terms(game.rules)
    if not now.held_bonus:
        held = "Raise nothing"
    elif rules.points_per_bonus == "unset":
        held = "Raise Defenses and Initiative, once the book’s figure is in the house rules"
    else:
        held = f"+1 to Defenses and Initiative for every {rules.points_per_bonus}"
    powers = {
        "arc": f"{rules.powers_per_arc} at the end of each Arc",
        "xp": f"One, and a permanent +1, per {rules.xp_per_power} XP",
        "spending": f"One, and a permanent +1, per {rules.spent_per_power} lasting points spent",
        "nothing": "None from points",
    }
    facts = [
        ("Awards", AWARDS[now.awards]),
        ("Reset", f"To {rules.starting_points}, when an Arc ends" if now.reset else "Never"),
        ("Cap", f"{now.cap} lasting points. The rest are temporary" if now.cap else "None"),
        ("Points held", held),
        ("Powers", powers[now.power_from]),
    ]
    return Sheet("How points work here", facts, folded=game.status != "lobby")
