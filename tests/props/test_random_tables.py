import io
import json
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.engine import Chance, Refusal
from tableside.engine.chance import Scripted
from tableside.props.random_tables import RandomTable, Row, read

WEATHER = [(1, 3, "Drizzle, all day"), (4, 5, "Café fog"), (6, 6, "Frogs")]


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def of(text, name=""):
    return read(text.encode(), name)


def workbook(*cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in cells:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def foundry(formula, *results):
    return json.dumps({"name": "Weather", "formula": formula, "results": results})


@pytest.mark.parametrize(
    "text",
    [
        "Weather\n1-3 Drizzle, all day\n4–5 Café fog\n6 Frogs",
        "d6 Weather\n1-3.\tDrizzle, all day\n\n4-5) Café fog\n(6) Frogs\n",
        "Weather\nd6 Result\n1 - 3 Drizzle,\nall day\n4 – 5 Café\nfog\nd6 Result\n6 Frogs",
        "Weather (1d6)\n1-3\nDrizzle, all day\n4-5\nCafé fog\n6\nFrogs",
        (
            "## Weather\n\n| d6 | Result |\n|:--|---|\n| 1-3 | "
            "Drizzle, all day |\n| 4-5 | **Café** fog |\n| 6 | Frogs |"
        ),
        'd6,Weather\n1-3,"Drizzle, all day"\n,\n4-5,Café fog\n6,Frogs',
        "sep=;\nWeather;\nRoll;Result\n1-3;Drizzle, all day\n4-5;Café fog\n6;Frogs",
        "d6\tWeather\n3-Jan\tDrizzle, all day\n5-Apr\tCafé fog\n6\tFrogs",
        'Weather,,\nlow,high,text\n1,3,"Drizzle, all day"\n4,5,Café fog\n6,6,Frogs',
        foundry(
            "1d6",
            {"range": [4, 5], "weight": 9, "description": "<p>Caf&eacute;<br>fog</p>"},
            {"range": [1, 3], "text": "Drizzle, <b>all</b> day"},
            {"range": [6, 6], "name": "Frogs", "description": ""},
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_every_form_reads_as_the_same_table(text, encoding):
    table = read(text.replace("\n", "\r\n").encode(encoding))
    assert (table.title, table.die, rows(table), table.warnings) == ("Weather", "d6", WEATHER, [])


def test_a_workbook_reads_even_where_it_has_made_dates_of_the_ranges():
    cells = [
        ["d6", "Result"],
        [date(2026, 1, 3), "Drizzle, all day"],
        [],
        [date(2026, 5, 4), "Café fog"],
        [6.0, "Frogs"],
    ]
    table = read(workbook(*([None, *row] for row in cells)), "Weather.xlsx")
    assert (table.title, rows(table)) == ("Weather", WEATHER)


@pytest.mark.parametrize(
    ("text", "name", "entries"),
    [
        ("Rain, then hail\nSun, then rain\nFog, then more", "", None),
        ("2d6 goblins\n3 wolves\n10 bats\nA bear", "", None),
        ("d3 Beasts\n2 wolves\nA bear\nBats", "", ["2 wolves", "A bear", "Bats"]),
        ("Beasts\n- Wolves\n- A very\n  long bear", "", ["Wolves", "A very long bear"]),
        ('Result\n"Rain, then hail"\nFog', "a.csv", ["Rain, then hail", "Fog"]),
        ("Shop,\nItem,Price\nRope,cheap\nHorse,dear", "a.csv", ["Rope — cheap", "Horse — dear"]),
        ("```text\n\x1b[32mRain\x1b[0m\nFog\n```", "", ["Rain", "Fog"]),
        ("Item,Price\nRope,cheap\nHorse,dear", "a.csv", ["Rope — cheap", "Horse — dear"]),
        (
            "1. You find\n3 coins\n2. Nothing\n3. A boot",
            "",
            ["You find 3 coins", "Nothing", "A boot"],
        ),
        (
            "1 You find\n20 coins\n2 Nothing\n3 A well-\nworn boot",
            "",
            ["You find 20 coins", "Nothing", "A well-worn boot"],
        ),
    ],
)
def test_entries_are_told_from_numbers_headings_and_wrapped_lines(text, name, entries):
    expected = entries or text.splitlines()
    assert rows(of(text, name)) == [(n, n, entry) for n, entry in enumerate(expected, 1)]


@pytest.mark.parametrize(
    ("numbers", "die", "last"),
    [
        ([f"{a}{b}" for a in "123456" for b in "123456"], "d66", (66, 66)),
        (["11-16", "21-36", "41-66"], "d66", (41, 66)),
        (range(2, 13), "2d6", (12, 12)),
        (["3-10", "11-18"], "3d6", (11, 18)),
        (["01-50", "51-95", "96-00"], "d100", (96, 100)),
        ([*range(1, 10), 0], "d10", (10, 10)),
        (range(10), "d10-1", (9, 9)),
        (range(1, 8), "d7", (7, 7)),
    ],
)
def test_the_die_comes_from_the_rows(numbers, die, last):
    table = of("\n".join(f"{n}. Entry" for n in numbers))
    assert (table.die, rows(table)[-1][:2], table.warnings) == (die, last, [])


@pytest.mark.parametrize(
    ("text", "die", "expected"),
    [
        ("Item,Weight\nCopper,3\nGold,1", "d4", "1-3 Copper; 4-4 Gold"),
        ("Chance,Item\n80%,Copper\n20%,Gold", "d100", "1-80 Copper; 81-100 Gold"),
        (
            "1 A cart and\n2 mules\n2 Wolves\n3 Rain",
            "d3",
            "1-1 A cart and 2 mules; 2-2 Wolves; 3-3 Rain",
        ),
        ("1. Rain 2. Sun 3. Fog", "d3", "1-1 Rain; 2-2 Sun; 3-3 Fog"),
        ("1. Rain\n1. Sun", "d2", "1-1 Rain; 2-2 Sun"),
        ("1- Rain\n2- Sun", "d2", "1-1 Rain; 2-2 Sun"),
        (
            "2d6 Mood\n5 or less Cross\n6 to 8 Calm\n9 or more Glad",
            "2d6",
            "2-5 Cross; 6-8 Calm; 9-12 Glad",
        ),
        ("2d6 Mood\n6- Cross\n7-9 Calm\n10+ Glad", "2d6", "2-6 Cross; 7-9 Calm; 10-12 Glad"),
        ("d12+d8 Beasts\n2-5 Rat\n6-20 Owl", "d12+d8", "2-5 Rat; 6-20 Owl"),
        ("d10 X\n1-6 Rat\n7-9 Owl\n0 Elk", "d10", "1-6 Rat; 7-9 Owl; 10-10 Elk"),
        ("1 Ann 3 Eve\n2 Bob 4 Fay", "d4", "1-1 Ann; 2-2 Bob; 3-3 Eve; 4-4 Fay"),
        (
            "|d4|Name|d4|Name|\n|-|-|-|-|\n|1|Ann|3|Eve|\n|2|Bob|4|Fay|",
            "d4",
            "1-1 Ann; 2-2 Bob; 3-3 Eve; 4-4 Fay",
        ),
    ],
)
def test_other_ways_that_tables_are_written(text, die, expected):
    table = of(text)
    read_as = "; ".join("{}-{} {}".format(*row) for row in rows(table))
    assert (table.die, read_as, table.warnings) == (die, expected, [])


def test_a_d66_can_be_a_grid():
    grid = [["d66", *"123456"], *([a, *(f"Cell {a}{b}" for b in "123456")] for a in "123456")]
    table = of("\n".join(map("\t".join, grid)))
    assert (table.die, table.at(35), table.warnings) == ("d66", "Cell 35", [])


def test_a_die_one_larger_than_the_last_row_is_mended_and_said_so():
    table = of(foundry("1d4", *({"range": [n, n], "text": "x"} for n in (1, 2, 3))))
    assert table.die == "d3"
    assert table.warnings == [
        "The die is given as d4, but the rows run from 1 to 3, so it is read as d3."
    ]


def test_gaps_overlaps_and_unreachable_rows_are_warned_of_and_rolled_round():
    table = of("d8 Faults\n1-2. A\n2-3. B\n6-8. C\n7. D\n9. E")
    assert table.warnings == [
        "There is a gap at 4–5. A roll that lands there is rolled again.",
        "There is an overlap at 2–3. The earlier row is used.",
        "On d8, these rows can never come up: 7 “D” and 9 “E”.",
    ]
    rolled = {table.roll(Chance(seed)) for seed in range(100)}
    assert rolled == {(1, "A"), (2, "A"), (3, "B"), (6, "C"), (7, "C"), (8, "C")}


@pytest.mark.parametrize(
    "text",
    [
        "- a\n" + "bbbbbbbbb\n" * 2000,
        "1," + "x" * 4_000_000,
        json.dumps({"results": [{"text": "@a[[<a <!--" * 3000}]}),
    ],
    ids=["wrapped", "one line", "brackets"],
)
def test_a_row_past_its_limit_is_refused(text):
    with pytest.raises(Refusal, match="A row can have at most 10,000 characters"):
        of(text)


def test_a_table_kept_with_a_vast_row_still_rolls_and_shows_the_start_of_it():
    kept = RandomTable("Saga", "d1", [Row(1, 1, "x" * 20_000)])
    assert kept.roll(Chance(1)) == (1, "x" * 10_000 + "…")


def test_a_table_kept_with_666_rows_on_a_d666_still_reaches_them_all():
    kept = RandomTable("Names", "d666", [Row(n, n, f"Name {n}") for n in range(1, 667)])
    assert [kept.roll(Scripted(draws))[0] for draws in ([1], [170], [667, 666])] == [1, 170, 666]


def test_a_workbook_is_read_past_any_number_of_blank_rows():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["A50000"] = "Near", "Far"
    book.save(file)
    assert [row.text for row in read(file.getvalue()).rows] == ["Near", "Far"]


@pytest.mark.slow
@pytest.mark.parametrize("row", ["Entry {n}", "{n}. Entry", "{n},Entry"])
def test_20000_rows_are_taken_and_no_more(row):
    lines = [row.format(n=n) for n in range(1, 20_002)]
    assert of("\n".join(lines[:-1])).die == "d20000"
    with pytest.raises(Refusal, match="at most 20,000 rows"):
        of("\n".join(lines))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no table there"),
        (b"x" * (5 * 2**20 + 1), "at most 5 MB"),
        (b"# Part\n- A\n" * 501, "at most 500 tables"),
        (b"A\n" * 100_001, "100,000 lines"),
        (b"1" + b",A" * 250 + b"\n2,A", "at most 250 columns"),
        (b"%PDF-1.7", "That is a PDF"),
        (b"PK\x03\x04 broken", "cannot be read as an xlsx"),
        (b'{"name": "Bob"}', "missing required field `results`"),
        (b"d4 Far\n7. A\n8. B", "can never land"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_table_is_refused_with_the_cause(data, reason):
    with pytest.raises(Refusal, match=reason):
        read(data)


@given(
    st.lists(
        st.sampled_from([*'120-,;|\t\n\n\n .)"+a', "00", "d6", "---", "66", "|-|"]), max_size=25
    ),
    st.sampled_from(["", "a.csv"]),
)
def test_anything_is_refused_or_can_be_rolled(words, name):
    try:
        table = of("".join(words), name)
        _, text = table.roll(Chance(1))
    except Refusal:
        return
    assert text in [row.text for row in table.rows if row.text]


def test_a_row_that_runs_past_its_die_is_pointed_out():
    table = read(b"d4,Sky\n1-3,Clear\n4-6,Storm", "sky.csv")
    assert table.warnings == ["On d4, only part of 4–6 can come up."]
