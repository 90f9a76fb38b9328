"""How to roll, as a heading puts it in words: `roll 2d6, keep the lowest`, `1d6 + level`."""

import re

from tableside.props.random_tables.found import Instruction

_LONGEST = 300
_DIE = r"\d{0,3}[dw](?:\d{1,6}|%)(?:k[hl]?\d?|d[hl]\d?)?(?![\w%])"
_DICE = re.compile(
    rf"(?P<roll>\b(?:roll|throw):?\s+(?:an?\s+)?)?(?<!\w)"
    rf"(?P<dice>{_DIE}(?:\s?[-−+]\s?(?:{_DIE}|\d{{1,4}}\b)|\s(?:and|plus)\s(?:an?\s)?{_DIE})*)",
    re.IGNORECASE,
)
# The 2d6 of "2d6 gold each" counts something, and is no way to roll.
_A_NOUN = re.compile(r" (?!(?:and|or|plus|minus|on|for|to|with|at|by|keep|take|drop|twice)\b)[a-z]")
_COUNTS = {"one": 1, "two": 2, "three": 3}
_COUNT = rf"\d|{'|'.join(_COUNTS)}"
_KEEPING = re.compile(
    r"\b(?:(?P<drop>drop|discard)|keep|take|use|pick)(?:p?ing)?\s+(?:the\s+)?"
    rf"(?:(?P<before>{_COUNT})\s+)?(?:(?P<low>low(?:e(?:r|st))?|wors[et])|high(?:e(?:r|st))?|best)\b"
    rf"(?:\s+(?P<after>{_COUNT})\b)?",
    re.IGNORECASE,
)
_BONUS = re.compile(
    r"\s?(?:[+−]\s?|-\s?(?=\w+\))|-(?=\w+$)"
    r"|(?:plus|minus) |,? (?:and )?(?:add|subtract) )[^\W\d][\w ]*"
)
_ROLLING = re.compile(r"\b(?:roll|throw|twice)\b", re.IGNORECASE)
_ADDING_UP = re.compile(r"add (?:them|the (?:dice|two|results|rolls)|up|together|both)")
_MODIFYING = re.compile(
    r"(?i:\b(?:with|at) (?:dis)?advantage)|\((?:dis)?adv\w*\)|\[[-+]\]"
    r"|\b(?:re-?roll\w*|explod(?:es?|ing)|halved?|doubled|middle (?:die|one|result))\b"
)


def instruction_in(line: str) -> Instruction | None:
    if len(line) > _LONGEST:
        return None
    named = [found for found in _DICE.finditer(line) if _is_to_roll(found)]
    keeping = _KEEPING.search(line)
    if not named:
        words = (keeping or _MODIFYING.search(line)) if _ROLLING.search(line) else None
        return Instruction(line, "", words[0]) if words else None

    first, *others = named
    die = re.sub(r"\s(?:and|plus)\s(?:an?\s)?", "+", first["dice"].lower()).replace("−", "-")
    left = [other["dice"] for other in others if other["dice"].lower() != die]
    if keeping and re.fullmatch(r"[2-9][dw]\d+", die):
        count = (keeping["before"] or keeping["after"] or "1").lower()
        die += f"{'d' if keeping['drop'] else 'k'}{'l' if keeping['low'] else 'h'}"
        die += str(_COUNTS.get(count, count))
    elif keeping and _ROLLING.search(line):
        left.append(keeping[0])
    bonus = _BONUS.match(line, first.end())
    if bonus and not _ADDING_UP.search(bonus[0]):
        left.append(bonus[0].strip(" ,"))
    # As in "d6 exploding barrels".
    is_a_title = not (first["roll"] or first.start() or line.startswith(" with ", first.end()))
    if not is_a_title and (words := _MODIFYING.search(line, first.end())):
        left.append(words[0])
    return Instruction(line, die, next(iter(left), ""))


def says_to_roll(line: str) -> bool:
    return len(line) <= _LONGEST and any(found["roll"] for found in _DICE.finditer(line))


def _is_to_roll(found: re.Match[str]) -> bool:
    rest = found.string[found.end() :]
    return not rest.startswith(" times") and bool(found["roll"] or not _A_NOUN.match(rest))
