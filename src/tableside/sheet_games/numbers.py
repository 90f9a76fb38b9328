"""Reads effects, choices and conditions. Each is matched against a pattern, and none is run."""

import re
from collections.abc import Collection

from tableside.engine import Chance, alike, listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import means_nothing, quoted, tidy
from tableside.props import dice
from tableside.props.dice.terms import pools_in
from tableside.sheet_games.playbook import LARGEST_COUNT, Clause, CounterChange, Effect, Option
from tableside.sheet_games.rows import nearest

MOST_CHANGES, MOST_OPTIONS, MOST_CLAUSES = 20, 8, 8
MOST_DICE, MOST_SIDES, MOST_REROLLED = 100, 1000, 100
LONGEST_LABEL, LONGEST_PART = 200, 300
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<=", "≠": "!="})
_SIGN = re.compile(r"(<=|=<|>=|=>|!=|<>|==|<|>|=)")
_SAME_SIGN = {"=<": "<=", "=>": ">=", "<>": "!=", "==": "="}
_NUMBER = re.compile(r"([-+]?) ?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?:[.,]0{1,2})?")
# A comma parts two changes, unless it is within a number.
_BETWEEN_CHANGES = re.compile(r"[;\n]|,(?![0-9]{3}\b)|(?<=[0-9)]) (?:and|&) | and (?=[-+−–])")


def whole_number(cell: str) -> int:
    if not (found := _NUMBER.fullmatch(cell.translate(_PLAIN).strip())):
        raise Malformed(f"{quoted(cell)} is not a whole number. Write one such as 5.")
    if (number := int(found[2].replace(",", ""))) > LARGEST_COUNT:
        raise Malformed(f"a number can be at most {LARGEST_COUNT:,}.")
    return -number if found[1] == "-" else number


def counter_name(cell: str, taken: Collection[str]) -> str:
    name = tidy(cell)
    if not re.search(r"[^\d\s]", name) or re.search(r"[<>=≤≥≠;:|,+]", name) or len(name) > 40:
        raise Malformed(
            "a counter needs a name of up to 40 characters, such as Hope, "
            "with none of < > = ; : | , or +."
        )
    if any(alike(name, other) for other in taken):
        raise Malformed(f"there is already a counter called {quoted(name)}. Rename one.")
    return name


def _counter(written: str, counters: Collection[str]) -> str:
    for name in counters:
        if alike(name.translate(_PLAIN), written.strip()):
            return name
    has = f" This sheet has {listed(counters)}." if counters else ""
    raise Malformed(
        f"there is no counter called {quoted(written)}.{nearest(written, counters) or has} To "
        "make one, add a row with counter in column A, its name in B and its starting number in C."
    )


def effect_in(cell: str, counters: Collection[str]) -> Effect:
    """`Food +1d4; Hope -1`. People also put the amount first."""
    if means_nothing(cell):
        return ()
    parts = [it for part in _BETWEEN_CHANGES.split(cell) if (it := part.strip(" ."))]
    if len(parts) > MOST_CHANGES or any(len(it) > LONGEST_PART for it in parts):
        raise Malformed(
            f"an effect can have at most {MOST_CHANGES} short changes, such as Hope -1."
        )
    return tuple(_change(part.translate(_PLAIN), counters) for part in parts)


def _change(part: str, counters: Collection[str]) -> CounterChange:
    # The longest first, since a counter's name may have a dash, or begin with another's.
    for name in sorted(counters, key=len, reverse=True):
        named = re.escape(name.translate(_PLAIN))
        if found := re.fullmatch(rf"{named}:? ?([-+].*)|([-+].*) {named}", part, re.IGNORECASE):
            return CounterChange(name, _amount(found[1] or found[2]))
    if found := re.fullmatch(r"([^-+]+?):? ?([-+] ?[0-9d(].*)", part, re.IGNORECASE):
        return CounterChange(_counter(found[1], counters), _amount(found[2]))
    example = next(iter(counters), "Hope")
    raise Malformed(
        f"{quoted(part)} is not an effect. Write a counter, a sign and an amount, as in "
        f"“{example} -1” or “{example} +1d4”, with ; between two."
    )


def _amount(written: str) -> int | dice.Expression:
    try:
        read = dice.read(written)
    except Malformed as mistake:
        advice = "Write one such as -1 or +1d4, with ; between two changes."
        is_of_dice = not re.search(r"[^\W\d]{3}", written)
        raise Malformed(
            f"{quoted(written)} is not an amount. {mistake if is_of_dice else advice}"
        ) from None
    if read.comment:
        raise Malformed(
            f"{quoted(read.comment)} follows an amount. Put ; between two changes, and | between "
            "two choices. Words for the players go in the card’s text."
        )
    pools = pools_in(read.term)
    if not pools:
        return max(-LARGEST_COUNT, min(LARGEST_COUNT, dice.roll(read, Chance()).total))
    if sum(it.count for it in pools) > MOST_DICE or any(len(it.faces) > MOST_SIDES for it in pools):
        raise Malformed(f"an amount can have at most {MOST_DICE} dice, of {MOST_SIDES:,} sides.")
    for pool in (it for it in pools if it.reroll):
        if len(pool.faces) > MOST_REROLLED or 2 * sum(map(pool.rerolls, pool.faces)) > len(
            pool.faces
        ):
            raise Malformed(
                f"an amount can reroll at most half of a die of up to {MOST_REROLLED} sides."
            )
    return read


def options_in(cell: str, counters: Collection[str]) -> tuple[Option, ...]:
    """`Share it: Food -2; Hope +1 | Hide it: Hope -1`, or each on a line of its own."""
    if means_nothing(cell):
        return ()
    parts = [it for part in cell.split("|" if "|" in cell else "\n") if (it := part.strip())]
    if not 2 <= len(parts) <= MOST_OPTIONS:
        example = next(iter(counters), "Hope")
        raise Malformed(
            f"a card needs 2 to {MOST_OPTIONS} choices, with | between them, as in "
            f"“Help: {example} -1 | Walk on”."
        )
    options = tuple(_option(part, counters) for part in parts)
    for n, option in enumerate(options):
        if any(alike(option.label, other.label) for other in options[:n]):
            raise Malformed(f"two choices are called {quoted(option.label)}. Reword one.")
    return options


def _option(part: str, counters: Collection[str]) -> Option:
    label, colon, effect = part.rpartition(":")
    has_numbers = re.search(r"[-+] ?d?[0-9(]", part.translate(_PLAIN))
    is_named = any(name.casefold() in effect.casefold() for name in counters)
    if not colon and has_numbers and is_named:
        raise Malformed(f"{quoted(part)} needs a colon between the choice and its effect.")
    # A choice need have no effect, and its own words may have a colon.
    if not (colon and (has_numbers or is_named or means_nothing(effect))):
        label, effect = part, ""
    if not 0 < len(label := tidy(label)) <= LONGEST_LABEL:
        raise Malformed(f"each choice needs 1 to {LONGEST_LABEL} characters before its colon.")
    return Option(label, effect_in(effect, counters))


def condition_in(cell: str, counters: Collection[str]) -> tuple[Clause, ...]:
    """`Hope <= 0`, or several with `and` between."""
    rest, clauses = tidy(cell).translate(_PLAIN), list[Clause]()
    while len(clauses) < MOST_CLAUSES:
        name, sign, rest = [*_SIGN.split(rest, 1), "", ""][:3]
        if not (name.strip() and sign and rest.strip()):
            example = next(iter(counters), "Hope")
            raise Malformed(
                f"{quoted(cell)} is not a condition. Write one such as “{example} <= 0”, or "
                f"“At the end”, or “At the end: {example} >= 3”."
            )
        is_last, other = not _SIGN.search(rest), rest
        if not is_last:
            other, joined, rest = [*re.split(r"(?i)( and |&&?)", rest, maxsplit=1), "", ""][:3]
            if not joined:
                raise Malformed(
                    "put “and” between two conditions that must both hold. "
                    "If either will do, give each an end row of its own."
                )
        is_a_number = re.fullmatch(r"[-+0-9., ]+", other)
        against = whole_number(other) if is_a_number else _counter(other, counters)
        clauses.append(Clause(_counter(name, counters), _SAME_SIGN.get(sign, sign), against))
        if is_last:
            return tuple(clauses)
    raise Malformed(f"a condition can have at most {MOST_CLAUSES} parts.")
