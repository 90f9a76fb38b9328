"""Reads dice notation. What it cannot be sure of, it refuses: nothing is dropped in silence."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate, islice
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.props.dice import comments
from tableside.props.dice.terms import Expression, Joined, Negative, Pool, Term, Test, pools_in

LONGEST = 200
MOST_DICE = 200
MOST_SIDES = 100_000
LARGEST_NUMBER = 1_000_000
DEEPEST = 10

_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "≥": ">=", "≤": "<="} | _FULL_WIDTH)

_TEST = r"\s*(?:>=|<=|=|>|<)\s*-?[0-9]+"
_MODIFIER = (
    rf"(?P<keep>k[hl]?|d[hl])(?P<kept>[0-9]*)|(?P<explode>!)"
    rf"|(?P<reroll>ro?)(?P<on>[0-9]+|{_TEST})|(?P<count>cs)?(?P<success>{_TEST})"
)
# A modifier may stand apart, but "2d6 khaki" and "1d20 r2d2" have comments.
_WORD_ENDS = r"(?=x\s*[0-9(]|[^\w.!]|\.(?![0-9])|$)"
_DIE = r"(?P<dice>[0-9]*)\s?[dw](?:\s(?=[0-9]))?(?P<die>[0-9]+|f|%)"
_POOL = re.sub(r"\?P<\w+>", "?:", rf"{_DIE}(?:\s*(?:{_MODIFIER}))*") + _WORD_ENDS
_TIMES = r"\*|x(?=\s*[0-9(])"
_ROLL = re.compile(rf"(?:\s*(?:{_POOL}|[0-9]+{_WORD_ENDS}|{_TIMES}|[-+()]))*", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d,dDwW])[1-9]\d{0,2}(?:,\d{3})+\b|(?<=\d)(?:,000)+\b")
_BANG = re.compile(r" !(?= ?[^\W\d])")

_GRAMMAR = rf"""
    ?sum: product | sum ADD product -> joined
    ?product: signed | product TIMES signed -> joined
    ?signed: atom | ADD signed -> signed
    ?atom: POOL -> pool | NUMBER -> number | "(" sum ")"
    POOL.2: /{_POOL}/i
    NUMBER: /[0-9]+/
    ADD: "+" | "-"
    TIMES: /{_TIMES}/i
    %ignore " "
"""


@lru_cache(maxsize=256)
def read(typed: str) -> Expression:
    if len(typed) > LONGEST:
        raise Malformed(f"A roll can be at most {LONGEST} characters long.")
    text, marked = comments.split_at_mark(tidy(typed))
    plain = re.sub(r"^\[\[(.*)\]\]$", r"\1", text.translate(_PLAIN).strip())
    plain = re.sub(r"^[/!]?r(oll)? ", "", plain, flags=re.IGNORECASE)
    if re.match(r"\d+\s*x\s*\d*[dw]", plain, re.IGNORECASE):
        raise Malformed(
            "Some sites read that as several rolls. To multiply, write * in place of x."
        )
    plain = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), plain)
    plain, labels = comments.without_labels(plain, _ROLL)
    plain, after_bang = _split_at_bang(plain)
    found = _ROLL.match(plain)
    roll, rest = (found[0], plain[found.end() :]) if found else ("", plain)
    words = comments.unmarked(roll, rest)
    if not roll:
        raise comments.unreadable(rest)
    term = _term(roll)
    if comments.has_dice(marked) and not any(pools_in(term)):
        raise Malformed(
            "Some sites read that as several rolls. Here # starts a comment, so no dice would be "
            "rolled. Make each roll by itself."
        )
    named = ", ".join(filter(None, [*labels, words]))
    return Expression(term, " ".join(filter(None, (named, after_bang, marked))))


def _split_at_bang(text: str) -> tuple[str, str]:
    """Some bots start a comment with a ! that stands apart."""
    bang = _BANG.search(text)
    if not bang or not _ROLL.fullmatch(roll := text[: bang.start()]) or _ROLL.fullmatch(text):
        return text, ""
    words = text[bang.end() :].strip()
    try:
        _term(f"{roll}!")
    except Malformed:
        return roll, words
    raise Malformed(
        f"That ! may explode the dice, or start a comment. For the one write {roll}!, "
        f"and for the other put # before {quoted(words)}."
    )


def _term(roll: str) -> Term:
    if max(accumulate((c == "(") - (c == ")") for c in roll)) > DEEPEST:
        raise Malformed(f"Brackets can be at most {DEEPEST} deep.")
    try:
        term = cast(Term, _parser().parse(roll))
    except UnexpectedInput:
        raise Malformed(f"{quoted(roll)} has a sign, a number or a bracket missing.") from None
    if sum(pool.count for pool in pools_in(term)) > MOST_DICE:
        raise Malformed(f"A roll can have at most {MOST_DICE} dice.")
    return term


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Terms())


@v_args(inline=True)
class _Terms(Transformer[Token, Term]):
    def joined(self, left: Term, sign: Token, right: Term) -> Term:
        return Joined(left, str(sign) if sign in "+-" else "*", right)

    def signed(self, sign: Token, term: Term) -> Term:
        return Negative(term) if sign == "-" else term

    def number(self, digits: Token) -> Term:
        if int(digits) > LARGEST_NUMBER:
            raise Malformed(f"A number in a roll can be at most {LARGEST_NUMBER:,}.")
        return int(digits)

    def pool(self, text: Token) -> Term:
        return _pool(text.strip().lower())


def _pool(text: str) -> Pool:
    found = re.match(_DIE, text)
    assert found
    count, die = int(found["dice"] or 1), found["die"].upper()
    die = "%" if die == "00" else die
    if not 1 <= count <= MOST_DICE:
        raise Malformed(f"A roll can have from 1 to {MOST_DICE} dice, not {count:,}.")
    if die.isdecimal() and not 1 <= int(die) <= MOST_SIDES:
        raise Malformed(f"A die can have from 1 to {MOST_SIDES:,} sides, not {int(die):,}.")
    pool = Pool(count, die.lstrip("0"))
    for modifier in re.finditer(_MODIFIER, text[found.end() :]):
        pool = _modified(pool, modifier, text)

    last_faces = list(islice((f for f in pool.faces if pool.once or not pool.rerolls(f)), 2))
    if not last_faces:
        raise Malformed(f"{text} would be rerolled for ever.")
    if pool.explodes and last_faces == [pool.faces[-1]]:
        raise Malformed(f"{text} always explodes, so it would never stop.")
    if pool.success and not any(map(pool.success, pool.faces)):
        raise Malformed(
            f"That counts each die, not the total, and no d{pool.die} shows {pool.success}."
        )
    if pool.explodes and pool.keep:
        raise Malformed("Sites differ on which exploded dice are kept. Explode or keep, not both.")
    return pool


def _modified(pool: Pool, modifier: re.Match[str], text: str) -> Pool:
    twice = Malformed(f"{quoted(text)} says the same sort of thing twice.")
    if modifier["explode"]:
        if pool.explodes:
            raise Malformed("Write one !. Unless dice are counted, !! would give the same total.")
        return replace(pool, explodes=True)
    if how := modifier["reroll"]:
        if pool.reroll and pool.once != (how == "ro"):
            raise twice
        return replace(pool, reroll=(*pool.reroll, _test(modifier["on"])), once=how == "ro")
    if how := modifier["keep"]:
        number = int(modifier["kept"] or 1)
        keep = number if how[0] == "k" else pool.count - number
        if pool.keep:
            raise twice
        if not 1 <= keep <= pool.count:
            raise Malformed(f"{text} must keep from 1 to {pool.count} of its dice.")
        return replace(pool, keep=keep, lowest=how in ("kl", "dh"))
    if pool.success:
        raise twice
    if pool.explodes and not modifier["count"]:
        raise Malformed(
            "After !, some sites read that as when to explode. To count, put cs before it."
        )
    test = _test(modifier["success"])
    is_a_total = pool.count > 1 and test.sign == "<=" and test(pool.faces[-1])
    if is_a_total and not modifier["count"]:
        raise Malformed(f"That counts each die, not the total, and every d{pool.die} shows {test}.")
    return replace(pool, success=test)


def _test(text: str) -> Test:
    digits = text.strip(" <>=")
    sign, number = text.removesuffix(digits).strip() or "=", int(digits)
    if sign in (">", "<"):
        more, strictly = ("more", number + 1) if sign == ">" else ("less", number - 1)
        raise Malformed(
            f"A bare {sign} means different things on different sites. Which do you mean: "
            f"{sign}={number} ({number} or {more}), or {sign}={strictly} ({more} than {number})?"
        )
    return Test(sign, number)
