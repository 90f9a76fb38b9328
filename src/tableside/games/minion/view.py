"""Who sees what: the GM a desk, a player their sheet, and all others the stage."""

from tableside.engine import Scene, Seat, Widget
from tableside.games.minion import controller, desk, files, stage
from tableside.games.minion.state import Crew
from tableside.props.campaign import GM


def scene(game: Crew, viewer: Seat | None) -> Scene:
    if viewer == GM and game.status != "over":
        return desk.scene(game)
    if game.status != "playing":
        return Scene("Now hiring" if game.status == "lobby" else game.heading, _files(game, viewer))
    if viewer in game.characters:
        return controller.scene(game, game.characters[viewer])
    # One who has yet to make a character needs the room for that.
    return stage.scene(game) if viewer is None else Scene(game.heading, _files(game, viewer))


def _files(game: Crew, viewer: Seat | None) -> list[Widget]:
    own_first = sorted(game.characters.values(), key=lambda minion: minion.seat != viewer)
    found: list[Widget] = [files.sheet(game, minion, viewer) for minion in own_first]
    found += [files.adversary(game, viewer, it) for it in game.state.adversaries]
    found += [it for it in [files.campaign(game)] if it.facts]
    return [*found, game.notebook()] if viewer == GM else found
