"""A part for a campaign: scenes, which the GM prepares in secret and puts on the stage."""

from typing import Annotated, Any

from msgspec import Struct

from tableside.engine import (
    Dossier,
    Moment,
    OneOf,
    Panel,
    Refusal,
    Seat,
    Tap,
    Text,
    Tile,
    alike,
    guard,
)
from tableside.engine.secrets import require
from tableside.props.campaign import GM, gm_move, is_evening, reminders, sentence
from tableside.props.campaign.campaign import AnyCampaign
from tableside.props.campaign.moves import FROM_THE_START

__all__ = ["Backdrop", "on_show", "panels", "screen"]

MOST = 40
Title = Annotated[str, Text("Its title", 80, example="The loading dock, at dawn")]
Lines = Annotated[str, Text("A few lines (optional)", 400, paragraphs=True, erasable=True)]
in_secret = gm_move.also(when=FROM_THE_START, kind="table", public=False)
openly = gm_move.also(is_evening, kind="table")


class Backdrop(Struct):
    title: str
    lines: str = ""


def __fit__(game: Any) -> None:
    prepared = "Annotated[list[Backdrop], Secret(gm_only)] = []"
    require(game.state_type, "the part scenes", scenes=prepared, on_stage="Backdrop | None = None")


def _prepared(game: AnyCampaign) -> dict[str, Backdrop]:
    return {it.title: it for it in game.state.scenes}


def _a_scene(game: AnyCampaign, seat: Seat) -> OneOf:
    return OneOf("Which scene?", list(_prepared(game)), otherwise="You have no such scene.")


Prepared = Annotated[str, _a_scene]


def _has_room(game: AnyCampaign, seat: Seat, title: str, scene: str = "", **_: str) -> None:
    others = [it for it in _prepared(game) if it != scene]
    if any(alike(title, it) for it in others):
        raise Refusal("You have a scene with that title already.")
    if len(others) >= MOST:
        raise Refusal(f"You can prepare {MOST} scenes. Show or drop one first.")


def _a_new_one(game: AnyCampaign, seat: Seat) -> list[dict[str, str]]:
    titles = (f"Scene {n}" for n in range(MOST))
    return [{"title": it} for it in titles if it not in _prepared(game)][:1]


@in_secret("Keep it for later", check=_has_room, candidates=_a_new_one)
def prepare_scene(game: AnyCampaign, seat: Seat, title: Title, lines: Lines = "") -> None:
    game.state.scenes.append(Backdrop(title, lines))


def _any_rewritten(game: AnyCampaign, seat: Seat) -> list[dict[str, str]]:
    return [{"scene": it, "title": it, "lines": "It rains."} for it in _prepared(game)]


@in_secret("Save the scene", check=_has_room, candidates=_any_rewritten)
def edit_scene(
    game: AnyCampaign, seat: Seat, scene: Prepared, title: Title, lines: Lines = ""
) -> None:
    found = _prepared(game)[scene]
    found.title, found.lines = title, lines


@in_secret("Drop the scene", confirm="Throw this scene away?")
def drop_scene(game: AnyCampaign, seat: Seat, scene: Prepared) -> None:
    game.state.scenes.remove(_prepared(game)[scene])


@openly("Show a scene", public=False)
def show_scene(game: AnyCampaign, seat: Seat, scene: Prepared) -> None:
    game.state.scenes.remove(found := _prepared(game)[scene])
    set_scene(game, seat, found.title, found.lines)
    game.narrate(reminders.undone_by, "put_scene_back", {}, found.title)


@openly("Show it now")
def set_scene(game: AnyCampaign, seat: Seat, title: Title, lines: Lines = "") -> None:
    """It stays on the stage until the next, and goes into the journal."""
    game.state.on_stage = Backdrop(title, lines)
    game.say(
        " ".join([sentence(title), *lines.split()]),
        mark="scene",
        facts={"title": title},
        show=Moment(title, lines, seconds=min(6, 2 + len(lines) // 30), spares=(GM,)),
    )


@guard("No scene is on the stage.")
def has_a_scene(game: AnyCampaign, seat: Seat) -> bool:
    return game.state.on_stage is not None


@openly("Take the scene down", has_a_scene)
def clear_stage(game: AnyCampaign, seat: Seat) -> None:
    game.state.on_stage = None


@guard("You have a scene with that title already, or no room for another.")
def has_room_for_it(game: AnyCampaign, seat: Seat) -> bool:
    titles, title = _prepared(game), game.state.on_stage.title
    return len(titles) < MOST and not any(alike(title, it) for it in titles)


@openly("Put the scene back among those to come", has_a_scene, has_room_for_it, public=False)
def put_scene_back(game: AnyCampaign, seat: Seat) -> None:
    """Everyone has seen it, so it stays in the journal."""
    game.state.scenes.insert(0, game.state.on_stage)
    game.state.on_stage = None


def settle(game: AnyCampaign) -> None:
    if not game.state.underway:
        game.state.on_stage = None


def on_show(game: AnyCampaign) -> Backdrop | None:
    """The scene, or before play has got going, what happened last time."""
    if not game.state.on_stage and (lines := game.previously):
        return Backdrop("Previously", "\n".join(lines))
    found: Backdrop | None = game.state.on_stage
    return found


def screen(shown: Backdrop) -> Tile:
    """What the stage has, for a desk. Touching it gives the lines that there is no room for."""
    whole = Dossier(shown.title, facts=[("", shown.lines)]) if shown.lines else None
    return Tile(shown.title, line=shown.lines, more=whole, look="screen", key="screen")


def panels(game: AnyCampaign, tab: str, showing: Tile) -> list[Panel]:
    """For the GM: what is on the screen, while there is an evening, and the scenes to come."""
    asks = ("title", "lines")
    taps = [Tap("Take it down", "clear_stage"), Tap("Write on it", "set_scene", asks=asks)]
    ahead = Panel(
        tab,
        "Scenes to come",
        [_to_come(it) for it in game.state.scenes],
        [Tap("Prepare a scene", "prepare_scene", asks=asks)],
        "A title and a few lines, which only you see until you show them.",
    )
    return [Panel(tab, "On the screen", [showing], taps), ahead] if game.state.underway else [ahead]


def _to_come(it: Backdrop) -> Tile:
    which = {"scene": it.title}
    edit = Tap(
        "Edit", "edit_scene", which | {"title": it.title, "lines": it.lines}, ("title", "lines")
    )
    facts = [("", it.lines)] if it.lines else []
    more = Dossier(it.title, facts=facts, taps=[edit, Tap("Drop it", "drop_scene", which)])
    show = Tap("Show it", "show_scene", which, note=it.title, stays=True)
    return Tile(it.title, taps=[show], more=more, mark="secret")
