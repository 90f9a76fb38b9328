"""Tells the words round a roll from the roll. What may be a modifier never passes for a comment."""

import re

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

# To some sites, // before a number is division.
_MARK = re.compile(r"#|(?<!:)//(?!\s*[\d(])")
_DICE = r"\b\d*[dw](?:\d+|f\b|%)"
# A bare word is a label only where more dice are added after it. A shorter one may be a modifier.
_LABEL = re.compile(
    r"(?<=[\w%!)\]])(?:\s*\[([^\[\]]*)\]|\s*\(\s*([^\W\d_][^()]*)\)"
    rf"| ([^\W\d_]{{4,}})(?= ?\+ ?(?i:{_DICE})))"
)
_MORE_ROLL = re.compile(
    r"^[\d.,/^=!%<>]*\d|^[/^=!%<>]|^[^\w\s\"'“‘(\[$£€]+\s*\d|[-+*/]\s*\d|\b\d*[dw]\d+\b",
    re.IGNORECASE,
)

_NUMBER = r"(?:[<>=]*\d+\b)"
# These are everyday words too, so "lower the gate" and "double axe" are comments.
_NO_NOUN = r"(?=\W*$|\s*[,;]|\s+(?:\d|(?:of|one|two|three|die|dice|rolls?|results?|damage|it)\b))"
_RANK = (
    r"(?:high(?:er)?|low(?:er)?|best|worst|better|worse|top|bottom|middle|(?:larg|small)e(?:r|st))"
)
_TO_COUNT = "To count successes, write 5d10>=8."
# After a d20 or 2d6, the same words say what the total must be.
_OF_A_POOL = re.compile(
    r"([3-9]|\d\d+)d(\d+ .*\b(hits?|success(es)?) (on|at) (an? )?\d|10 .*\bdiff(iculty)? \d\b)",
    re.IGNORECASE,
)
# What would change the roll if it were understood, with how to write it here.
_ADVICE = {
    r"\b(dis)?adv(antage)?\b|^dis$|^[-+]+$|[\[(][-+]+[\])]": (
        "For advantage write 2d20kh, and for disadvantage 2d20kl."
    ),
    rf"(^\W*|\b(take|use|pick|choose) )(the )?{_RANK}{_NO_NOUN}": (
        "To keep the higher die write 2d20kh, and the lower 2d20kl."
    ),
    rf"\b(doubled|tripled|multiplied|squared)\b|(^\W*|\broll )(double|triple|twice){_NO_NOUN}": (
        "To multiply, write 2d6 * 2."
    ),
    rf"\b(drop|keep|lowest|highest|[kd][hl])\b|d\d+d\d|\b(k|[kd][hl]){_NUMBER}"
    rf"|\b(discard|remove|ignore) (the )?(ones?|1s|{_RANK}){_NO_NOUN}": (
        "To keep or drop, write 4d6kh3 or 4d6dl1."
    ),
    rf"\b(explod\w*|i?e|i?e{_NUMBER})\b|^(open.ended|compounding|penetrating)$": (
        "To explode, write 3d6!."
    ),
    rf"\breroll\w*|\b(i?r|r[roa]){_NUMBER}": "To reroll, write 2d6r1, or 2d6ro1 for once only.",
    rf"\b(t|tn|cs){_NUMBER}|^(t|tn|target) \d"
    r"|^count(ing)? (\d|(ones|fives|sixes|tens|hits|successes)\b)": _TO_COUNT,
    rf"\bc?f{_NUMBER}": "Failures cannot be taken off successes.",
    rf"\b(plus|minus|times)\b|\bx{_NUMBER}|^(add|subtract|less) (\d+|one|two|three)$": (
        "Write sums with + - and *."
    ),
    r"\b(half|halved?|quartered|divided? by|round(ed)? (up|down))\b|^//?\s*\d|[÷∕⁄½¼]": (
        "Rolls have no division, since games round it differently."
    ),
    r"^(with )?(an? |one |two )?(boons?|banes?|edge|snag|rote|aces|elven accuracy|brutal \d+)$": (
        "That is one game’s own way to change a roll. Write out the dice that it means."
    ),
    # Every site has modifiers of its own, but they look alike. DC15 and its like are no modifiers.
    rf"^(?!dc|ac|hp|xp|cr|lv|vs)[a-z]{{1,3}}{_NUMBER}|\b(m[ia]|min|max){_NUMBER}"
    r"|^(min(imum)?|max(imum)?|i[er]|r[ro]|c[sf]|m[ia]|[b-hj-z]) \d+\b"
    r"|^([b-hj-z]|ir|r[ro]|xo|c[sf]|s[ad]|min|max|maximi[sz]ed)$|^(bonus|penalty) di(c?e)$": (
        "That looks like a modifier, and is none of ours."
    ),
}


def split_at_mark(text: str) -> tuple[str, str]:
    """What stands before # or //, and the comment after it."""
    mark = _MARK.search(text)
    return (text[: mark.start()], text[mark.end() :].strip()) if mark else (text, "")


def without_labels(text: str, roll: re.Pattern[str]) -> tuple[str, list[str]]:
    """From `2d6 fire + 1d4 (cold)`. Brackets further on, within a comment, stay there."""
    labels: list[str] = []
    for label in _LABEL.finditer(text):
        words = (label[1] or label[2] or label[3] or "").strip()
        before = text.partition(label[0])[0].rstrip()
        if roll.fullmatch(before) and not has_dice(words):
            _refuse_modifiers(words)
            labels.append(words)
            text = text.replace(label[0], " ", 1)
    return " ".join(text.split()), labels


def unmarked(roll: str, rest: str) -> str:
    """What follows the roll, if it can only be a comment."""
    words = rest.strip(" ,:")
    _refuse_modifiers(words)
    if _OF_A_POOL.match(f"{roll} {words}"):
        raise _refusal(_TO_COUNT, words)
    if rest and (rest[0] not in " ,:" or _MORE_ROLL.search(words)):
        raise unreadable(rest)
    return words


def has_dice(comment: str) -> bool:
    return bool(re.search(_DICE, comment, re.IGNORECASE))


def unreadable(rest: str) -> Malformed:
    where = f"{quoted(rest)} cannot be read as dice" if rest else "There is nothing to roll"
    return Malformed(f"{where}. Write a roll like 2d6 + 1, and start any comment with #.")


def _refuse_modifiers(words: str) -> None:
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, words, re.IGNORECASE):
            raise _refusal(advice, words)


def _refusal(advice: str, words: str) -> Malformed:
    return Malformed(f"{advice} If {quoted(words)} is only a comment, put # before it.")
