"""The paperwork: each minion's sheet, the campaign, and the GM's files."""

from tableside.engine import Dossier, Figure, Seat, Tap
from tableside.games.minion import flashbacks
from tableside.games.minion.lair import DIALS, misgivings
from tableside.games.minion.sheets import ENTRIES
from tableside.games.minion.state import OWED, POINTS, WOUNDS, XP, Crew, Minion, Rogue
from tableside.props import adversaries
from tableside.props.campaign import GM, as_typed, filled

SHOWN = ("limits", "abilities", "tricks", "scars", "flashback_style", "goal", "life")
HEADINGS = {"flashback_style": "Flashbacks", "life": "Off duty"}


def figures(minion: Minion) -> list[Figure]:
    shown = [
        Figure("Drama points", minion[POINTS], POINTS, "chips"),
        Figure("Wounds", minion[WOUNDS], WOUNDS),
        Figure("XP", minion[XP], XP),
    ]
    return [*shown, Figure("XP owed", minion[OWED], OWED)] if minion[OWED] else shown


def sheet(game: Crew, minion: Minion, viewer: Seat | None) -> Dossier:
    words = as_typed(minion, ENTRIES)
    facts = {HEADINGS.get(entry, entry.title()): words[entry] for entry in SHOWN}
    facts["Used flashbacks"] = "\n".join(map(str, game.state.flashbacks.get(minion.seat, [])))
    spent = flashbacks.spent_gadgets(game, minion.seat)
    facts["Used up, unless bought as a Trick"] = "\n".join(spent)

    edit = Tap("Edit the sheet", "edit_sheet", {"sheet": words}, ("sheet",))
    dossier = game.dossier(minion, viewer, edit, minion.archetype)
    dossier.facts = filled(facts)
    if game.status != "lobby" and minion.seat == viewer:
        dossier.title = "Your sheet"
    elif game.status != "lobby":
        dossier.figures = figures(minion) + dossier.figures
    return dossier


def lair(game: Crew, viewer: Seat | None) -> list[Dossier]:
    state, campaign = game.state, _campaign(game)
    shown = [_adversary(game, adversary, viewer) for adversary in state.adversaries]
    if viewer != GM:
        return [*shown, campaign] if campaign.facts else shown
    taps = [
        Tap("Tell the crew", "tell_seed"),
        Tap("Roll a seed", "roll_seed"),
        Tap("Pick a seed", "pick_seed", asks=("seed",)),
        Tap("Write a seed", "write_seed", asks=("seed",)),
        adversaries.ADD,
    ]
    facts = filled({"Seed": state.seed})
    plans = Dossier("Your plans", "Only you see these", facts=facts, taps=taps, mark="secret")
    hidden = [_adversary(game, adversary, viewer) for adversary in state.hidden_adversaries]
    return [*shown, campaign, plans, *hidden, game.notebook()]


def _campaign(game: Crew) -> Dossier:
    state, staff = game.state, as_typed(game.state, ("boss", "mood", "co_workers"))
    facts = {"Frame": state.frame, "The job": state.scenario}
    facts |= {DIALS[dial].label: setting for dial, setting in state.tone.items()}
    facts |= {"The boss": state.boss, "Their mood": state.mood, "Co-workers": staff["co_workers"]}
    taps = [
        Tap("Pick a frame", "pick_frame", asks=("frame",)),
        Tap("Write a frame", "write_frame", {"frame": state.frame}, ("frame",)),
        Tap("Set the tone", "set_tone", {"dials": state.tone}, ("dials",)),
        Tap("The boss and staff", "set_staff", staff, (*staff,)),
    ]
    return Dossier("The campaign", facts=filled(facts), taps=taps)


def _adversary(game: Crew, it: Rogue, viewer: Seat | None) -> Dossier:
    dossier = adversaries.dossier(game, it, f"Rank {it.rank}" if it.rank else "")
    dossier.figures = [Figure(*figure) for figure in {"Wounds": it.wounds, **it.stats}.items()]
    dossier.facts += filled({"Check": " ".join(misgivings(it)) if viewer == GM else ""})
    return dossier
