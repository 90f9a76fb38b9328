"""What stands above the rows: a title, a die, and the names of columns."""

import re

from tableside.engine.text import quoted
from tableside.props.random_tables.found import Found, some
from tableside.props.random_tables.instructions import instruction_in, says_to_roll

_DIE = r"(?P<die>\d{0,3}[dw](?:\d{1,6}|%|f)(?:\s?[-−+]\s?(?:\d{0,3}d)?\d{1,4})*)(?!\w| times\b)"
_ROLL = r"(?:(?:roll|dice?):?\s+(?:an?\s+)?)?"
_DIE_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_ROLL}{_DIE}[\s:.,\-–—]*(?:on\s+|for\s+)?(?P<title>.*)",
        rf"(?P<title>.*?)[\s:,\-–—]*[(\[]\s*{_ROLL}{_DIE}\s*[)\]]:?",
    )
]


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})s?(?:\s*\(.*\))?:?", re.IGNORECASE)


RESULTS = _words("result|entry|entries|text|description|item|name|outcome|effect|event")
NOTES = _words("note|remark|comment|detail")
ROLLS = _words(r"(?:dic?e )?roll(?:ed)?|dice|die|range|low|from|min|d")
HIGHS = _words("high|to|max")
COUNTS = _words(r"#|no\.?|nr\.?|number|id|index")
CHANCES = _words(
    r"(?:% ?)?(?:chance|odds|prob(?:ability|\.)?|likelihood|frequency|percent(?:age)?)(?: ?%)?|%"
)
RUNNING = re.compile(r"\b(?:cumul\w*|cum|running total)\b", re.IGNORECASE)
PRICES = _words("cost|price|value|worth")
WEIGHTS = _words(r"weight(?:ing)?(?!.*\b(?:lbs?|k?g|oz|pounds)\b)")


def die_and_title(line: str) -> tuple[str, str] | None:
    """From a heading such as `d8 Weather` or `Weather (d8)`."""
    for pattern in _DIE_HEADINGS if len(line) < 200 else ():
        if found := pattern.fullmatch(line):
            return found["die"].replace("−", "-"), found["title"]
    return None


def die_over(cell: str) -> str:
    """The die that a column's name gives. `2d6 goblins` gives none."""
    die, rest = die_and_title(cell) or ("", "")
    names_it = not rest or not cell.startswith(die) or ROLLS.fullmatch(rest) or die[0].isalpha()
    return die if names_it or RESULTS.fullmatch(rest) else ""


def names_a_column(cell: str) -> bool:
    kinds = RESULTS, NOTES, ROLLS, COUNTS, CHANCES, WEIGHTS
    return any(kind.fullmatch(cell) for kind in kinds) or bool(RUNNING.match(cell))


def take_instruction(found: Found, line: str) -> None:
    if instruction := instruction_in(line):
        found.instructions = [*found.instructions[-2:], instruction]  # Those nearest the rows.


def take_headings(found: Found, lines: list[str]) -> None:
    titles, beside_a_die = [], []
    for line in (line.strip("#*_=- \t").rstrip(":") for line in lines):
        take_instruction(found, line)
        if heading := die_and_title(line):
            found.die = heading[0]  # The one nearest to the rows.
            beside_a_die.append(heading[1])
        elif line.endswith(".") and says_to_roll(line):
            beside_a_die.append(line)
        elif line:
            titles.append(line)
    named = (title for title in beside_a_die if not RESULTS.fullmatch(title))
    found.title = next(filter(None, [*titles, *named]), "")
    if left_out := [quoted(line) for line in titles[1:]]:
        was = "were" if left_out[1:] else "was"
        found.warnings.append(f"{some(left_out)}, above the rows, {was} left out.")
