"""The GM's desk: the squad, the story so far, and how evenly points have gone round."""

from functools import partial

from tableside.engine import Dial, Dossier, Figure, Panel, Scene, Tap, Tile, counted
from tableside.games.genre import figure, files, points, saga, stage
from tableside.games.genre.state import TEMPORARY, Pilot, Squad
from tableside.props import adversaries, desk, scenes
from tableside.props.campaign import GM, Stretch

SQUAD, SCENE, NOTES = "Squad", "Scene", "Notes"
AWARD, GRANT = ("reason", "points", "note"), ("points", "note")
OTHER_DEEDS = (("helping", "+ helping"), ("pizza", "+ pizza"))


def scene(game: Squad) -> Scene:
    squad = desk.company(game, SQUAD, "The squad", partial(_pilot, game))
    everyone = {"who": "all"}
    squad.taps = [
        Tap("Temporary for all", "grant", everyone, GRANT),
        Tap("Award everyone", "award", everyone, AWARD),
    ]
    panels = [squad, *scenes.panels(game, SCENE, scenes.screen(stage.backdrop(game)))]
    if game.state.underway:
        panels.append(Panel(SCENE, "The story", [_operation(game), *_chapters(game)]))
    panels.append(adversaries.panel(game, SCENE, GM, partial(adversaries.dossier, game)))

    end = Tap("End the evening", "end_evening", confirm="End the evening?")
    table = Panel(NOTES, "Your table", [*_question(game), desk.notepad(game)], [end])
    table.tiles.append(files.how_points_work(game))
    if len(game.characters) > 1 and game.status != "lobby":
        table.tiles.append(_evenness(list(game.characters.values())))
    return desk.for_the_gm(game, [*panels, table], "In the hangar")


def _pilot(game: Squad, pilot: Pilot) -> Tile:
    who, sheet = {"who": pilot.seat}, files.sheet(game, pilot, GM)
    sheet.taps[:0] = [
        Tap("Award, and say why", "award", who, AWARD),
        Tap("Grant temporary points", "grant", who, GRANT),
    ]
    award = Tap("+ point", "award", who, note=f"For {pilot.name}’s roleplaying", mark="primary")
    if points.how_many(game, GM):
        award.args, award.counts = who | {"points": 1}, "points"
    grant = Tap("+", "grant", who | {"points": 1}, note=f"Grant {pilot.name} one", counts="points")
    dials = [Dial(sheet.figures[0], [award]), Dial(Figure("Temporary", pilot[TEMPORARY]), [grant])]
    tile = Tile(pilot.name, game.players[pilot.seat], files.themes(pilot), more=sheet)
    if game.status != "lobby":
        tile.dials = dials if game.state.underway else dials[:1]
        tile.news = " · ".join(pilot.powers)
    tile.taps = [
        Tap(label, "award", who | {"reason": it}, note=pilot.name) for it, label in OTHER_DEEDS
    ]
    return tile


def _operation(game: Squad) -> Tile:
    it = game.state.operation
    asks = ("xp", "points") if saga.its_xp(game, GM) else ()
    taps = [
        Tap("Won", "end_operation", {"result": "won"}, asks, mark="primary"),
        Tap("Lost", "end_operation", {"result": "lost"}, asks),
        Tap("Start an Operation", "start_operation", asks=("title",)),
    ]
    return _stretch(it, "a battle", taps)


def _chapters(game: Squad) -> list[Tile]:
    state, title = game.state, ("title",)
    episode = [
        Tap("End the Episode", "end_episode"),
        Tap("Start an Episode", "start_episode", asks=title),
    ]
    brings = saga.an_arc_brings(game, GM)
    end = Tap("End the Arc", "end_arc", confirm=f"End the Arc? {brings}".strip())
    if saga.last_awards(game, GM):
        end = Tap(end.label, end.move, asks=("awards",), note=brings)
    arc = [end, Tap("Start an Arc", "start_arc", asks=title)]
    arc_tile = _stretch(state.arc, "", arc)
    arc_tile.line = f"When it ends: {brings}" if brings else ""
    return [_stretch(state.episode, "optional", episode), arc_tile]


def _stretch(it: Stretch, what: str, taps: list[Tap]) -> Tile:
    if it.open or it.undecided:
        return Tile(f"{it.kind} {it.count}", it.title, taps=taps, key=it.kind)
    return Tile(it.kind, what, taps=taps)


def _question(game: Squad) -> list[Tile]:
    if game.status == "lobby" or not figure.is_wanted(game, GM):
        return []
    line = "Points held raise Defenses and Initiative. In your book, how many give +1?"
    taps = [
        Tap("Enter it", "enter_figure", asks=("points",), mark="primary"),
        Tap("Leave it out", "skip_figure", note="It stays among the house rules."),
    ]
    return [Tile("The book’s figure", line=line, taps=taps, look="card", mark="urgent question")]


def _evenness(pilots: list[Pilot]) -> Dossier:
    """The GM sees at a glance how evenly points have gone round (G3)."""
    most, least = max(it.awarded for it in pilots), min(it.awarded for it in pilots)
    bars = [
        Figure(it.name, it.awarded, "", "bar", most, "fewest" if it.awarded == least < most else "")
        for it in pilots
    ]
    gap = f"{counted(most - least, 'point')} apart" if most > least else "All even"
    return Dossier("Awarded so far", gap, bars)
