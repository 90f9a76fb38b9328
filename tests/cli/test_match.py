import json
import subprocess

import pytest

from tests.support.server import TABLESIDE


def match(words, lines=b""):
    command = [*TABLESIDE, "match", *words.split()]
    return subprocess.run(command, input=lines, capture_output=True, timeout=60)


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("--target 7 3 4 9 --json", '{"sum": "3 + 4"}'),
        ("--target 7 --all 3 4 99 --json", '{"sum": null}'),
        ("--target 24 --all --division fractions 3 3 8 8", "24 = 8 / (3 - 8 / 3)"),
        ("--target 24 --all 3,3,8,8", "No sum of all of 3, 3, 8, 8 makes 24."),
    ],
)
def test_match(words, printed):
    result = match(words)
    assert (result.returncode, result.stdout.decode().strip()) == (0, printed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_are_read_however_they_were_saved(encoding):
    result = match("--json -", "7: 3 4 9\r\n\r\n 5 :\tA, 1\r4：８\u00a02".encode(encoding))
    assert [json.loads(line)["sum"] for line in result.stdout.splitlines()] == [
        "3 + 4",
        None,
        "8 / 2",
    ]


@pytest.mark.parametrize(
    ("words", "lines", "reason"),
    [
        ("3 4", b"", "Give either --target"),
        ("--target 7 1 2 3 4 5 6 7", b"", "Give 1 to 6 values, not 7"),
        ("--target 7 100", b"", "from 1 to 99, not “100”"),
        ("--target x 1", b"", "The target must be a whole number"),
        ("-", b"7: 7\n7 3 4", "Line 2: “7 3 4” must look like 7: 3 4 9"),
        ("-", b"7" * 5000, "at most 1,000 characters"),
    ],
)
def test_bad_input_gets_one_line(words, lines, reason):
    result = match(words, lines)
    [line] = result.stderr.decode().splitlines()
    assert (result.returncode, reason in line) == (2, True), line
