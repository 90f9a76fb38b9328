"""What everyone sees between moments: the scene, the job, the boss's mood and the pot."""

from textwrap import shorten

from tableside.engine import (
    Badge,
    Coin,
    Coins,
    Dossier,
    Figure,
    Portrait,
    Scene,
    Seat,
    Tap,
    Widget,
    counted,
    listed,
)
from tableside.games.minion import dilemma, evenings, files, rolls, turns
from tableside.games.minion.state import POT, Crew, Minion
from tableside.props import adversaries, scenes
from tableside.props.scenes import Backdrop

MOODS = ("calm", "seething", "giddy")
"""Ours. Each has a drawing, and the GM can write any other."""


def backdrop(game: Crew) -> Backdrop:
    """With no scene, the job takes its place."""
    state = game.state
    if state.flips:
        deciding = (game.characters[it.seat].name for it in state.flips if not it.chosen)
        return Backdrop("Loyalty is tested", f"Waiting for {listed(deciding)}.")
    if reveal := state.coins_on_show:
        return Backdrop("Play it out", dilemma.outcome(game, reveal))
    return scenes.on_show(game) or Backdrop(game.heading, state.scenario or state.frame)


def boss(game: Crew) -> Portrait | None:
    if not (mood := game.state.mood):
        return None
    return Portrait(f"boss-{mood if mood in MOODS else 'calm'}", f"The boss: {mood}")


def piles(game: Crew) -> list[Figure]:
    return [Figure(it.title(), game.state[it], it, "chips") for it in evenings.piles(game)]


def scene(game: Crew) -> Scene:
    state, shown = game.state, backdrop(game)
    found = Scene(shown.title, line=shown.lines, portrait=boss(game), front=[])
    found.badges = [_badge(game, minion) for minion in game.characters.values()]
    found.aside = [files.sheet(game, minion, None) for minion in game.characters.values()]
    found.aside += [files.adversary(game, None, it) for it in state.adversaries]
    found.aside += [it for it in [files.campaign(game)] if it.facts]
    if state.flips:
        found.front = [coins(game, None)]
    elif reveal := state.coins_on_show:
        found.front = [dilemma.coins(game, reveal)]
    elif state.underway:
        found.front = _in_play(game)
    if found.title != game.heading:
        found.mood = "scene"
        found.kicker = " · ".join(
            filter(None, [game.heading, shorten(state.scenario, 100, placeholder="…")])
        )
    return found


def _in_play(game: Crew) -> list[Widget]:
    found: list[Widget] = [Dossier("", figures=piles(game), mark="prop", key="piles")]
    for minion in game.present:
        if (throw := minion.throw) and throw.number == game.state.throws:
            title, key = (
                f"{minion.name}: {rolls.outcome(game, throw)}",
                f"{throw.number}{throw.paid}",
            )
            note = " · ".join(filter(None, [throw.of, verdict(throw.failed)]))
            found.append(Dossier(title, note, rolls=throw.dice, mark="prop", key=key))
    return found + adversaries.lineup(game, "hero")


def verdict(failed: bool | None) -> str:
    return {None: "", True: "failed", False: "worked"}[failed]


def _badge(game: Crew, minion: Minion) -> Badge:
    state, seat, doing, mark = game.state, minion.seat, minion.archetype, ""
    if seat in state.absent:
        doing = "absent"
    elif seat in state.calls:
        doing, mark = f"to roll {state.calls[seat]}", "awaited"
    if seat in state.to_go[:1]:
        doing, mark = doing if mark else f"is up · {turns.heading(game)[:-1]}", "active"
    points, wounds, xp, *_ = files.in_brief(minion)
    return Badge(
        seat, minion.name, [points, wounds] if state.underway else [xp, wounds], doing, mark
    )


def coins(game: Crew, viewer: Seat | None) -> Coins:
    """Of the open check."""
    note = "All loyal: you share it. One traitor takes it all. Two or more, and it is lost."
    each = []
    for flip in game.state.flips:
        name = game.characters[flip.seat].name
        # Even one's own coin is covered, since a neighbour could tell its colour at a glance.
        each.append(
            Coin(name, "covered", "chosen") if flip.chosen else Coin(name, "spinning", "deciding")
        )
        if flip.chosen and flip.seat == viewer:
            note = f"You chose {flip.side}. You can change it until the last coin is down."
    taps = [Tap(label, "flip", {"side": side}) for side, label in dilemma.SIDES.items()]
    return Coins(f"{counted(game.state[POT], 'chip')} in the pot", each, note, taps)
