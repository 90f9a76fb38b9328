"""What Witless Minion looks like at the table. What is in play is in front, and the files below."""

from typing import TYPE_CHECKING, Any

from msgspec import structs

from tableside.engine import Coin, Coins, Dossier, Figure, Scene, Seat, Tap, Widget, counted
from tableside.games.minion import files
from tableside.games.minion.dilemma import SIDES
from tableside.games.minion.requests import wish
from tableside.games.minion.rolls import VERDICTS
from tableside.games.minion.state import (
    POT,
    STACK,
    AnyRequest,
    ForChip,
    ForClue,
    ForFlashback,
    ForScar,
    Minion,
)
from tableside.props.campaign import GM

if TYPE_CHECKING:
    from tableside.games.minion.game import WitlessMinion


def scene(game: "WitlessMinion", viewer: Seat | None) -> Scene:
    state = game.state
    own = [m for m in game.characters.values() if m.seat == viewer]
    board: list[Widget] = [files.sheet(game, minion, viewer) for minion in own]
    board += [files.sheet(game, m, viewer) for m in game.characters.values() if m.seat != viewer]
    board += files.lair(game, viewer)
    if game.status == "lobby":
        return Scene("Now hiring", board)

    front: list[Widget] = [*_dilemma(game, viewer)]
    front += [_request(game, r, viewer) for r in state.requests if viewer in (GM, r.seat)]
    front += [_purse(game, minion) for minion in own]
    front += [it for m in game.present if (it := _throw(game, m, viewer))]
    if game.status == "playing" and not own and (state.underway or viewer == GM):
        front.append(_chips(game))
    turn = f"Turn {state.turn - state.first_turn + 1}." if state.first_turn else ""
    return Scene("The end" if game.status == "over" else game.when, board, turn, front)


def _purse(game: "WitlessMinion", minion: Minion) -> Dossier:
    state, piles = game.state, [f"{game.state[STACK]} on the stack"]
    piles += [f"{state[POT]} in the pot"] * game.rules.dilemma
    note = " · ".join(piles) if state.underway else "XP is spent between evenings"
    absent = minion.seat in state.absent
    return Dossier(
        minion.name,
        "The GM has marked you absent" if absent else note,
        files.figures(minion),
        character=minion.number,
        mark="own",
        key="purse",
    )


def _chips(game: "WitlessMinion") -> Dossier:
    state = game.state
    piles = {STACK: state[STACK] if state.underway else game.opening_stack}
    piles |= {POT: state[POT]} if game.rules.dilemma and state.underway else {}
    return Dossier(
        "On the table" if state.underway else "For the next evening",
        figures=[
            Figure(pile.title(), n, pile * state.underway, "chips") for pile, n in piles.items()
        ],
        taps=[Tap("Change", "set_chips", asks=("pile", "chips"))],
        folded=True,
        mark="brief",
    )


def _throw(game: "WitlessMinion", minion: Minion, viewer: Seat | None) -> Dossier | None:
    """One's own latest roll, and the table's."""
    throw = minion.throw
    if not throw or (minion.seat != viewer and throw.number != game.state.throws):
        return None
    notes = [f"with {throw.paid}"] * bool(throw.paid)
    notes += {None: [], True: ["failed"], False: ["worked"]}[throw.failed]
    asks = ("faces",) * throw.dice[0].real
    taps = [Tap("Reroll, for a point", "reroll", asks=asks)] * (minion.seat == viewer)
    if throw.failed is None:
        taps += [
            Tap(label, "judge", {"roll": throw.number, "verdict": v})
            for v, label in VERDICTS.items()
        ]
    whose = "Your" if minion.seat == viewer else f"{minion.name}’s"
    return Dossier(
        f"{whose} {throw.kind} roll: {game.result(throw.result)}",
        ", ".join(notes),
        rolls=throw.dice,
        taps=taps,
        mark="brief",
        key=f"throw-{throw.number}-{throw.paid}",
    )


def _request(game: "WitlessMinion", request: AnyRequest, viewer: Seat | None) -> Dossier:
    minion, facts, reply = game.characters[request.seat], [], "Approve, with a word"
    match request:
        case ForFlashback(flashback=memory):
            facts = [("Method", memory.method), ("End", memory.end), ("Brings in", memory.gadget)]
            if viewer == GM:
                facts.append(("Their style", minion.flashback_style or minion.archetype))
                facts += [
                    (f"Evening {earlier.evening}", str(earlier))
                    for earlier in game.closest_to(request)
                ]
        case ForChip():
            facts = [("Limit", request.limit)]
            reply = reply if request.throw is None else "Write the consequence"
        case ForScar():
            facts = [("Scar", request.scar), ("In place of", counted(request.wounds, "wound"))]
        case ForClue():
            reply = "Write the clue"
    which: dict[str, Any] = {"request": request.number}
    return Dossier(
        f"{minion.name} asks for {wish(request)}",
        facts=[(name, fact) for name, fact in [("They say", request.telling), *facts] if fact],
        taps=[
            Tap("Approve", "approve", which),
            Tap("Refuse", "refuse", which),
            Tap(reply, "approve", which, ("words",)),
            Tap("Never mind", "never_mind", which),
        ],
        mark="urgent" if viewer == GM else "brief",
        key=f"request-{request.number}",
    )


def _dilemma(game: "WitlessMinion", viewer: Seat | None) -> list[Coins]:
    state = game.state
    if state.reveal:
        note = f"{game.outcome(state.reveal)} Now play it out."
        away = Tap("Put the coins away", "clear_coins")
        return [structs.replace(game.coins(state.reveal), note=note, taps=[away])]
    if not state.flips:
        return []
    # Even one's own coin is covered, since a neighbour could tell its colour at a glance.
    coins = [
        Coin(
            game.characters[flip.seat].name,
            *(("covered", "chosen") if flip.chosen else ("spinning", "deciding")),
        )
        for flip in state.flips
    ]
    note = "All loyal: you share it. One traitor takes it all. Two or more, and it is lost."
    for flip in state.flips:
        if flip.chosen and flip.seat == viewer:
            note = f"You chose {flip.side}. You can change it until the last coin is down."
    taps = [Tap(label, "flip", {"side": side}) for side, label in SIDES.items()]
    taps += [Tap("Leave someone out", "leave_out", asks=("who",)), Tap("Call it off", "call_off")]
    return [Coins(f"{counted(state[POT], 'chip')} in the pot", coins, note, taps)]
