"""What the narrator keeps in sight: the last evening in a few lines, and the GM's way back."""

from collections import Counter
from collections.abc import Callable
from textwrap import shorten
from typing import TYPE_CHECKING

from tableside.engine import Event, Moment, Seat, listed, notes
from tableside.props.campaign import recap
from tableside.props.campaign.past import Past
from tableside.props.campaign.state import GM

if TYPE_CHECKING:
    from tableside.props.campaign.campaign import AnyCampaign

PREVIOUSLY, UNDO = "previously", "undo"
MOST_SCENES, MOST_MOMENTS, LONGEST = 4, 3, 160


def look_back(game: "AnyCampaign") -> None:
    """An evening opens with the last one's scenes and best moments."""
    assert game.chronicle
    past = game.past()
    last = recap.evenings(past).get(f"Evening {game.state.evening - 1}")
    events = [it for it in last.events if not past.is_void(it)] if last else []
    titles = [it.facts["title"] for it in events if it.mark == "scene" and "title" in it.facts]
    scenes = [f"“{title}”" for title in list(dict.fromkeys(titles))[-MOST_SCENES:]]
    lines = [f"{listed(scenes)}."] if scenes else []
    lines += [shorten(it.text, LONGEST, placeholder="…") for it in _best(game, past, events)]
    notes(game)[PREVIOUSLY] = lines
    if lines:
        shown = Moment("Previously", "\n".join(lines), seconds=6, sound="whoosh", spares=(GM,))
        # The journal has the evening itself, just above.
        with game.chronicle.holding_lines():
            game.say(f"Previously: {' '.join(lines)}", minor=True, mark=PREVIOUSLY, show=shown)


def _best(game: "AnyCampaign", past: Past, events: list[Event]) -> list[Event]:
    """One of each kind: the most applauded, or else the one of which most was said.

    No telling is quoted, since its player can withdraw it.
    """
    applause = Counter[int | None]()
    for telling in past.events:
        applause[telling.about] += len(telling.applause)
    best = []
    for marks in game.highlights:
        if kind := [it for it in events if it.mark in ([marks] if type(marks) is str else marks)]:
            best.append(max(kind, key=lambda it: (applause[it.id], len(it.text))))
    best.sort(key=lambda it: -applause[it.id])
    return sorted(best[:MOST_MOMENTS], key=lambda it: it.id)


def undone_by(game: "AnyCampaign", move: str, args: dict[str, int], what: str) -> None:
    """Until their next move, the GM's button for taking back makes this one."""
    notes(game)[UNDO] = move, args, what


def follow(game: "AnyCampaign", seat: Seat, make: Callable[[], None]) -> None:
    """Makes a move, and brings the reminders up to date."""
    assert game.chronicle
    kept, first = notes(game), len(game.chronicle.events)
    if seat == GM:
        kept.pop(UNDO, None)
    make()
    said = game.chronicle.events[first:]
    turns_a_page = any(it.mark in ("company", "recap") for it in said)
    if not game.state.underway or (any(it.show for it in said) and not turns_a_page):
        kept.pop(PREVIOUSLY, None)
    act = next((it for it in said if it.lines), None)
    if seat == GM and act and act.mark != "reversal" and not turns_a_page:
        undone_by(game, "reverse", {"line": act.lines[0].number}, act.text)
