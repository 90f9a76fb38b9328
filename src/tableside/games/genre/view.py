"""What Genre Points looks like at the table."""

from typing import TYPE_CHECKING

from tableside.engine import Dossier, Figure, Scene, Seat, Sheet, Tap, Widget, counted
from tableside.games.genre.schemes import AWARDS
from tableside.games.genre.state import BONUS, LASTING, POWERS, PROGRESS, TEMPORARY, Pilot
from tableside.props.campaign import GM, lists

if TYPE_CHECKING:
    from tableside.games.genre.game import GenrePoints


def scene(game: "GenrePoints", viewer: Seat | None) -> Scene:
    pilots = game.characters
    front: list[Widget] = [_dossier(game, pilots[viewer], viewer)] if viewer in pilots else []
    compares = viewer == GM and len(pilots) > 1 and game.status != "lobby"
    board: list[Widget] = [_evenness(game)] if compares else []
    board += [_dossier(game, pilot, viewer) for pilot in pilots.values() if pilot.seat != viewer]
    board.append(_terms(game))
    board += [game.notebook()] if viewer == GM else []
    if game.status == "lobby":
        return Scene("In the hangar", front + board)
    return Scene("The end" if game.status == "over" else game.when, board, _where(game), front)


def _where(game: "GenrePoints") -> str:
    state = game.state
    stretches = {"Arc": state.arc, "Episode": state.episode, "Operation": state.operation}
    return " · ".join(
        f"{kind} {it.count}" + f": {it.title}" * bool(it.title)
        for kind, it in stretches.items()
        if it.open
    )


def _dossier(game: "GenrePoints", pilot: Pilot, viewer: Seat | None) -> Dossier:
    cap = game.terms.cap
    figures = [Figure("Lasting", pilot[LASTING], LASTING, "chips", note=f"cap {cap}" * bool(cap))]
    if pilot[TEMPORARY]:
        figures.append(
            Figure("Temporary", pilot[TEMPORARY], TEMPORARY, "chips", note=_expiry(game, pilot))
        )
    held = game.held_bonus(pilot)
    if held is not None or pilot[BONUS] or game.next_power_at:
        sources = [f"+{pilot[BONUS]} permanent"] * bool(pilot[BONUS])
        sources += [f"+{held} from {counted(pilot.points, 'point')} held"] * bool(held)
        total, account = pilot[BONUS] + (held or 0), LASTING if not pilot[BONUS] and held else BONUS
        figures.append(
            Figure("Defenses, Initiative", total, account, "bonus", note=", ".join(sources))
        )
    figures.append(Figure("Powers gained", pilot[POWERS], POWERS))
    if goal := game.next_power_at:
        label = "XP" if game.terms.power_from == "xp" else "Points spent"
        figures.append(
            Figure(f"{label} toward a Power", pilot[PROGRESS], PROGRESS, "bar", goal, f"of {goal}")
        )

    words = {"powers": lists.written(pilot.powers), "themes": lists.written(pilot.themes)}
    sheet = {"name": pilot.name, **words}
    edit = Tap(
        "Edit", "edit_sheet", sheet | ({"who": pilot.seat} if viewer == GM else {}), (*sheet,)
    )
    return Dossier(
        pilot.name,
        game.byline(pilot, viewer),
        figures,
        [(name.title(), text or "None yet") for name, text in words.items()],
        taps=[edit] * (viewer in (GM, pilot.seat)) + game.housekeeping(pilot, viewer),
        character=pilot.number,
        folded=True,
        mark="own" if pilot.seat == viewer else "absent" * (pilot.seat in game.state.absent),
    )


def _expiry(game: "GenrePoints", pilot: Pilot) -> str:
    operation = game.state.operation.count
    batches = {operation: pilot.expiring, operation + 1: pilot[TEMPORARY] - pilot.expiring}
    return ", ".join(f"{n} until Operation {last} ends" for last, n in batches.items() if n)


def _evenness(game: "GenrePoints") -> Dossier:
    """G3."""
    awarded = [pilot.awarded for pilot in game.characters.values()]
    most, least = max(awarded), min(awarded)
    bars = [
        Figure(
            pilot.name, pilot.awarded, "", "bar", most, "fewest" * (pilot.awarded == least < most)
        )
        for pilot in game.characters.values()
    ]
    gap = f"{counted(most - least, 'point')} apart" if most > least else "Level"
    return Dossier("Awarded so far", gap, bars)


def _terms(game: "GenrePoints") -> Sheet:
    rules, terms = game.rules, game.terms
    if not terms.held_bonus:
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
        ("Awards", AWARDS[terms.awards]),
        ("Reset", f"To {rules.starting_points}, when an Arc ends" if terms.reset else "Never"),
        ("Cap", f"{terms.cap} lasting points. The rest are temporary" if terms.cap else "None"),
        ("Points held", held),
        ("Powers", powers[terms.power_from]),
    ]
    return Sheet("How points work here", facts, folded=game.status != "lobby")
