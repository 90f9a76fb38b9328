"""Where a file can mean two things: what was asked, and what the reader chose or we took."""

from collections.abc import Mapping

from msgspec import Struct

from tableside.engine import listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import alike, quoted

CHOICES = {
    "table": "Which table?",
    "column": "Which column gives the rolls or the chances?",
    "result": "Which column gives the results?",
    "header": "Is the first row a header?",
    "numbers": "Are the numbers in the lines their rolls or chances?",
    "strays": "What are the lines that have no number?",
}
"""Each is a flag of `tableside rolltable`, a parameter of the API, and asked in the preview."""

_LISTED = 12


class Ambiguity(Struct, frozen=True):
    name: str
    asks: str
    options: dict[str, str]
    """Each answer, and its label."""
    taken: str
    doubt: str = ""
    """What the table is warned of, until the question is answered."""

    @property
    def answers(self) -> str:
        return _spelled(self.options)


class Questions:
    def __init__(self, chosen: Mapping[str, str] | None = None) -> None:
        self._chosen = {name: answer for name, answer in (chosen or {}).items() if answer}
        self.asked: dict[str, Ambiguity] = {}

    def ask(self, name: str, options: dict[str, str], usual: str, doubt: str = "") -> str:
        """Gives what was chosen, or else `usual`. With no `doubt`, the reader is not troubled."""
        if self.is_answered(name):
            usual, doubt = _matching(name, self._chosen[name], options), ""
        if name in self.asked and self.asked[name].doubt not in doubt:  # Of an earlier page.
            doubt = f"{self.asked[name].doubt} {doubt}".strip()
        self.asked[name] = Ambiguity(name, CHOICES[name], options, usual, doubt)
        return usual

    def whether(self, name: str, usual: bool, doubt: str = "") -> bool:
        return self.ask(name, {"yes": "Yes", "no": "No"}, "yes" if usual else "no", doubt) == "yes"

    def is_answered(self, name: str) -> bool:
        return name in self._chosen

    def has_raised(self, name: str) -> bool:
        """Whether the reader has been warned of it, or has answered it."""
        return self.is_answered(name) or (name in self.asked and bool(self.asked[name].doubt))

    def warnings(self) -> list[str]:
        idle = [name for name in self._chosen if name not in self.asked]
        return [question.doubt for question in self.asked.values() if question.doubt] + [
            f"The choice of {quoted(name)} makes no difference to this table." for name in idle
        ]


def _matching(name: str, answer: str, options: dict[str, str]) -> str:
    """An option may be given by its label too."""
    for option, written in [*((key, key) for key in options), *options.items()]:
        if alike(answer.strip(), written):
            return option
    raise Malformed(f"{CHOICES[name]} It cannot be {quoted(answer)}. Choose {_spelled(options)}.")


def _spelled(options: dict[str, str]) -> str:
    """`1 (“Moor”), 2 (“Fen”) or none`."""
    words = [
        f"{key} ({quoted(label)})" if key.isdecimal() else key for key, label in options.items()
    ]
    return listed(words if len(words) <= _LISTED else [*words[:_LISTED], "a later one"], "or")
