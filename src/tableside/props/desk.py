"""What any campaign's desk has, whatever its game."""

from collections.abc import Callable
from typing import Any

from tableside.engine import Panel, Scene, Tap, Tile, notes
from tableside.props.campaign.campaign import AnyCampaign
from tableside.props.campaign.reminders import UNDO

__all__ = ["company", "for_the_gm", "notepad"]


def company(game: AnyCampaign, tab: str, title: str, tile_of: Callable[[Any], Tile]) -> Panel:
    """A tile for each player. One who has no character yet has a place kept for it."""
    found = Panel(tab, title, note="Nobody has joined yet.")
    for seat in game.playing:
        is_absent, who = seat in game.state.absent, {"who": seat}
        if character := game.characters.get(seat):
            tile = tile_of(character)
        else:
            tile = Tile(game.players[seat], line="has no character yet")
            tile.taps = [] if is_absent else [Tap("Mark absent", "mark_absent", who)]
        if is_absent:
            tile.news, tile.mark = "Absent", "absent"
            tile.taps = [Tap("Mark present", "mark_present", who)]
        elif character and not game.state.underway:
            tile.taps = [*tile.taps, Tap("Mark absent", "mark_absent", who)]
        tile.seat, tile.key, tile.look = seat, f"seat-{seat}", "card"
        found.tiles.append(tile)
    return found


def notepad(game: AnyCampaign) -> Tile:
    write = Tap("Write", "write_notes", asks=("notes",), note="Only you see these.")
    whole = game.notebook() if game.state.notes else None
    return Tile("Your notes", line=game.state.notes, taps=[write], more=whole, mark="secret")


def for_the_gm(game: AnyCampaign, panels: list[Panel], lobby: str = "") -> Scene:
    """Between evenings, the big button starts the next. `lobby` is the title before it all."""
    state, scene = game.state, Scene(game.heading, desk=panels)
    if game.status == "lobby" and lobby:
        scene.title = lobby
    if game.status == "playing" and not state.underway:
        scene.taps = [Tap(f"Start evening {state.evening + 1}", "start_evening", stays=True)]
    if undo := notes(game).get(UNDO):
        move, args, what = undo
        scene.undo = Tap("Take back", move, args, note=what)
    return scene
