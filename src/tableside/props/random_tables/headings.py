"""What stands above the rows: a title, a die, how to roll it, and the names of columns."""

import re

from tableside.engine.text import quoted
from tableside.props.random_tables.die import spelled
from tableside.props.random_tables.found import Found, Instruction, some

_DIE = r"(?P<die>\d{0,3}[dw](?:\d{1,6}|%|f)(?:\s?[-−+]\s?(?:\d{0,3}d)?\d{1,4})*)(?!\w| times\b)"
_ROLL = r"(?:(?:roll|dice?):?\s+(?:an?\s+)?)?"
_DIE_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_ROLL}{_DIE}[\s:.,\-–—]*(?:on\s+|for\s+)?(?P<title>.*)",
        rf"(?P<title>.*?)[\s:,\-–—]*[(\[]\s*{_ROLL}{_DIE}\s*[)\]]:?",
    )
]

# How to roll, in words: `roll 2d6, keep the lowest`, `1d6 + level`.
_LONGEST = 300
_POOL = r"\d{0,3}[dw](?:\d{1,6}|%)(?:k[hl]?\d?|d[hl]\d?)?(?![\w%])"
_DICE = re.compile(
    rf"(?P<roll>\b(?:roll|throw):?\s+(?:an?\s+)?)?(?<!\w)"
    rf"(?P<dice>{_POOL}(?:\s?[-−+]\s?(?:{_POOL}|\d{{1,4}}\b)|\s(?:and|plus)\s(?:an?\s)?{_POOL})*)",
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


def _column_name(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})s?(?:\s*\(.*\))?:?", re.IGNORECASE)


RESULTS = _column_name("result|entry|entries|text|description|item|name|outcome|effect|event")
NOTES = _column_name("note|remark|comment|detail")
ROLL_NAMES = _column_name(r"(?:dic?e )?roll(?:ed)?|dice|die|range|low|from|min|d")
HIGHS = _column_name("high|to|max")
COUNTS = _column_name(r"#|no\.?|nr\.?|number|id|index")
CHANCES = _column_name(
    r"(?:% ?)?(?:chance|odds|prob(?:ability|\.)?|likelihood|frequency|percent(?:age)?)(?: ?%)?|%"
)
RUNNING = re.compile(r"\b(?:cumul\w*|cum|running total)\b", re.IGNORECASE)
PRICES = _column_name("cost|price|value|worth")
WEIGHTS = _column_name(r"weight(?:ing)?(?!.*\b(?:lbs?|k?g|oz|pounds)\b)")


def die_and_title(line: str) -> tuple[str, str]:
    """From a heading such as `d8 Weather` or `Weather (d8)`. Both are empty for any other line."""
    for pattern in _DIE_HEADINGS if len(line) < 200 else ():
        if found := pattern.fullmatch(line):
            return found["die"].replace("−", "-"), found["title"]
    return "", ""


def die_in(line: str) -> str:
    return die_and_title(line)[0]


def die_over(cell: str) -> str:
    """The die that a column's name gives. `2d6 goblins` gives none."""
    die, rest = die_and_title(cell)
    counts_something = rest and cell.startswith(die) and die[0].isdigit()
    return (
        ""
        if counts_something and not (ROLL_NAMES.fullmatch(rest) or RESULTS.fullmatch(rest))
        else die
    )


def names_rolls(cell: str) -> bool:
    return bool(die_over(cell) or ROLL_NAMES.fullmatch(cell))


def names_a_column(cell: str) -> bool:
    kinds = RESULTS, NOTES, ROLL_NAMES, COUNTS, CHANCES, WEIGHTS
    return any(kind.fullmatch(cell) for kind in kinds) or bool(RUNNING.match(cell))


def take_instruction(found: Found, line: str) -> None:
    if instruction := instruction_in(line):
        found.instructions = [*found.instructions[-2:], instruction]  # Those nearest the rows.


def take_headings(found: Found, lines: list[str]) -> None:
    titles, beside_a_die = [], []
    for line in (line.strip("#*_=- \t").rstrip(":") for line in lines):
        take_instruction(found, line)
        die, title = die_and_title(line)
        if die:
            found.die = die  # The one nearest to the rows.
            beside_a_die.append(title)
        elif says_to_roll(line):
            beside_a_die.append(line)
        elif line:
            titles.append(line)
    named = (title for title in beside_a_die if not RESULTS.fullmatch(title))
    found.title = next(filter(None, [*titles, *named]), "")
    if left_out := [quoted(line) for line in titles[1:]]:
        was = "were" if left_out[1:] else "was"
        found.warnings.append(f"{some(left_out)}, above the rows, {was} left out.")


def instruction_in(line: str) -> Instruction | None:
    if len(line) > _LONGEST:
        return None
    named = [found for found in _DICE.finditer(line) if _is_to_roll(found)]
    keeping = _KEEPING.search(line)
    if not named:
        words = (keeping or _MODIFYING.search(line)) if _ROLLING.search(line) else None
        return Instruction("", words[0]) if words else None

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
    return Instruction(spelled(die), left[0] if left else "")


def says_to_roll(line: str) -> bool:
    """Whether it is a sentence such as `At dusk, roll 2d6.`"""
    is_a_sentence = len(line) <= _LONGEST and line.endswith(".")
    return is_a_sentence and any(found["roll"] for found in _DICE.finditer(line))


def _is_to_roll(found: re.Match[str]) -> bool:
    rest = found.string[found.end() :]
    return not rest.startswith(" times") and bool(found["roll"] or not _A_NOUN.match(rest))
