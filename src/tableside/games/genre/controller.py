"""A player's sheet, which plays: touching a Power spends on it, and announces it."""

from functools import partial

from tableside.engine import Dial, Dossier, Panel, Scene, Tap, Tile
from tableside.games.genre import files, points, stage
from tableside.games.genre.state import Pilot, Squad
from tableside.props import adversaries, scenes

YOU, OTHERS = "You", "The others"


def scene(game: Squad, pilot: Pilot) -> Scene:
    sheet, screen = files.sheet(game, pilot, pilot.seat), scenes.screen(stage.backdrop(game))
    screen.line = screen.line or stage.where(game)
    held = [Dial(it) for it in sheet.figures if it.look == "chips"]
    purse = Tile(pilot.name, dials=held, more=sheet, look="card", seat=pilot.seat, mark="own")
    purse.news = f"Temporary: {held[1].figure.note}" if held[1:] else files.themes(pilot)
    rest = Dossier("", figures=sheet.figures[len(held) :], character=pilot.number, key="rest")
    own = [Panel(YOU, "", [screen, purse]), _powers(game, pilot), Panel(YOU, "So far", [rest])]
    return Scene(game.heading, desk=[*own, *_others(game, pilot)])


def _powers(game: Squad, pilot: Pilot) -> Panel:
    note = "On anything else" if pilot.powers else "To add Powers, tap your name."
    spend = Tap("Spend points", "spend", {}, ("on", "first", "points"), note, stays=True)
    other = Tap("Another cost", "use_power", asks=("power", "first", "cost"))
    keys = [*(_power(pilot, power) for power in pilot.powers), spend]
    panel = Panel(YOU, "Powers", [Tile("", taps=keys, look="keys", mark="uses")], [other])
    if pilot.unnamed > 0:
        taps = [
            Tap("Name it", "name_power", asks=("power",), mark="primary"),
            Tap("It is on my sheet", "name_power"),
        ]
        title = "What is your new Power called?"
        panel.tiles.append(Tile(title, taps=taps, look="card", mark="urgent question"))
    return panel


def _power(pilot: Pilot, power: str) -> Tap:
    """It spends what it last cost. The first time, it asks."""
    which, cost = {"power": power}, pilot.costs.get(power)
    if cost and cost <= pilot.points:
        return Tap(
            power, "use_power", which | {"cost": cost}, note=points.in_words(cost), stays=True
        )
    note = f"It cost {cost} last time." if cost else "Say what it costs, once."
    return Tap(power, "use_power", which, ("cost",), note, stays=True)


def _others(game: Squad, pilot: Pilot) -> list[Panel]:
    squad = Panel(OTHERS, "The squad", note="You fly alone, so far.")
    for it in (it for it in game.characters.values() if it is not pilot):
        sheet = files.sheet(game, it, pilot.seat)
        dials = [Dial(sheet.figures[0])]
        squad.tiles.append(
            Tile(it.name, "", sheet.note, dials, more=sheet, seat=it.seat, key=str(it.seat))
        )
    foes = adversaries.panel(game, OTHERS, pilot.seat, partial(adversaries.dossier, game))
    about = Panel(OTHERS, "", [files.how_points_work(game)])
    return [squad, foes, about] if foes.tiles else [squad, about]
