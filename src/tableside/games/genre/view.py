"""Who sees what: the GM a desk, a player their sheet, and all others the stage."""

from tableside.engine import Scene, Seat, Widget
from tableside.games.genre import controller, desk, files, stage
from tableside.games.genre.state import Squad
from tableside.props.campaign import GM


def scene(game: Squad, viewer: Seat | None) -> Scene:
    if viewer == GM and game.status != "over":
        return desk.scene(game)
    if game.status == "playing" and viewer in game.characters:
        return controller.scene(game, game.characters[viewer])
    if game.status == "playing" and viewer is None:
        return stage.scene(game)
    own_first = sorted(game.characters.values(), key=lambda pilot: pilot.seat != viewer)
    board: list[Widget] = [files.sheet(game, pilot, viewer) for pilot in own_first]
    board.append(files.how_points_work(game))
    if viewer == GM:
        board.append(game.notebook())
    return Scene("In the hangar" if game.status == "lobby" else game.heading, board)
