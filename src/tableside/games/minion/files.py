"""The paperwork: each minion's sheet, the campaign, and the GM's files."""

from tableside.engine import Dossier, Figure, Seat, Tap, counted
from tableside.games.minion import flashbacks
from tableside.games.minion.lair import DIALS, misgivings
from tableside.games.minion.sheets import ENTRIES
from tableside.games.minion.state import OWED, POINTS, WOUNDS, XP, Crew, Minion, Rogue
from tableside.games.minion.wishes import AnyRequest, ForChip, ForClue, ForFlashback, ForScar
from tableside.props import adversaries, requests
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


def in_brief(minion: Minion) -> list[Figure]:
    """For where the number comes first: "1 point"."""
    shown = figures(minion)
    for figure, word in zip(shown, ("point", "wound"), strict=False):
        figure.label = word if figure.value == 1 else f"{word}s"
    return shown


def sheet(game: Crew, minion: Minion, viewer: Seat | None) -> Dossier:
    words = as_typed(minion, ENTRIES)
    facts = {HEADINGS.get(entry, entry.title()): words[entry] for entry in SHOWN}
    facts["Used flashbacks"] = "\n".join(map(str, game.state.flashbacks.get(minion.seat, [])))
    spent = flashbacks.spent_gadgets(game, minion.seat)
    facts["Used up, unless bought as a Trick"] = "\n".join(spent)

    edit = Tap("Edit the sheet", "edit_sheet", {"sheet": words}, ("sheet",))
    dossier = game.dossier(minion, viewer, edit, minion.archetype)
    dossier.facts = filled(facts)
    if game.status != "lobby":
        dossier.figures = figures(minion) + dossier.figures
    return dossier


def campaign(game: Crew) -> Dossier:
    state = game.state
    facts = {"Frame": state.frame, "The job": state.scenario}
    facts |= {DIALS[dial].label: setting for dial, setting in state.tone.items()}
    facts |= {"The boss": state.boss, "The boss’s mood": state.mood}
    facts["Co-workers"] = "\n".join(state.co_workers)
    return Dossier("The campaign", facts=filled(facts))


def adversary(game: Crew, viewer: Seat | None, it: Rogue) -> Dossier:
    dossier = adversaries.dossier(game, it, f"Rank {it.rank}" if it.rank else "")
    dossier.figures = [Figure(*figure) for figure in {"Wounds": it.wounds, **it.stats}.items()]
    dossier.facts += filled({"Check": " ".join(misgivings(it)) if viewer == GM else ""})
    return dossier


def request(game: Crew, it: AnyRequest) -> Dossier:
    """As the GM has it."""
    minion, facts, closest, reply = game.characters[it.seat], {}, [], ""
    match it:
        case ForFlashback(flashback=memory):
            if memory.is_noted:
                facts = {"Method": memory.method, "End": memory.end, "Brings in": memory.gadget}
            style = minion.flashback_style or minion.archetype
            facts["Their style" if memory.is_noted else "Told aloud, in their style"] = style
            closest = flashbacks.closest(game, it.seat, memory)
        case ForChip():
            facts["Limit"] = it.limit
            reply = "" if it.throw is None else "Write the consequence"
        case ForScar():
            facts = {"Scar": it.scar, "In place of": counted(it.wounds, "wound")}
        case ForClue():
            reply = "Write the clue"
    dossier = requests.dossier(game, it, GM, facts, reply or "Add a word")
    dossier.facts += [(f"Used on evening {each.evening}", str(each)) for each in closest]
    return dossier
