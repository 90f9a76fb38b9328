"""A player's sheet, which plays: a stat rolls, a Limit is invoked, and a point buys six things."""

from functools import partial
from typing import Any

from msgspec import structs

from tableside.engine import Dial, Panel, Scene, Tap, Tile, counted
from tableside.games.minion import files, flashbacks, rolls, stage, turns, winning
from tableside.games.minion.state import POT, STACK, Crew, Minion
from tableside.games.minion.wishes import AnyRequest, ForChip, ForClue, ForFlashback, ForScar
from tableside.props import adversaries, scenes
from tableside.props.campaign import is_in_play

YOU, OTHERS = "You", "The others"
NOTE = ("method", "end", "gadget")


def scene(game: Crew, minion: Minion) -> Scene:
    state, seat = game.state, minion.seat
    if any(it.seat == seat for it in state.flips):
        coins = Panel(YOU, "", [_purse(game, minion), stage.coins(game, seat)])
        return Scene(game.heading, desk=[coins], portrait=stage.boss(game))
    if is_in_play(game, seat):
        top = [scenes.screen(stage.backdrop(game)), _purse(game, minion), _dice(game, minion)]
        own = [Panel(YOU, "", [*top]), _stats(game, minion), _limits(game, minion)]
        own.append(_uses(game, minion))
    else:
        own = _downtime(game, minion)
    return Scene(game.heading, desk=[*own, *_others(game, minion)], portrait=stage.boss(game))


def _purse(game: Crew, minion: Minion) -> Tile:
    state, seat = game.state, minion.seat
    dials = [Dial(it) for it in files.in_brief(minion)]
    tile = Tile(minion.name, "", minion.archetype, dials, more=files.sheet(game, minion, seat))
    scar = Tap("Take a scar", "scar", asks=("scar", "lasts", "wounds"))
    tile.taps = [
        _or_withdraw(scar, state.asked(seat, ForScar)),
        Tap("I’m done", "done", mark="primary"),
    ]
    tile.seat, tile.look, tile.mark, tile.key = seat, "card", "own", "purse"
    if seat in state.to_go[:1]:
        tile.news, tile.mark = f"{turns.heading(game)} You are up.", "own active urgent"
    elif state.this_turn:
        tile.news = f"{turns.heading(game)} {turns.who_is_up(game)}"
    else:
        pot = f" · {state[POT]} in the pot" if game.rules.dilemma else ""
        tile.news = f"{counted(state[STACK], 'chip')} on the stack{pot}"
    return tile


def _or_withdraw(tap: Tap, waiting: list[Any]) -> Tap:
    """While the GM has yet to answer, the same button takes the request back."""
    if not waiting:
        return tap
    request: AnyRequest = waiting[0]
    note = "With the GM. Tap to withdraw."
    return Tap(tap.label, "never_mind", {"request": request.number}, note=note, mark="waiting")


# Rolls


def _adds_dice(game: Crew, minion: Minion) -> bool:
    return minion.wants_more_dice and rolls.two_more_dice(game, minion.seat)


def _extra(game: Crew, minion: Minion) -> dict[str, Any]:
    return {"extra": "yes"} if _adds_dice(game, minion) else {}


def _pool(game: Crew, minion: Minion, dice: int) -> str:
    return f"{dice}{' + 2 ' * _adds_dice(game, minion)}d{game.rules.die}"


def _dice(game: Crew, minion: Minion) -> Tile:
    """The roll that the GM has called for, or else the latest."""
    tile = Tile("No roll yet", news="Tap a stat to roll it.", look="card", mark="dice", key="dice")
    if call := game.state.calls.get(minion.seat):
        extra, last = _extra(game, minion), minion.pools.get(call.stat)
        brief = structs.replace(call, purpose="")
        tile.title, tile.note = f"Roll {brief}", call.purpose
        tile.news, tile.mark = "", "dice urgent"
        if last:
            label = f"Roll {_pool(game, minion, last.dice)}"
            tile.taps = [Tap(label, "answer_call", extra | {"dice": last.dice}, mark="primary")]
        else:
            tile.news = "How many dice?"
            tile.taps = [Tap(str(n), "answer_call", extra | {"dice": n}) for n in range(1, 5)]
        tile.taps.append(Tap("Other", "answer_call", extra, ("faces", "dice")))
    elif throw := minion.throw:
        notes = [throw.of, stage.verdict(throw.failed), throw.paid and f"with {throw.paid}"]
        tile.title, tile.note = rolls.outcome(game, throw), " · ".join(filter(None, notes))
        tile.news, tile.rolls = "", throw.dice
        if throw.failed is None:
            tile.taps = [Tap("Blame a Limit", "blame_limit", asks=("limit",))]
    return tile


def _stats(game: Crew, minion: Minion) -> Panel:
    keys = [_stat(game, minion, stat) for stat in minion.stats]
    asks = ("stat", "purpose", "kind", "faces", "dice")
    label, mark = ("Other roll", "aside") if keys else ("Roll", "")
    keys.append(Tap(label, "roll", _extra(game, minion), asks, mark=mark))
    return Panel(YOU, "Roll a stat", [Tile("", taps=keys, look="keys")])


def _stat(game: Crew, minion: Minion, stat: str) -> Tap:
    """It rolls the pool that was last used for it. The first time, it asks."""
    label, last = f"{stat} {minion.stats[stat]}", minion.pools.get(stat)
    call, move, args = game.state.calls.get(minion.seat), "answer_call", _extra(game, minion)
    if not (call and call.stat == stat):
        move, args = "roll", args | {"stat": stat, "kind": last.kind if last else "action"}
    if not last:
        return Tap(label, move, args, ("dice",))
    kind = "" if last.kind == "action" or move != "roll" else f" {last.kind}"
    return Tap(label, move, args | {"dice": last.dice}, note=_pool(game, minion, last.dice) + kind)


# Drama points


def _limits(game: Crew, minion: Minion) -> Panel:
    seat, throw = minion.seat, minion.throw
    move, note = "fail_on_purpose", "Fail on purpose"
    if throw and throw.failed and winning.has_a_failure(game, seat):
        move, note = "blame_limit", "Blame it for that roll"
    asked = game.state.asked(seat, ForChip)
    keys = [
        _or_withdraw(
            Tap(limit, move, {"limit": limit}, note=note, stays=True),
            [it for it in asked if it.limit == limit],
        )
        for limit in minion.limits
    ]
    written = Tap("In writing", move, asks=("telling", "limit"), stays=True, mark="aside")
    tiles = [Tile("", taps=[*keys, written], look="keys", mark="wordy")] if keys else []
    none = "You have none. Tap your name to add one."
    return Panel(YOU, "Give in to a Limit, for a point", [*tiles], note=none)


def _uses(game: Crew, minion: Minion) -> Panel:
    state, seat, throw = game.state, minion.seat, minion.throw
    use = partial(Tap, stays=True)
    faces = ("faces",) if throw and throw.dice[0].real else ()
    more_dice = use("Two more dice", "switch_more_dice", note="On your next roll")
    if _adds_dice(game, minion):
        more_dice.note, more_dice.mark = "Now roll, or tap to cancel.", "waiting"
    flashback = use("Flashback", "flashback_aloud", note="Tell how you prepared for this")
    if flashbacks.unnoted(game, seat):
        flashback = Tap(
            "Note your flashback", "note_flashback", {}, NOTE, "So that none is repeated"
        )
        flashback.mark = "waiting"
    keys = [
        use("Reroll", "reroll", asks=faces, note="All of your latest roll"),
        more_dice,
        _or_withdraw(flashback, state.asked(seat, ForFlashback)),
        _or_withdraw(use("Clue", "clue", note="From the GM"), state.asked(seat, ForClue)),
        use("Heal", "heal", note="Three wounds"),
        use("Ability", "sudden_ability", asks=("ability",), note="On the spot, for 1 XP later"),
    ]
    written = [
        use("Write a flashback", "flashback", asks=(*NOTE, "telling")),
        use("Ask about", "clue", asks=("about",), note="A clue, for a point."),
    ]
    return Panel(YOU, "Spend a point", [Tile("", taps=keys, look="keys", mark="uses")], written)


def _downtime(game: Crew, minion: Minion) -> list[Panel]:
    """Between evenings, or for one who is absent."""
    is_absent, sheet = minion.seat in game.state.absent, files.sheet(game, minion, minion.seat)
    line = "The GM has marked you absent." if is_absent else "The GM will start the next evening."
    own = Panel(YOU, "", [scenes.screen(scenes.Backdrop(game.heading, line)), sheet])
    use = partial(Tap, stays=True)
    keys = [
        use("Raise a stat", "raise_stat", asks=("stat",), note="For three times its value"),
        use("Buy an ability", "buy_ability", asks=("ability",), note="For 1 XP"),
        Tap("Buy a Trick", "buy_trick", asks=("trick",), note="A flashback’s gadget, for 1 XP"),
        Tap("Note your flashback", "note_flashback", asks=NOTE, mark="waiting"),
    ]
    return [own, Panel(YOU, "Spend XP", [Tile("", taps=keys, look="keys", mark="uses")])]


def _others(game: Crew, minion: Minion) -> list[Panel]:
    crew = Panel(OTHERS, "The crew", note="You are alone, so far.")
    for it in (it for it in game.characters.values() if it is not minion):
        sheet, dials = files.sheet(game, it, minion.seat), list(map(Dial, files.in_brief(it)[:2]))
        crew.tiles.append(
            Tile(it.name, "", sheet.note, dials, more=sheet, seat=it.seat, key=str(it.seat))
        )
    foes = adversaries.panel(game, OTHERS, minion.seat, partial(files.adversary, game, minion.seat))
    about = Panel(OTHERS, "", [it for it in [files.campaign(game)] if it.facts])
    return [crew, *(panel for panel in (foes, about) if panel.tiles)]
