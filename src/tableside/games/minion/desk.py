"""The GM's desk: the crew, what is in play, and what the players ask."""

from functools import partial

from tableside.engine import Dial, Dossier, Figure, Panel, Scene, Tap, Tile
from tableside.games.minion import advice, evenings, files, rolls, stage, turns
from tableside.games.minion.state import POT, STACK, Crew, Minion, in_brackets
from tableside.props import adversaries, desk, requests, scenes, stats
from tableside.props.campaign import GM, as_typed, filled

CREW, SCENE, ASKING, PLANS = "Crew", "Scene", "Asking", "Plans"
CALL = ("against", "purpose", "kind", "stat")


def scene(game: Crew) -> Scene:
    crew = desk.company(game, CREW, "The crew", partial(_minion, game))
    crew.taps = [Tap("Everyone rolls", "call_roll", {"who": "all"}, CALL)]
    panels = [crew, *_scenes(game), _in_play(game), _opposition(game)]
    if game.state.underway:
        panels.append(requests.panel(game, ASKING, partial(files.request, game)))
    return desk.for_the_gm(game, [*panels, _plans(game)], "Now hiring")


def _scenes(game: Crew) -> list[Panel]:
    *on_screen, to_come = scenes.panels(game, SCENE, scenes.screen(stage.backdrop(game)))
    if game.state.flips or game.state.coins_on_show:
        on_screen[0].taps = [
            Tap("Leave someone out", "leave_out", asks=("who",), stays=bool(game.state.flips)),
            Tap("Call it off", "call_off"),
            Tap("Put the coins away", "clear_coins"),
        ]
    to_come.tiles += _advice(game, "scenes")
    return [*on_screen, to_come]


def _in_play(game: Crew) -> Panel:
    follows = evenings.what_follows(game, GM)
    end = Tap("End the evening", "end_evening", {}, ("xp",), follows, stays=game.state.underway)
    tiles = [*_turns(game), _boss(game), *_pot(game), *_advice(game, "boss")]
    return Panel(SCENE, "In play", [*tiles], [end])


def _minion(game: Crew, minion: Minion) -> Tile:
    name, who, (points, wounds, xp, *_) = minion.name, {"who": minion.seat}, files.in_brief(minion)
    one = who | {"wounds": 1}
    heal = Tap("−", "mend", one, note=f"Heal {name}", stays=True, counts="wounds")
    hurt = Tap("+", "wound", one, note=f"Wound {name}", stays=True, counts="wounds")
    cheer = Tap("+ point", "cheer", who, note=f"A cheer for {name}", stays=True, mark="primary")
    bonus = Tap("+ XP", "bonus_xp", who | {"xp": 1}, note=f"A bonus for {name}", counts="xp")

    sheet = files.sheet(game, minion, GM)
    sheet.taps[:0] = [
        Tap("Give a point, and say why", "cheer", who, ("moment",)),
        Tap("Deal wounds", "wound", who, ("how", "wounds")),
        Tap("Heal wounds", "mend", who, ("wounds",)),
        Tap("Give bonus XP", "bonus_xp", who, ("xp", "reason")),
        Tap("They are up", "put_up", who),
    ]
    limits = f"Limits: {'; '.join(minion.limits)}" if minion.limits else "No Limits yet"
    sheet.rolls = minion.throw.dice if minion.throw else []
    tile = Tile(name, minion.archetype, limits, more=sheet)
    if game.state.underway:
        tile.dials = [Dial(points, [cheer]), Dial(wounds, [heal, hurt])]
        if game.rules.scars:
            # A scar soaks up one hit, so its size matters.
            tile.dials[1].taps.append(Tap("Hit", "wound", who, ("wounds",), f"On {name}.", True))
        tile.mark = "active" if minion.seat in game.state.to_go[:1] else ""
        _add_their_roll(game, minion, tile)
    elif game.status == "playing":
        tile.dials = [Dial(xp, [bonus])]
    return tile


def _add_their_roll(game: Crew, minion: Minion, tile: Tile) -> None:
    """It has a place of its own on their tile, so that it pushes nothing aside."""
    who, throw = {"who": minion.seat}, minion.throw
    tile.news = written = stats.written(minion.stats)
    if call := game.state.calls.get(minion.seat):
        tile.news, tile.taps = f"To roll {call}", [Tap("Call it off", "drop_call", who)]
    elif throw:
        tile.news = f"{throw.named}: {rolls.outcome(game, throw)}{in_brackets(throw.purpose)}"
        move = "judge" if throw.failed is None else "rejudge"
        for label, verdict in (("It works", "succeeded"), ("It fails", "failed")):
            mark = "chosen" if throw.failed is (verdict == "failed") else ""
            args = {"roll": throw.number, "verdict": verdict}
            tile.taps.append(Tap(label, move, args, note=minion.name, stays=True, mark=mark))
        if throw.failed is None:
            tile.mark += " urgent"
    tile.taps.append(Tap("Call a roll", "call_roll", who, CALL, f"For {minion.name}. {written}"))


def _pot(game: Crew) -> list[Tile]:
    if not (game.rules.dilemma and game.state.underway):
        return []
    taps = [
        Tap("Raise the stakes", "raise_stakes"),
        Tap("Dilemma!", "call_check", note="Each secretly stays loyal, or not", stays=True),
    ]
    return [Tile("The pot", dials=[Dial(Figure("", game.state[POT], POT, "chips"))], taps=taps)]


def _turns(game: Crew) -> list[Tile]:
    if not game.state.this_turn:
        start = Tap("Start turns", "next_turn")
        return [Tile("Turns", "as in a fight", taps=[start])] if game.state.underway else []
    move = "pass_on" if game.state.to_go else "next_turn"
    taps = [Tap("Stop turns", "end_turns"), Tap("Next", move, mark="primary")]
    return [Tile(turns.heading(game)[:-1], turns.who_is_up(game), taps=taps, key="Turns")]


def _boss(game: Crew) -> Tile:
    state, staff = game.state, as_typed(game.state, ("boss", "mood", "co_workers"))
    facts = {
        "The boss": state.boss,
        "The boss’s mood": state.mood,
        "Co-workers": staff["co_workers"],
    }
    edit = Tap("The boss and staff", "set_staff", staff, (*staff,))
    moods = [
        Tap(it, "set_staff", {"mood": it}, mark="chosen" if it == state.mood else "")
        for it in stage.MOODS
    ]
    note = "" if state.mood in stage.MOODS else state.mood
    return Tile("The boss", note, taps=moods, more=Dossier("", facts=filled(facts), taps=[edit]))


def _opposition(game: Crew) -> Panel:
    panel = adversaries.panel(game, SCENE, GM, partial(files.adversary, game, GM))
    for tile in (it for it in panel.tiles if isinstance(it, Tile)):
        which, about = {"adversary": tile.title}, f"For {tile.title}. {tile.news}"
        tile.taps.append(Tap("Roll", "roll_adversary", which, ("to", "kind", "dice"), about))
        tile.line = "\n".join(filter(None, [tile.line, tile.news]))
        tile.news = game.state.adversary_rolls.get(tile.title, "")
    panel.taps.insert(0, Tap("Roll", "roll_adversary", asks=("name", "to", "kind", "dice")))
    panel.tiles += _advice(game, "opposition")
    return panel


def _plans(game: Crew) -> Panel:
    tab = ASKING if game.state.underway else PLANS
    tiles = [_job(game), *_advice(game, "job"), _campaign(game), *_advice(game, "campaign")]
    return Panel(tab, "Your plans", [*tiles, *_stack(game), desk.notepad(game)])


def _job(game: Crew) -> Tile:
    state = game.state
    pick = Tap("Pick a seed", "pick_seed", asks=("seed",))
    others = [pick, Tap("Roll a seed", "roll_seed"), Tap("Write one", "write_seed", asks=("seed",))]
    facts = filled({"Told to the crew": state.scenario, "Your secret": state.seed})
    more = Dossier("", facts=facts, taps=others)
    if state.seed:
        tell = Tap("Tell the crew", "tell_seed")
        return Tile("The job", "secret", state.seed, taps=[tell], more=more, mark="secret")
    return Tile("The job", line=state.scenario, taps=[pick], more=more)


def _campaign(game: Crew) -> Tile:
    state, more = game.state, files.campaign(game)
    tone = Tap("Set the tone", "set_tone", {"dials": state.tone}, ("dials",))
    frame = Tap("Pick a frame", "pick_frame", asks=("frame",))
    more.taps = [
        frame,
        Tap("Write a frame", "write_frame", {"frame": state.frame}, ("frame",)),
        tone,
    ]
    unset = [it for it, is_set in ((frame, state.frame), (tone, state.tone)) if not is_set]
    return Tile("The campaign", ", ".join(state.tone.values()), taps=unset[:1], more=more)


def _stack(game: Crew) -> list[Tile]:
    if game.status == "lobby":
        return []
    underway = game.state.underway
    chips = game.state[STACK] if underway else evenings.opening_stack(game)
    return [
        Tile(
            "The stack",
            "for Limits" if underway else "next time",
            dials=[Dial(Figure("", chips, STACK, "chips"))],
            taps=[Tap("Change", "set_chips", asks=("pile", "chips"))],
        )
    ]


def _advice(game: Crew, where: advice.Where) -> list[Tile]:
    name = next(iter(advice.offered(game)), None)
    if name is None or (it := advice.ADVICE[name]).where != where:
        return []
    dismiss = Tap("Dismiss", "dismiss_advice", {"advice": name})
    return [Tile(it.whose, line=it.words, taps=[dismiss], mark="advice", key=name)]
