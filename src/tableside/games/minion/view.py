"""What Witless Minion looks like at the table. What is in play is in front, and the files below."""

from tableside.engine import Coin, Coins, Dossier, Figure, Scene, Seat, Tap, Widget, counted
from tableside.games.minion import dilemma, evenings, files, flashbacks, rolls, turns
from tableside.games.minion.state import POT, STACK, Crew, Minion
from tableside.games.minion.wishes import AnyRequest, ForChip, ForClue, ForFlashback, ForScar
from tableside.props import requests
from tableside.props.campaign import GM


def scene(game: Crew, viewer: Seat | None) -> Scene:
    state, own_first = game.state, sorted(game.characters.values(), key=lambda m: m.seat != viewer)
    board: list[Widget] = [files.sheet(game, minion, viewer) for minion in own_first]
    board += files.lair(game, viewer)
    if game.status == "lobby":
        return Scene("Now hiring", board)

    front: list[Widget] = [_coins(game, viewer)] if state.flips or state.reveal else []
    front += [_request(game, it, viewer) for it in state.requests if viewer in (GM, it.seat)]
    throws = [it for minion in game.present if (it := _throw(game, minion, viewer))]
    if viewer in game.characters:
        front += [_purse(game, game.characters[viewer]), *throws]
    elif game.status == "playing" and (state.underway or viewer == GM):
        front += [*throws, _chips(game)]
    else:
        front += throws
    return Scene(game.heading, board, turns.heading(game), front)


def _purse(game: Crew, minion: Minion) -> Dossier:
    state, note = game.state, "XP is spent between evenings"
    if minion.seat in state.absent:
        note = "The GM has marked you absent"
    elif state.underway:
        pot = f" · {state[POT]} in the pot" if game.rules.dilemma else ""
        note = f"{state[STACK]} on the stack{pot}"
    figures = files.figures(minion)
    return Dossier(minion.name, note, figures, character=minion.number, mark="own", key="purse")


def _chips(game: Crew) -> Dossier:
    if game.state.underway:
        title = "On the table"
        piles = [Figure(it.title(), game.state[it], it, "chips") for it in evenings.piles(game)]
    else:
        title = "For the next evening"
        piles = [Figure("Stack", evenings.opening_stack(game), look="chips")]
    change = Tap("Change", "set_chips", asks=("pile", "chips"))
    return Dossier(title, figures=piles, taps=[change], folded=True, mark="brief")


def _throw(game: Crew, minion: Minion, viewer: Seat | None) -> Dossier | None:
    """One's own latest roll, and the table's."""
    throw, own = minion.throw, minion.seat == viewer
    if not throw or not (own or throw.number == game.state.throws):
        return None
    notes = [f"with {throw.paid}"] if throw.paid else []
    asks = ("faces",) if throw.dice[0].real else ()
    taps = [Tap("Reroll, for a point", "reroll", asks=asks)] if own else []
    if throw.failed is None:
        for verdict, label in rolls.VERDICTS.items():
            taps.append(Tap(label, "judge", {"roll": throw.number, "verdict": verdict}))
    else:
        notes.append("failed" if throw.failed else "worked")
    whose = "Your" if own else f"{minion.name}’s"
    title = f"{whose} {throw.kind} roll: {rolls.result(game, throw.result)}"
    key = f"throw-{throw.number}-{throw.paid}"
    return Dossier(title, ", ".join(notes), rolls=throw.dice, taps=taps, mark="brief", key=key)


def _request(game: Crew, request: AnyRequest, viewer: Seat | None) -> Dossier:
    minion, facts, closest, reply = game.characters[request.seat], {}, [], ""
    match request:
        case ForFlashback(flashback=memory):
            facts = {"Method": memory.method, "End": memory.end, "Brings in": memory.gadget}
            if viewer == GM:
                facts["Their style"] = minion.flashback_style or minion.archetype
                closest = flashbacks.closest(game, request.seat, memory)
        case ForChip():
            facts["Limit"] = request.limit
            reply = "" if request.throw is None else "Write the consequence"
        case ForScar():
            facts = {"Scar": request.scar, "In place of": counted(request.wounds, "wound")}
        case ForClue():
            reply = "Write the clue"
    dossier = requests.dossier(game, request, viewer, facts, reply)
    dossier.facts += [(f"Evening {it.evening}", str(it)) for it in closest]
    return dossier


def _coins(game: Crew, viewer: Seat | None) -> Coins:
    state = game.state
    if state.reveal:
        shown = dilemma.coins(game, state.reveal)
        shown.note = f"{dilemma.outcome(game, state.reveal)} Now play it out."
        shown.taps = [Tap("Put the coins away", "clear_coins")]
        return shown
    note = "All loyal: you share it. One traitor takes it all. Two or more, and it is lost."
    coins = []
    for flip in state.flips:
        name = game.characters[flip.seat].name
        # Even one's own coin is covered, since a neighbour could tell its colour at a glance.
        coins.append(
            Coin(name, "covered", "chosen") if flip.chosen else Coin(name, "spinning", "deciding")
        )
        if flip.chosen and flip.seat == viewer:
            note = f"You chose {flip.side}. You can change it until the last coin is down."
    taps = [Tap(label, "flip", {"side": side}) for side, label in dilemma.SIDES.items()]
    taps += [Tap("Leave someone out", "leave_out", asks=("who",)), Tap("Call it off", "call_off")]
    return Coins(f"{counted(state[POT], 'chip')} in the pot", coins, note, taps)
