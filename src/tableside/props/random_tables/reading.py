"""Takes a file through the steps of reading, and picks one table from among its parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from msgspec import Struct

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.props.random_tables import foundry, grids, lines
from tableside.props.random_tables.die import spelled
from tableside.props.random_tables.found import Found, Grid, Lines
from tableside.props.random_tables.mending import mended, warn_of_unread_odds
from tableside.props.random_tables.parts import Part, parts_of
from tableside.props.random_tables.questions import Ambiguity, Questions
from tableside.props.random_tables.respelling import BULLET
from tableside.props.random_tables.rolls import carries_on
from tableside.props.random_tables.table import LONGEST_TITLE, RandomTable

LARGEST_FILE = 5 * 2**20


class Reading(Struct, frozen=True):
    table: RandomTable
    questions: list[Ambiguity]
    """The ways in which the file could be read otherwise."""


class Likeness(IntEnum):
    """How much like a random table a part is."""

    PROSE = 0
    LIST = 1
    NUMBERED = 2
    NUMBERED_GRID = 3


@dataclass
class Candidate:
    parts: list[Part]
    """Several, where its numbers carry on under another heading."""
    found: Found
    likeness: Likeness


def read(data: bytes, name: str = "", chosen: Mapping[str, str] | None = None) -> RandomTable:
    """`name` is the file's, and is the title of a table that has no other.

    `chosen` answers any of `CHOICES`.
    """
    return reading_of(data, name, chosen).table


def reading_of(data: bytes, name: str = "", chosen: Mapping[str, str] | None = None) -> Reading:
    if len(data) > LARGEST_FILE:
        raise Malformed("A table can be at most 5 MB.")
    stem, dot, ending = name.rpartition(".")
    questions = Questions(chosen)
    parts = _picked(parts_of(data, ending.lower() if dot else ""), questions)
    found, *more = [_found(part, questions) for part in parts] or [Found()]
    for each in more:
        found.entries += each.entries
        found.warnings += each.warnings
    if not (questions.has_raised("numbers") or questions.has_raised("column")):
        warn_of_unread_odds(found)
    found.warnings[:0] = questions.warnings()
    asked = [question for question in questions.asked.values() if len(question.options) > 1]
    return Reading(mended(found, stem if dot else name), asked)


def _found(part: Part, questions: Questions) -> Found:
    if isinstance(part, foundry.RollTable):
        return foundry.read(part)
    found = grids.read(part, questions) if isinstance(part, Grid) else lines.read(part, questions)
    found.title = found.title or part.sheet
    found.warnings += part.warnings
    return found


def _picked(parts: list[Part], questions: Questions) -> list[Part]:
    if len(parts) < 2 and not questions.is_answered("table"):
        return parts
    candidates = _candidates(parts)
    if not candidates:
        return []
    titles = (each.found.title or f"{each.found.entries[0].text}…" for each in candidates)
    options = {str(n): tidy(title[:LONGEST_TITLE]) for n, title in enumerate(titles, 1)}
    likenesses = [each.likeness for each in candidates]
    best = max(likenesses)
    usual = str(likenesses.index(best) + 1)
    rivals = sum(likeness >= min(best, Likeness.LIST) for likeness in likenesses)
    doubt = f"There are {rivals} tables here, and only {quoted(options[usual])} was read."
    answer = questions.ask("table", options, usual, doubt if rivals > 1 else "")
    return candidates[int(answer) - 1].parts


def _candidates(parts: list[Part]) -> list[Candidate]:
    candidates: list[Candidate] = []
    numbered: Candidate | None = None
    for part in parts:
        try:
            found = _found(part, Questions())
        except Malformed:  # That matters only if this is the table that is wanted.
            candidates.append(Candidate([part], Found("One with a fault"), Likeness.LIST))
            continue
        if numbered and found.is_numbered and _continues(numbered.found, found):
            numbered.parts.append(part)
            numbered.found.entries += found.entries
        elif found.entries:
            candidates.append(Candidate([part], found, _likeness(part, found)))
            numbered = candidates[-1] if found.is_numbered else numbered
    return candidates


def _continues(first: Found, second: Found) -> bool:
    same_die = not second.die or spelled(second.die) == spelled(first.die)
    return same_die and carries_on(first.entries[-1].rolls, second.entries[0].rolls)


def _likeness(part: Part, found: Found) -> Likeness:
    if found.is_numbered:
        return Likeness.NUMBERED if isinstance(part, Lines) else Likeness.NUMBERED_GRID
    if not isinstance(part, Lines) or part.sheet or any(map(BULLET.match, part.lines)):
        return Likeness.LIST
    sentences = sum(entry.text.endswith((".", ":", "!", "?")) for entry in found.entries)
    is_a_list = found.die or (found.entries[1:] and 2 * sentences < len(found.entries))
    return Likeness.LIST if is_a_list else Likeness.PROSE
