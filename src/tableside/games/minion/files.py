"""The paperwork: each minion's sheet, the campaign, and the GM's files."""

from typing import TYPE_CHECKING, Any

from tableside.engine import Dossier, Figure, Seat, Tap
from tableside.games.minion import stats
from tableside.games.minion.lair import ADVERSARY, DIALS, misgivings
from tableside.games.minion.sheets import ENTRIES
from tableside.games.minion.state import OWED, POINTS, WOUNDS, XP, Adversary, Minion, stat_account
from tableside.props.campaign import GM, lists

if TYPE_CHECKING:
    from tableside.games.minion.game import WitlessMinion

HEADINGS = {
    "limits": "Limits",
    "abilities": "Abilities",
    "tricks": "Tricks",
    "scars": "Scars",
    "flashback_style": "Flashbacks",
    "goal": "Goal",
    "life": "Off duty",
}


def _filled(facts: dict[str, str]) -> list[tuple[str, str]]:
    return [(name, fact) for name, fact in facts.items() if fact]


def figures(minion: Minion) -> list[Figure]:
    shown = [
        Figure("Drama points", minion[POINTS], POINTS, "chips"),
        Figure("Wounds", minion[WOUNDS], WOUNDS),
        Figure("XP", minion[XP], XP),
    ]
    return shown + [Figure("XP owed", minion[OWED], OWED)] * bool(minion[OWED])


def sheet(game: "WitlessMinion", minion: Minion, viewer: Seat | None) -> Dossier:
    own = minion.seat == viewer
    entries = {entry: getattr(minion, entry) for entry in ("name", *ENTRIES)}
    words = {e: lists.written(it) if isinstance(it, list) else it for e, it in entries.items()}
    words["stats"] = stats.written(minion.stats)
    facts = {heading: words[entry] for entry, heading in HEADINGS.items()}
    memories = game.state.flashbacks.get(minion.seat, [])
    facts["Used flashbacks"] = lists.written([str(memory) for memory in memories])
    facts["Used up, unless bought as a Trick"] = lists.written(game.spent_gadgets(minion.seat))

    numbers = [Figure(stat, value, stat_account(stat)) for stat, value in minion.stats.items()]
    who = {"who": minion.seat} if viewer == GM else {}
    edit = Tap("Edit the sheet", "edit_sheet", {"sheet": words, **who}, ("sheet",))
    return Dossier(
        "Your sheet" if own and game.status != "lobby" else minion.name,
        " · ".join(filter(None, [minion.archetype, game.byline(minion, viewer)])),
        numbers if own or game.status == "lobby" else figures(minion) + numbers,
        _filled(facts),
        taps=[edit] * (own or viewer == GM) + game.housekeeping(minion, viewer),
        character=minion.number,
        folded=not own,
        mark="absent" * (minion.seat in game.state.absent),
    )


def lair(game: "WitlessMinion", viewer: Seat | None) -> list[Dossier]:
    state = game.state
    shown = [_adversary(adversary, viewer, hidden=False) for adversary in state.adversaries]
    campaign = _campaign(game)
    if viewer != GM:
        return shown + [campaign] * bool(campaign.facts)
    hidden = [_adversary(adversary, viewer, hidden=True) for adversary in state.hidden_adversaries]
    plans = Dossier(
        "Your plans",
        "Only you see these",
        facts=_filled({"Seed": state.seed}),
        taps=[
            Tap("Tell the crew", "tell_seed"),
            Tap("Roll a seed", "roll_seed"),
            Tap("Pick a seed", "pick_seed", asks=("seed",)),
            Tap("Write a seed", "write_seed", asks=("seed",)),
            Tap("Sketch an adversary", "sketch_adversary", asks=("sketch",)),
        ],
        mark="secret",
    )
    return [*shown, campaign, plans, *hidden, game.notebook()]


def _campaign(game: "WitlessMinion") -> Dossier:
    state = game.state
    staff = {"boss": state.boss, "mood": state.mood, "co_workers": lists.written(state.co_workers)}
    facts = {"Frame": state.frame, "The job": state.scenario}
    facts |= {DIALS[dial].label: setting for dial, setting in state.tone.items()}
    facts |= {"The boss": state.boss, "Their mood": state.mood, "Co-workers": staff["co_workers"]}
    return Dossier(
        "The campaign",
        facts=_filled(facts),
        taps=[
            Tap("Pick a frame", "pick_frame", asks=("frame",)),
            Tap("Write a frame", "write_frame", {"frame": state.frame}, ("frame",)),
            Tap("Set the tone", "set_tone", {"dials": state.tone}, ("dials",)),
            Tap("The boss and staff", "set_staff", staff, (*staff,)),
        ],
    )


def _adversary(adversary: Adversary, viewer: Seat | None, *, hidden: bool) -> Dossier:
    sketch: dict[str, Any] = {entry: getattr(adversary, entry) for entry in ADVERSARY}
    sketch |= {"stats": stats.written(adversary.stats), "powers": lists.written(adversary.powers)}
    facts = {"Powers": sketch["powers"], "Resembles": adversary.resembles}
    facts["Check"] = " ".join(misgivings(adversary)) if viewer == GM else ""
    which = {"adversary": adversary.name}
    numbers = {"Wounds": adversary.wounds, **adversary.stats}
    return Dossier(
        adversary.name,
        " · ".join(
            ["Hidden"] * hidden + [f"Rank {adversary.rank}" if adversary.rank else "Adversary"]
        ),
        [Figure(name, value) for name, value in numbers.items()],
        _filled(facts),
        taps=[Tap("Show", "show_adversary", which)] * hidden
        + [
            Tap("Wounds", "edit_adversary", which | {"sketch": sketch}, ("sketch.wounds",)),
            Tap("Edit", "edit_adversary", which | {"sketch": sketch}, ("sketch",)),
            Tap("Remove", "remove_adversary", which),
        ],
        mark="secret" if hidden else "",
        key=f"adversary-{adversary.name}",
    )
