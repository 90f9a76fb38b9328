"""How tables write their numbers and name their dice."""

import re

NUMBERS = (
    r"(?P<low>[0-9]{1,6})(?:\s*(?:[-‐‑‒–—−]+|to|\.\.)\s*(?P<high>[0-9]{1,6})"
    r"|(?P<up>\+|\s+or\s+(?:more|higher|above)\b)|(?P<down>\s+or\s+(?:less|lower|below)\b))?"
)
_DIE = (
    r"(?P<die>[0-9]{0,3}[dDwW](?:[0-9]{1,6}|%)(?:\s?[-+]\s?(?:[0-9]{0,3}[dD])?[0-9]{1,4})*)(?!\w)"
)
_HEADINGS = (
    rf"(?:roll\s+(?:an?\s+)?)?{_DIE}[\s:.,\-–—]*(?:on\s+|for\s+)?(?P<title>.*)",
    rf"(?P<title>.*?)[\s:,\-–—]*[(\[]\s*(?:roll\s+(?:an?\s+)?)?{_DIE}\s*[)\]]:?",
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
AND_UP, AND_DOWN = 999_999, -999_999
"""The open ends of rows such as `12+` and `6 or less`, until the die is known."""


def span(found: re.Match[str]) -> tuple[int, int]:
    """From a match of NUMBERS. On percentile dice, 00 is 100."""
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    if found["low"] == "00" and found["high"]:
        low = 0
    return AND_DOWN if found["down"] else low, AND_UP if found["up"] else high


def numbers_in(cell: str) -> tuple[int, int] | None:
    if found := re.fullmatch(rf"\(?{NUMBERS}[.)]?", cell):
        return span(found)
    # A spreadsheet makes 3-Jan or Jan-03 of 1-3. Either way, the smaller number came first.
    found = re.fullmatch(r"(\d\d?)[-. ]+([a-z]{3})|([a-z]{3})[-. ]+(\d\d?)", cell[:12].lower())
    if found and (month := found[2] or found[3]) in _MONTHS:
        low, high = sorted((int(found[1] or found[4]), _MONTHS.index(month) + 1))
        return low, high
    return None


def die_and_title(line: str) -> tuple[str, str] | None:
    """From a heading such as `d8 Weather` or `Weather (d8)`."""
    for pattern in _HEADINGS if len(line) < 200 else ():
        if found := re.fullmatch(pattern, line, re.IGNORECASE):
            return found["die"], found["title"]
    return None
