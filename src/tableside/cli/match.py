"""`tableside match`."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator
from typing import Annotated
from unicodedata import normalize

import typer

from tableside.cli.options import Json
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.props import solver, sums

Puzzle = tuple[int, list[int]]
LONGEST_LINE = 1000


def match(
    values: Annotated[
        list[str],
        typer.Argument(help="Up to six values from 1 to 99. Or -, to read lines like '7: 3 4 9'."),
    ],
    target: Annotated[str | None, typer.Option(metavar="N", help="The number to make.")] = None,
    use_all: Annotated[bool, typer.Option("--all", help="Every value must be used.")] = False,
    division: Annotated[sums.Division, typer.Option(help="The rule for division.")] = "exact",
    as_json: Json = False,
) -> None:
    """Find a sum of the values that makes the target."""
    if (values == ["-"]) == (target is not None):
        raise Malformed("Give either --target and some values, or - alone to read lines.")
    puzzles = _from_lines() if target is None else [_puzzle(target, " ".join(values))]
    for goal, numbers in puzzles:
        if use_all:
            sum = solver.using_all(numbers, goal, division)
        else:
            sum = found[1] if (found := solver.using_some(numbers, goal, division)) else None
        if as_json:
            print(json.dumps({"sum": None if sum is None else sums.written(sum)}))
        elif sum is None:
            all_of = "all of " if use_all else ""
            print(f"No sum of {all_of}{', '.join(map(str, numbers))} makes {goal}.")
        else:
            print(f"{goal} = {sums.written(sum)}")


def _from_lines() -> Iterator[Puzzle]:
    for number, line in enumerate(_lines(), 1):
        target, colon, values = normalize("NFKC", line).partition(":")
        try:
            if colon:
                yield _puzzle(target, values)
            elif target.strip():
                raise Malformed(f"{quoted(line)} must look like 7: 3 4 9.")
        except Malformed as error:
            raise Malformed(f"Line {number}: {error}") from None


def _lines() -> Iterator[str]:
    """Standard input, however it was saved, a line as soon as it comes."""
    stream = sys.stdin.buffer
    assert isinstance(stream, io.BufferedReader)
    start = stream.peek(2)[:2]
    # PowerShell and Notepad write UTF-16.
    marks = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
    text = io.TextIOWrapper(stream, marks.get(start, "utf-8-sig"), errors="replace")
    while line := text.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise Malformed(f"A line can be at most {LONGEST_LINE:,} characters long.")
        yield line


def _puzzle(target: str, values: str) -> Puzzle:
    numbers = [
        _number(word, "A value", solver.LARGEST_NUMBER) for word in re.findall(r"[^\s,;]+", values)
    ]
    if not 1 <= len(numbers) <= solver.MOST_NUMBERS:
        raise Malformed(f"Give 1 to {solver.MOST_NUMBERS} values, not {len(numbers)}.")
    return _number(target.strip(), "The target", 10**12), numbers


def _number(word: str, what: str, most: int) -> int:
    if word.upper() == "A":
        return 1
    if not (word.isdecimal() and len(word) < 20 and 1 <= int(word) <= most):
        raise Malformed(f"{what} must be a whole number from 1 to {most:,}, not {quoted(word)}.")
    return int(word)
