import json

from typer.testing import CliRunner

from tableside.cli import app
from tableside.props.random_tables import CHOICES
from tests.cli.test_commands import refused, run


def test_a_seeded_roll_repeats_and_says_how_it_was_read():
    once, again = (run("roll", "4d6kh3", "+", "1", "--seed", 1, "--json").stdout for _ in range(2))
    rolled = json.loads(once)
    assert (once, rolled["read_as"]) == (again, "4d6 (keep the highest 3) + 1")
    assert rolled["total"] == 1 + sum(sorted(die["face"] for die in rolled["dice"])[1:])
    assert "Read as: -1d4" in run("roll", "-1d4").stdout


def test_odds_are_exact_and_charted():
    assert json.loads(run("roll", "3d6", "--odds", "--json").stdout)["odds"]["3"] == "1/216"
    chart = run("roll", "d6!", "--odds").stdout
    assert all(part in chart for part in ("16.67%", "█", "<0.01%", "cut off"))


def test_bad_input_gets_one_line(tmp_path):
    assert "Which do you mean" in refused(run("roll", "5d10>8", "--json"))
    assert "No such file" in refused(run("rolltable", tmp_path / "none.csv"))


def test_rolltable(tmp_path):
    file = tmp_path / "weather.txt"
    file.write_text("1-3 Rain\x1b[2J\n5-6 Fog")
    table = json.loads(run("rolltable", file, "--json").stdout)
    assert (table["title"], table["die"], table["rows"][1]) == (
        "weather",
        "d6",
        {"low": 5, "high": 6, "text": "Fog"},
    )
    printed = run("rolltable", file).stdout
    assert ("Warning: There is a gap at 4" in printed, "Rolled" in printed, "\x1b" in printed) == (
        True,
        True,
        False,
    )


def test_rolltable_says_which_flag_settles_a_doubt(tmp_path):
    file = tmp_path / "roads.csv"
    file.write_text("Day,Night,Met\n1-3,1,Monk\n4,2-4,Thief")

    def printed(*flags):
        return CliRunner().invoke(app, ["rolltable", str(file), *flags]).stdout

    assert "give --column with 1 (“Day”), 2 (“Night”) or none." in printed()
    table = json.loads(printed("--column", "Night", "--json"))
    assert (table["rows"][1], table["warnings"]) == ({"low": 2, "high": 4, "text": "Thief"}, [])
    assert (table["questions"][1]["name"], table["questions"][1]["taken"]) == ("column", "2")
    assert all(f"--{name} " in printed("--help") for name in CHOICES)
