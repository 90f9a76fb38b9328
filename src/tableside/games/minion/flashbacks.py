"""No player has the same flashback, a tale of how they prepared, twice (M10).

A gadget that one brings in works once, unless it is bought with XP as a Trick (M11).
"""

from difflib import SequenceMatcher
from typing import Annotated

from tableside.engine import OneOf, Refusal, Seat, Text, gist, guard, means_nothing, move, unless
from tableside.games.minion.state import Crew, Minion
from tableside.games.minion.wishes import Flashback
from tableside.props.campaign import Act, Blocked, Reversal, gm_move, has_a_character, sentence

PAID_FOR = "A flashback: "  # Stored lines are known by these words.
METHOD = Text("The method: what did you do?", 120, example="Bribed the janitor")
END = Text("The end: what for?", 120, example="to leave a window open")
GADGET = Text("A gadget or technique that it brings in (optional)", 80)


def spent_gadgets(game: Crew, seat: Seat) -> list[str]:
    """Flashbacks stay with a player (M10), but their gadgets with the minion who had them (M11)."""
    minion, is_their_first = game.characters[seat], seat not in game.state.retired
    had = game.state.flashbacks.get(seat, ())
    theirs = (it for it in had if is_their_first or it.character == minion.number)
    brought = dict.fromkeys(it.gadget for it in theirs)
    tricks = [gist(trick) for trick in minion.tricks]
    return [it for it in brought if not means_nothing(it) and gist(it) not in tricks]


def is_fresh(game: Crew, seat: Seat, method: str, end: str, gadget: str = "", **_: str) -> None:
    """Refuses the same method for the same end (M10), and a gadget that is used up (M11)."""
    for earlier in game.state.flashbacks.get(seat, ()):
        if (gist(earlier.method), gist(earlier.end)) == (gist(method), gist(end)):
            raise Refusal(
                f"You used that flashback on evening {earlier.evening}. "
                "Find another method, or put this one to another end."
            )
    for spent in spent_gadgets(game, seat):
        if gist(spent) == gist(gadget):
            raise Refusal(
                f"“{spent}” came from an earlier flashback. To use it again, buy it as a Trick."
            )


def unnoted(game: Crew, seat: Seat) -> Flashback | None:
    return next((it for it in game.state.flashbacks.get(seat, ()) if not it.is_noted), None)


@guard("Note your last flashback first.")
def has_noted_all(game: Crew, seat: Seat) -> bool:
    """One that was told aloud goes on the record before its player's next (M10)."""
    return unnoted(game, seat) is None


def in_words(memory: Flashback) -> str:
    brings = f" It brings in: {sentence(memory.gadget)}" if memory.gadget else ""
    return sentence(str(memory)) + brings


def _is_no_repeat(game: Crew, seat: Seat, **words: str) -> None:
    try:
        is_fresh(game, seat, **words)
    except Refusal as refusal:
        raise Refusal(f"{refusal} If that is what you told, the GM can strike it.") from None


def _a_note(game: Crew, seat: Seat) -> list[dict[str, str]]:
    return [{"method": "A favour", "end": f"to find door {game.state.requests_made}"}]


@move(
    "Note it",
    has_a_character,
    unless(has_noted_all, "You have no flashback to note."),
    check=_is_no_repeat,
    candidates=_a_note,
    public=True,
    hint="A few words for each will do. The same pair cannot be used twice.",
)
def note_flashback(
    game: Crew,
    seat: Seat,
    method: Annotated[str, METHOD],
    end: Annotated[str, END],
    gadget: Annotated[str, GADGET] = "",
) -> None:
    """The method and end of a flashback that was told aloud are recorded afterwards (M10)."""
    memory = unnoted(game, seat)
    assert memory
    memory.method, memory.end, memory.gadget = method, end, "" if means_nothing(gadget) else gadget
    game.say(f"{game.characters[seat].name}’s flashback: {in_words(memory)}", mark="noted")


def closest(game: Crew, seat: Seat, asked: Flashback) -> list[Flashback]:
    """The GM sees the player's earlier flashbacks that are most like this one (M10).

    For one that is told aloud, they are the latest.
    """
    if not asked.is_noted:
        return game.state.flashbacks.get(seat, [])[::-1][:3]

    def likeness(earlier: Flashback) -> float:
        pairs = [(earlier.method, asked.method), (earlier.end, asked.end)]
        return sum(SequenceMatcher(None, gist(old), gist(new)).ratio() for old, new in pairs)

    return sorted(game.state.flashbacks.get(seat, ()), key=likeness, reverse=True)[:3]


def _on_record(game: Crew) -> dict[str, tuple[Seat, Flashback]]:
    had = game.state.flashbacks
    return {f"{game.players[seat]}: {it}": (seat, it) for seat in had for it in had[seat]}


def a_memory(game: Crew, seat: Seat) -> OneOf:
    return OneOf("Which?", list(_on_record(game)), otherwise="That flashback is not on record.")


@gm_move("Strike a flashback from the record", kind="table", confirm="Let it be used again?")
def strike_flashback(game: Crew, seat: Seat, flashback: Annotated[str, a_memory]) -> None:
    """One that the GM strikes from the record can be had again (M10)."""
    player, memory = _on_record(game)[flashback]
    game.state.flashbacks[player].remove(memory)
    game.say(f"The GM strikes a flashback from the record. {flashback}", mark="correction")


def leave(game: Crew, seat: Seat) -> None:
    """Whoever has the seat next is not handed its flashbacks."""
    game.state.flashbacks.pop(seat, None)


def foresee(game: Crew, reversal: Reversal) -> None:
    """The GM cannot reverse a flashback whose gadget has since been bought as a Trick (M11).

    The GM cannot reverse a Trick that a later flashback has used, either.
    """
    if reversal.restores:
        return
    past, act = reversal.before, reversal.origin
    for minion in reversal.characters:
        if not means_nothing(gadget := _gadget(game, minion, act)):
            for later in past.acts_since(act):
                stands = later.mark != act.mark and past.stands(later)
                if stands and gist(_gadget(game, minion, later)) == gist(gadget):
                    raise Blocked(f"{minion.name} has made use of “{gadget}”", later)


def restore(game: Crew, reversal: Reversal) -> None:
    """A flashback that is reversed leaves the record, and returns if that is reversed in turn."""
    state, act = game.state, reversal.origin
    for minion in reversal.characters:
        if not reversal.restores and (memory := _told_by(game, minion, act)):
            state.flashbacks[minion.seat].remove(memory)
            state.reversed_flashbacks[act.number] = memory
        elif reversal.restores and act.number in state.reversed_flashbacks:
            state.flashbacks[minion.seat].append(state.reversed_flashbacks.pop(act.number))


def _gadget(game: Crew, minion: Minion, act: Act) -> str:
    """The one that this act brought in, or bought as a Trick."""
    memory = _told_by(game, minion, act)
    return memory.gadget if memory else game.bought(minion, act).get("tricks", "")


def _told_by(game: Crew, minion: Minion, act: Act) -> Flashback | None:
    is_theirs = act.lines[0].character == minion.number
    had = game.state.flashbacks.get(minion.seat, []) if is_theirs else []
    return next((memory for memory in had if _is_told_by(memory, act)), None)


def _is_told_by(memory: Flashback, act: Act) -> bool:
    if memory.line:
        return act.number == memory.line
    is_paid_for = act.mark == "flashback" and act.reason == PAID_FOR + memory.method
    return is_paid_for and f": {sentence(str(memory))}" in act.events[0].text


def settle(game: Crew) -> None:
    """Older saves do not say whose a flashback was, but who paid does. 0 is an earlier minion."""
    for seat in game.state.retired:
        if unowned := [it for it in game.state.flashbacks.get(seat, ()) if it.character is None]:
            acts, minion = game.past().acts, game.characters.get(seat)
            for memory in unowned:
                payers = [act.lines[0].character for act in acts if _is_told_by(memory, act)]
                memory.character = minion.number if minion and minion.number in payers else 0
