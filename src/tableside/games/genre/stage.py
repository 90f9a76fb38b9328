"""What everyone sees between moments: the scene, where the story has got to, and the points."""

from tableside.engine import Badge, Scene
from tableside.games.genre import files
from tableside.games.genre.state import Pilot, Squad
from tableside.props import adversaries, scenes
from tableside.props.scenes import Backdrop


def _under_way(game: Squad) -> list[str]:
    """From the evening down to the Operation."""
    return [game.heading, *(it.heading for it in game.stretches if it.open)]


def backdrop(game: Squad) -> Backdrop:
    return scenes.on_show(game) or Backdrop(_under_way(game)[-1 if game.state.underway else 0])


def where(game: Squad) -> str:
    """Less what is in large letters already."""
    return " · ".join(it for it in _under_way(game) if it != backdrop(game).title)


def scene(game: Squad) -> Scene:
    shown, pilots = backdrop(game), game.characters.values()
    return Scene(
        shown.title,
        front=adversaries.lineup(game, "foe") if game.state.underway else [],
        kicker=where(game),
        line=shown.lines,
        badges=[_badge(game, pilot) for pilot in pilots],
        aside=[*(files.sheet(game, pilot, None) for pilot in pilots), files.how_points_work(game)],
        mood="battle" if game.state.operation.open else "",
    )


def _badge(game: Squad, pilot: Pilot) -> Badge:
    held = [it for it in files.figures(game, pilot) if it.look == "chips"]
    return Badge(pilot.seat, pilot.name, held, "absent" if pilot.seat in game.state.absent else "")
