"""A part for a campaign: adversaries, whom the GM sketches in secret and shows later."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args

from msgspec import Struct

from tableside.engine import (
    Dial,
    Dossier,
    Field,
    Figure,
    Group,
    Hidden,
    Lineup,
    Moment,
    Named,
    Number,
    OneOf,
    Panel,
    Refusal,
    Seat,
    Tap,
    Text,
    Tile,
    Widget,
    alike,
    counted,
    move_with,
)
from tableside.engine.secrets import fields_of, require
from tableside.props.campaign import GM, as_typed, fill_in, filled, sentence
from tableside.props.campaign.campaign import AnyCampaign
from tableside.props.campaign.moves import FROM_THE_START, is_gm

__all__ = ["ADD", "Adversary", "by_name", "dossier", "in_sight", "lineup", "panel"]

MOST, MOST_WOUNDS, MOST_ON_STAGE = 60, 999, 3
ADD = Tap("Sketch an adversary", "sketch_adversary", asks=("sketch",))
in_secret = move_with(is_gm, when=FROM_THE_START, kind="table", people_only=True)


class Adversary(Struct):
    """The state keeps lists of them, or of a subclass: `adversaries` and `hidden_adversaries`."""

    name: Annotated[str, Text("Name", 60)]
    wounds: Annotated[int, Number("Wounds taken so far", 0, MOST_WOUNDS)] = 0


@cache
def _entries(kind: type) -> dict[str, Field]:
    """What the GM is asked: each attribute that is annotated with a field."""
    marks = ((name, getattr(hint, "__metadata__", ())) for name, hint in fields_of(kind).items())
    return {name: it for name, each in marks for it in each if isinstance(it, Field)}


def _kind(game: Any) -> type[Adversary]:
    kind: type[Adversary] = get_args(fields_of(game.state_type)["adversaries"])[0]
    return kind


def __fit__(game: Any) -> None:
    hidden = "Annotated[list[Adversary], Secret(gm_only)] = []"
    lists = {"adversaries": "list[Adversary] = []", "hidden_adversaries": hidden}
    require(game.state_type, "the part adversaries", **lists, named_adversaries="list[str] = []")


def by_name(game: AnyCampaign) -> dict[str, Any]:
    return {it.name: it for it in game.state.adversaries + game.state.hidden_adversaries}


def _any_one(game: AnyCampaign, seat: Seat) -> OneOf:
    return OneOf("Which adversary?", list(by_name(game)), otherwise="There is no such adversary.")


def _a_hidden_one(game: AnyCampaign, seat: Seat) -> OneOf:
    names = [adversary.name for adversary in game.state.hidden_adversaries]
    return OneOf("Which adversary?", names, otherwise="That adversary is not hidden.")


def _a_sketch(game: AnyCampaign, seat: Seat) -> Group:
    return Group("Hidden until you show them", _entries(_kind(game)), ["name"])


def _changes(game: AnyCampaign, seat: Seat) -> Group:
    return Group("The adversary", _entries(_kind(game)))


Entries = dict[str, Any]
Which = Annotated[str, _any_one]


def _has_room(game: AnyCampaign, seat: Seat, sketch: Entries, adversary: str | None = None) -> None:
    others = [name for name in by_name(game) if name != adversary]
    if any(alike(sketch.get("name", ""), name) for name in others):
        raise Refusal("There is already an adversary of that name.")
    if len(others) >= MOST:
        raise Refusal(f"A campaign keeps {MOST} adversaries. Remove one first.")


def _a_new_one(game: AnyCampaign, seat: Seat) -> list[Entries]:
    names, taken = (f"Captain {n}" for n in range(MOST)), by_name(game)
    return [{"sketch": {"name": name}} for name in names if name not in taken][:1]


@in_secret("Add an adversary", check=_has_room, candidates=_a_new_one)
def sketch_adversary(game: AnyCampaign, seat: Seat, sketch: Annotated[Entries, _a_sketch]) -> None:
    game.state.hidden_adversaries.append(adversary := _kind(game)(""))
    fill_in(adversary, sketch)


def _any_wounded(game: AnyCampaign, seat: Seat) -> list[Entries]:
    return [{"adversary": name, "sketch": {"wounds": 2}} for name in by_name(game)]


@in_secret("Save the adversary", check=_has_room, candidates=_any_wounded)
def edit_adversary(
    game: AnyCampaign, seat: Seat, adversary: Which, sketch: Annotated[Entries, _changes]
) -> None:
    """The table hears of the wounds of one who is on show."""
    found, state = by_name(game)[adversary], game.state
    if "wounds" in fill_in(found, sketch) and found in state.adversaries:
        game.say(f"{found.name} now has {counted(found.wounds, 'wound')}.", minor=True)
    state.named_adversaries = [
        found.name if it == adversary else it for it in state.named_adversaries
    ]


@in_secret("Change their wounds")
def wound_adversary(
    game: AnyCampaign,
    seat: Seat,
    adversary: Which,
    wounds: Annotated[int, Number("By how many?", -99, 99)],
) -> None:
    now = min(max(0, by_name(game)[adversary].wounds + wounds), MOST_WOUNDS)
    edit_adversary(game, seat, adversary, {"wounds": now})


def _an_unknown_one(game: AnyCampaign, seat: Seat) -> OneOf:
    names = [it for it in _a_hidden_one(game, seat).choices if it not in in_sight(game)]
    return OneOf("Which adversary?", names, otherwise="The players know that name already.")


@in_secret("Show the name")
def name_adversary(
    game: AnyCampaign, seat: Seat, adversary: Annotated[str, _an_unknown_one]
) -> None:
    """All else about them stays hidden."""
    game.state.named_adversaries.append(adversary)
    _enter(game, adversary)


def _enter(game: AnyCampaign, name: str) -> None:
    shown = Moment(name, "has arrived", seconds=2, sound="slam", spares=(GM,))
    game.say(f"Enter {sentence(name)}", mark="adversary", show=shown)


@in_secret("Show")
def show_adversary(game: AnyCampaign, seat: Seat, adversary: Annotated[str, _a_hidden_one]) -> None:
    found, state = by_name(game)[adversary], game.state
    state.hidden_adversaries.remove(found)
    state.adversaries.append(found)
    if adversary in state.named_adversaries:
        state.named_adversaries.remove(adversary)
        game.say(f"The GM shows all about {sentence(adversary)}", minor=True)
    else:
        _enter(game, adversary)


@in_secret("Remove", confirm="Remove this adversary from the campaign?")
def remove_adversary(game: AnyCampaign, seat: Seat, adversary: Which) -> None:
    """One who was never shown goes without a word."""
    found, state = by_name(game)[adversary], game.state
    if adversary in in_sight(game):
        game.say(f"Exit {sentence(found.name)}", mark="adversary")
    (state.adversaries if found in state.adversaries else state.hidden_adversaries).remove(found)
    state.named_adversaries = [it for it in state.named_adversaries if it != adversary]


def in_sight(game: AnyCampaign) -> list[str]:
    """The names that the players know."""
    return [*(it.name for it in game.state.adversaries), *game.state.named_adversaries]


def dossier(game: AnyCampaign, adversary: Adversary, note: str = "") -> Dossier:
    """With its numbers as figures, its words as facts, and the GM's taps."""
    which = {"adversary": adversary.name}
    entries = _entries(type(adversary))
    seen = [it for it in entries if not isinstance(getattr(adversary, it), Hidden)]
    typed = as_typed(adversary, seen)
    as_it_is = {**which, "sketch": typed}
    taps = [
        Tap("Wounds", "edit_adversary", as_it_is, ("sketch.wounds",)),
        Tap("Edit", "edit_adversary", as_it_is, ("sketch",)),
        Tap("Remove", "remove_adversary", which),
    ]
    note, mark = note or "Adversary", ""
    if adversary not in game.state.adversaries:
        note, mark = f"Hidden · {note}", "secret"
        taps.insert(0, Tap("Show everything", "show_adversary", which))
    numbers, words = {"Wounds": adversary.wounds}, {}
    for entry in (it for it in typed if it not in _entries(Adversary)):
        value, label = getattr(adversary, entry), entry.replace("_", " ").capitalize()
        if isinstance(value, int | dict):
            numbers |= value if isinstance(value, dict) else {label: value}
        else:
            words[label] = typed[entry]
    figures, key = [Figure(*it) for it in numbers.items()], f"adversary-{adversary.name}"
    return Dossier(adversary.name, note, figures, filled(words), taps=taps, mark=mark, key=key)


def lineup(game: AnyCampaign, drawing: str = "") -> list[Widget]:
    """For the stage: the last few whose names are known, if any are."""
    names = [Named(name, drawing=drawing) for name in in_sight(game)[-MOST_ON_STAGE:]]
    return [Lineup("Opposition", names)] if names else []


def panel(
    game: AnyCampaign, tab: str, viewer: Seat | None, dossier_of: Callable[[Any], Dossier]
) -> Panel:
    """Those that the viewer knows of. Touching one gives their dossier."""
    state = game.state
    found = Panel(tab, "Opposition", [_tile(game, it, dossier_of(it)) for it in state.adversaries])
    if viewer == GM:
        hidden = sorted(state.hidden_adversaries, key=lambda it: it.name not in in_sight(game))
        found.tiles += [_tile(game, it, dossier_of(it)) for it in hidden]
        found.taps, found.note = [ADD], "They are hidden until you show them."
    else:
        found.tiles += [Tile(name) for name in state.named_adversaries]
    return found


def _tile(game: AnyCampaign, it: Adversary, whole: Dossier) -> Tile:
    which, (wounds, *others) = {"adversary": it.name}, whole.figures
    change = [
        Tap(
            sign,
            "wound_adversary",
            which | {"wounds": by},
            note=f"{does} {it.name}",
            counts="wounds",
        )
        for sign, by, does in (("−", -1, "Heal"), ("+", 1, "Wound"))
    ]
    note = whole.note
    if it.name in game.state.named_adversaries:
        note = note.replace("Hidden", "Shown by name", 1)
    line = " · ".join(f"{figure.label} {figure.value}" for figure in others)
    taps = [Tap("Show the name", "name_adversary", which)]
    dials = [Dial(wounds, change)]
    tile = Tile(it.name, line=note, dials=dials, news=line, taps=taps, more=whole, look="card")
    tile.mark, tile.key = whole.mark, whole.key
    return tile
