"""A part for a campaign: adversaries, whom the GM sketches in secret and shows later."""

from functools import cache
from typing import Annotated, Any, get_args

from msgspec import Struct

from tableside.engine import (
    Dossier,
    Field,
    Figure,
    Group,
    Hidden,
    Number,
    OneOf,
    Refusal,
    Seat,
    Tap,
    Text,
    alike,
    counted,
    move_with,
)
from tableside.engine.secrets import fields_of, require
from tableside.props.campaign import as_typed, fill_in, filled, sentence
from tableside.props.campaign.campaign import AnyCampaign
from tableside.props.campaign.moves import FROM_THE_START, is_gm

__all__ = ["ADD", "Adversary", "by_name", "dossier"]

MOST = 60
ADD = Tap("Sketch an adversary", "sketch_adversary", asks=("sketch",))
in_secret = move_with(is_gm, when=FROM_THE_START, kind="table", people_only=True)


class Adversary(Struct):
    """The state keeps lists of them, or of a subclass: `adversaries` and `hidden_adversaries`."""

    name: Annotated[str, Text("Name", 60)]
    wounds: Annotated[int, Number("Wounds", 0, 999)] = 0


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
    require(game.state_type, "the part adversaries", **lists)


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
Named = Annotated[str, _any_one]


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
    game: AnyCampaign, seat: Seat, adversary: Named, sketch: Annotated[Entries, _changes]
) -> None:
    """The table hears of the wounds of one who is on show."""
    found = by_name(game)[adversary]
    if "wounds" in fill_in(found, sketch) and found in game.state.adversaries:
        game.say(f"{found.name} now has {counted(found.wounds, 'wound')}.", minor=True)


@in_secret("Show")
def show_adversary(game: AnyCampaign, seat: Seat, adversary: Annotated[str, _a_hidden_one]) -> None:
    found = by_name(game)[adversary]
    game.state.hidden_adversaries.remove(found)
    game.state.adversaries.append(found)
    game.say(f"Enter {sentence(found.name)}", mark="adversary")


@in_secret("Remove", confirm="Remove this adversary from the campaign?")
def remove_adversary(game: AnyCampaign, seat: Seat, adversary: Named) -> None:
    """One who was never shown goes without a word."""
    found, state = by_name(game)[adversary], game.state
    if found in state.adversaries:
        state.adversaries.remove(found)
        game.say(f"Exit {sentence(found.name)}", mark="adversary")
    else:
        state.hidden_adversaries.remove(found)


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
        taps.insert(0, Tap("Show", "show_adversary", which))
    numbers, words = {"Wounds": adversary.wounds}, {}
    for entry in (it for it in typed if it not in _entries(Adversary)):
        value, label = getattr(adversary, entry), entry.replace("_", " ").capitalize()
        if isinstance(value, int | dict):
            numbers |= value if isinstance(value, dict) else {label: value}
        else:
            words[label] = typed[entry]
    figures, key = [Figure(*it) for it in numbers.items()], f"adversary-{adversary.name}"
    return Dossier(adversary.name, note, figures, filled(words), taps=taps, mark=mark, key=key)
