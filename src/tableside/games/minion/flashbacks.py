"""When two flashbacks or gadgets are the same (M10), and whose a gadget is (M11)."""

import unicodedata

from tableside.engine.events import Chronicle
from tableside.engine.text import bare
from tableside.games.minion import reasons
from tableside.games.minion.state import Flashback, Minion, State
from tableside.props.campaign.ledger import sentence
from tableside.props.campaign.past import Act, Past

NO_GADGET = ("", "no", "none", "nothing", "na", "nil")
"""What people put in a box that they have no use for. So is a dash, which has no words."""


def _words(text: str) -> str:
    # An emoji is the same with or without the selector that asks for it in colour.
    words = bare(text).replace("\ufe0f", "")
    signs = ("Sm", "Sk", "Mn", "Me")
    return "" if all(unicodedata.category(c) in signs for c in words) else words


def gist(text: str) -> str:
    """Without case, spacing or punctuation, unless punctuation is all that there is."""
    return _words(text) or "".join(text.split())


def key(method: str, end: str) -> tuple[str, str]:
    return gist(method), gist(end)


def is_a_gadget(text: str) -> bool:
    return _words(text) not in NO_GADGET


def spent_gadgets(state: State, minion: Minion) -> list[str]:
    """What this character's flashbacks brought in, and is not among their Tricks."""
    is_first = minion.seat not in state.retired
    brought = (
        memory.gadget
        for memory in state.flashbacks.get(minion.seat, ())
        if (is_first or memory.character == minion.number) and is_a_gadget(memory.gadget)
    )
    tricks = [gist(trick) for trick in minion.tricks]
    return [gadget for gadget in dict.fromkeys(brought) if gist(gadget) not in tricks]


def is_told_by(memory: Flashback, act: Act) -> bool:
    return (
        act.mark == "flashback"
        and act.lines[0].reason == reasons.FLASHBACK + memory.method
        and f": {sentence(str(memory))}" in act.events[0].text
    )


def find_owners(state: State, chronicle: Chronicle | None) -> None:
    """For flashbacks that were stored without their character, from who paid for each."""
    for seat, memories in state.flashbacks.items():
        unowned = [memory for memory in memories if memory.character is None]
        if unowned and seat in state.retired:
            acts = Past.of(chronicle).acts
            for memory in unowned:
                payers = [act.lines[0].character for act in acts if is_told_by(memory, act)]
                minion = state.characters.get(seat)
                memory.character = minion.number if minion and minion.number in payers else 0
