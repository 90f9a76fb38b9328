"""A sheet, as it was saved, to what it says."""

import re
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.engine import Malformed
from tableside.props import prose
from tableside.sheet_games import FORMATS, rewriting
from tableside.sheet_games.playbook import in_words
from tests.support.sheets import FORKS, LAMP, cells, read, rows_of, template, workbook, written

HEAD = "Deck,Heading,Text,Effect,Choices\ncounter,Hope,3\ncounter,Bread and salt,2\n"


def gist(book):
    """All but where in the sheet each thing stood."""
    decks = [
        (deck.kind, deck.draws, [[astuple(slip)[1:] for slip in pile] for pile in deck.piles])
        for deck in book.decks
    ]
    return book.format, book.title, book.counters, book.ends, book.roles, decks


def each(change):
    return lambda rows: written([[change(cell) for cell in row] for row in rows])


WAYS = {
    "semicolons": lambda rows: written(rows, ";"),
    "tabs": lambda rows: written(rows, "\t"),
    "a stated separator": lambda rows: "sep=;\n" + written(rows, ";"),
    "a byte-order mark": lambda rows: written(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: written(rows, "\t").encode("utf-16"),
    "old Mac line ends": lambda rows: written(rows).replace("\r\n", "\r"),
    "a workbook": lambda rows: workbook(Notes=[["Ideas"]], Game=rows),
    "stray spaces": each(lambda cell: f"  {cell}\u00a0"),
    "empty rows": lambda rows: written(it for row in rows for it in ([], row, [""] * 5)),
    "a title above": lambda rows: written([["My game"], [], *rows]),
    "an empty first column": lambda rows: written(["", *row] for row in rows),
    "capitals": lambda rows: written(
        [row[0].upper(), row[1].upper() if row[0] == "option" else row[1], *row[2:]] for row in rows
    ),
    "1.0 for 1": each(lambda cell: f"{cell}.0" if cell.isdecimal() else cell),
    "1,0 for 1": lambda rows: written(
        ([f"{row[0]},0" if row[0].isdecimal() else row[0], *row[1:]] for row in rows), ";"
    ),
    "wide digits": lambda rows: written([row[0].replace("1", "１"), *row[1:]] for row in rows),
    "a code fence": lambda rows: f"```csv\n{written(rows)}```",
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("format", FORMATS)
def test_a_sheet_reads_the_same_however_it_was_saved(format, way):
    clean = read(template(format))
    assert (clean.format, clean.left_out, clean.doubts) == (format, [], [])
    assert gist(read(WAYS[way](rows_of(template(format))))) == gist(clean)


def test_a_line_break_within_a_cell_is_kept():
    [slip] = read('Deck,Heading,Text\r\n1,"Two\r\nlines","One\r\nTwo\r\n\r\nThree"').every_slip()
    assert (slip.heading, slip.text) == ("Two lines", "One\nTwo\n\nThree")
    assert prose.as_html(slip.text) == "<p>One<br>\nTwo</p>\n<p>Three</p>\n"


def test_a_sheet_with_no_titles_loses_no_card():
    assert [it.heading for it in read("1,First,a\n1,Second,b").every_slip()] == ["First", "Second"]


@pytest.mark.parametrize(
    ("limits", "draws"),
    [("", [5, 4]), ('"2,3"', [2, 3]), ('"0,2,3"', [2, 3]), ("2,3", [2, 3]), ("9", [5, 4])],
)
def test_cards_drawn_per_deck_begins_with_deck_1_unless_it_begins_with_0(limits, draws):
    cards = "".join(f"{deck},,Card {n}\n" for deck in (1, 2) for n in range(5))
    book = read(f"Deck,Heading,Text\noption,cardsDrawnPerDeck,{limits}\n{cards}")
    assert [deck.draws for deck in book.decks] == [*draws, 1]
    assert book.decks[-1].piles[0][0].row == "12"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("hope-1", "Hope −1"),
        ("Hope − 1.", "Hope −1"),
        ("+2 Hope, -1 bread and salt", "Hope +2, Bread and salt −1"),
        ("Hope: +d4;\nHope -(1d4+1)", "Hope +1d4, Hope −(1d4+1)"),
        ("Hope -1 and Bread and salt +2", "Hope −1, Bread and salt +2"),
        ("Hope +1,000", "Hope +1000"),
        ("none", ""),
    ],
)
def test_effects_as_people_write_them(written, meant):
    [slip] = read(f'{HEAD}1,A,B,"{written}"').every_slip()
    assert in_words(slip.effect) == meant


def test_choices_need_no_effect_and_may_each_have_a_line():
    for cell in ("Say: no | Help: Hope -1", "Say: no:\nHelp: Hope -1"):
        [slip] = read(f'{HEAD}1,A,B,,"{cell.replace("no", "never")}"').every_slip()
        assert [(it.label, in_words(it.effect)) for it in slip.options] == [
            ("Say: never", ""),
            ("Help", "Hope −1"),
        ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("hope≤0", "Hope is 0 or less"),
        ("Hope == -1", "Hope is -1"),
        (
            "Bread and salt > Hope and Hope => 2",
            "Bread and salt is above Hope and Hope is 2 or more",
        ),
        ("At the end, if Hope < 2", "After the last card, Hope is below 2"),
        ("at the end", "After the last card"),
    ],
)
def test_conditions_as_people_write_them(written, meant):
    assert read(f'{HEAD}end,"{written}",Over\n1,A,B').ends[0].condition == meant


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("optoin,byline,Me", "Row 4, column A: .*Did you mean “option”"),
        ("1.5,A,B", "Row 4, column A: “1.5” is no kind of row"),
        ("counter,hope,1", "Row 4, column B: there is already a counter"),
        ("counter,Food,lots", "Row 4, column C: “lots” is not a whole number"),
        ("end,Hope is gone,Over", "Row 4, column B: .*such as “Hope <= 0”"),
        ("end,Hope < 1 or Hope > 9,Over", "Row 4, column B: .*an end row of its own"),
        ("end,Hope < 1,", "Row 4, column C: write what the players read"),
        ("1,A,B,Hop -1", "Row 4, column D: .*Did you mean “Hope”"),
        ("1,A,B,Hope 1", "Row 4, column D: “Hope 1” is not an effect"),
        ("1,A,B,Hope -1 Hope -2", "Row 4, column D: "),
        ("1,A,B,Hope +__import__('os')", "Row 4, column D: .* is not an amount"),
        ("1,A,B,Hope +101d6", "Row 4, column D: an amount can have at most 100 dice"),
        ("1,A,B,Hope +1d1001", "Row 4, column D: an amount can have at most 100 dice"),
        ("1,A,B,Hope +1d100r<=99", "Row 4, column D: .*reroll at most half"),
        ("1,A,B,,Help: Hope -1", "Row 4, column E: a card needs 2 to 8 choices"),
        ("1,A,B,,Help Hope -1 | Go", "Row 4, column E: .*needs a colon"),
        ("1,A,B,,Help: Fod -1 | Go", "Row 4, column E: there is no counter called “Fod”"),
        ("1,,,Hope -1", "Row 4, column C: this card has no heading and no text"),
        ("extension,plusMinus,Crew 20", "Row 4, column C: write these counters just so"),
        ("option,cardsDrawnPerDeck,some", "Row 4, column C: write how many cards"),
        ("option,format,hexflower", "Row 4, column C: .*does not play .* hexflower"),
    ],
)
def test_a_mistake_is_named_by_its_row_and_column(row, told):
    with pytest.raises(Malformed, match=f"^{told}"):
        read(f"{HEAD}{row}\n2,Last,Text")


def test_mistakes_are_all_told_at_once_by_the_rows_that_a_spreadsheet_shows():
    with pytest.raises(Malformed) as refusal:
        read(f'{HEAD}\n1,A,"Two\nlines",Hop -1\nedn,Hope < 1,Over')
    assert re.findall(r"^Row \d+, column \w", str(refusal.value), re.MULTILINE) == [
        "Row 5, column D",
        "Row 6, column A",
    ]


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        (b"x" * (5 * 2**20 + 1), "at most 5 MB"),
        ("1,A,B\n" * 5001, "at most 5,000 rows"),
        ("\n" * 60_000 + "1,A,B", "at most 5,000 rows"),
        ("1,A," + "x" * 10_001, "Row 1, column C: that cell has 10,001"),
        (("1,A," + "x" * 9000 + "\n") * 250, "2,000,000 characters"),
        (("1,A," + "[" * 9000 + "\n") * 12, "100,000 line breaks and Markdown signs"),
        (HEAD + ("1,A,B," + "Hope +1;" * 20 + "\n") * 1300, "200,000 characters in all"),
        ("1" + ",x" * 60, "at most 60 columns"),
        ("".join(f"counter,C{n},1\n" for n in range(31)) + "1,A,B", "at most 30 counters"),
        ("", "empty"),
    ],
    ids=lambda it: it if len(it) < 40 else "",
)
def test_past_a_limit_it_is_refused(sheet, told):
    with pytest.raises(Malformed, match=told):
        read(sheet)


def test_what_is_left_out_is_listed_and_a_password_is_not_even_kept():
    extras = [
        ["option", "style", "<style>p {color: red}</style>"],
        ["option", "password", "hunter2"],
        ["extension", "embedWebsite", "https://far.test"],
        ["extension", "diceRoller", "anything"],
        ["option", "numberOfRounds", "3"],
        ["", "A lost card", "It has no deck."],
        ["2", "Dusk", "Look. ![A gull](https://far.test/a.png)", "", "Mine"],
    ]
    book = read(workbook(Game=[*rows_of(LAMP), *extras], Ideas=[["Gulls"]]))
    for words in ("“Ideas”", "“style”", "“password”", "“embedWebsite”", "numberOfRounds"):
        assert sum(words in it for it in book.left_out) == 1
    for words in ("Row 13: with no deck", "Row 14, column C: a picture", "Column E"):
        assert sum(words in it for it in book.left_out) == 1
    assert len(book.left_out) == 8
    assert "hunter2" not in repr(book)


def test_advice_on_what_is_left_out_fits_the_sheet():
    rows = "option,modalOneText,Go gently.\noption,bylines,Me\noption,gameTitles,Mine\n"
    safety, misspelt, spare = read(FORKS + rows).left_out
    assert "staticBoxContent" in safety
    assert misspelt.endswith("Did you mean “byline”?")
    assert "Did you mean" not in spare


@pytest.mark.parametrize(
    ("titles", "cells", "is_doubted"),
    [
        ("Spy,Handler", "You are a double agent.,You know.", True),
        ("Text,Ann,Bo", "Mine.,Hers.,His.", True),
        ("Body text,Back", "Who?,Why?", False),
        ("Words,Back,Effect", "Who?,Why?,", False),
        ("Words", "Who?", False),
    ],
)
def test_a_sheet_that_may_be_of_secrets_is_not_shuffled_in_silence(titles, cells, is_doubted):
    sheet = f"Order,Public,{titles}\n1,You meet.,{cells}"
    assert any("everyone sees column C" in it for it in read(sheet).doubts[:1]) == is_doubted
    assert not any("format" in it for it in read(sheet, "shuffled").doubts)


def test_a_card_that_is_all_secrets_says_so_on_its_face():
    [slip] = read("Order,Public,Spy\n1,,Run.\n2,,", "secrets").every_slip()
    assert (prose.as_plain(slip.text), slip.secrets) == (
        "This card has only secrets.",
        {"Spy": "Run."},
    )


def test_a_number_from_the_lab_reaches_a_counter_that_only_plus_minus_gives():
    crew = ["extension", "plusMinus", '[{"name": "Crew", "value": 20}]']
    sheet = cells(written([*rows_of(LAMP), crew]))
    book = read(written(rewriting.rows_of(sheet, {"Crew": 12, "Oil": 4})))
    assert (book.counters, book.nudged) == ({"Oil": 4, "Crew": 12}, ["Crew"])


def test_centred_words_stand_by_themselves():
    [slip] = read("1,,<center>Go gently.</center><span>Red means stop.</span>").every_slip()
    assert slip.text == "Go gently.\n\nRed means stop."


def test_story_synths_html_becomes_markdown_and_other_tags_stay_words():
    cell = (
        "<div class='x'><h2>Pitch</h2><b>Run</b> <i>far</i><br>with <your name>"
        "<ul><li>one</li><li><a href='https://a.test/b'>two</a></li></ul></div>"
    )
    [slip] = read(written([["1", "<b>Bold</b> * star", cell]])).every_slip()
    assert slip.heading == "Bold * star"
    assert slip.text == (
        "### Pitch\n\n**Run** *far*\nwith <your name>\n\n- one\n- [two](https://a.test/b)"
    )


def test_the_upload_can_say_the_format_and_a_wrong_one_is_pointed_out():
    sheet = template("slot-machine").replace("option,format,slot-machine", "")
    assert read(sheet, "phases").decks[1].draws == 12
    with pytest.raises(Malformed, match="format is slot-machine or phases"):
        read(sheet)
    with pytest.raises(Malformed, match="has no wheels"):
        read("1,A,B", "slot-machine")


@pytest.mark.parametrize(
    ("sheet", "doubt"),
    [
        (f"{FORKS}end,At the end: Hope > 1,Late.", "Row 10, column B: a plain “At the end”"),
        (f"{FORKS}end,Hope > 0,Early.", "Row 10, column B: this holds from the start"),
        (f"{FORKS}1,A late idea,Why?", "Row 10, column A: the sheet’s last card is always"),
        (LAMP.replace("Effect", "Cost"), "Row 5, column D: this is read as the card’s back"),
        (f"{FORKS}counter,Gold,1", "Nothing changes Gold"),
    ],
    ids=range(5),
)
def test_what_may_not_be_meant_is_pointed_out(sheet, doubt):
    assert read(sheet).doubts[0].startswith(doubt)


@pytest.mark.parametrize("margin", ["", ","])
def test_a_sheet_that_is_given_back_keeps_its_title_however_that_was_spelled(margin):
    sheet = FORKS.replace("option,gameTitle", "Option,Game Title").splitlines(keepends=True)
    back = rewriting.rows_of(cells(margin + margin.join(sheet), "shuffled"), {"Hope": 7})
    book = read(written(back))
    assert (book.title, book.counters, book.left_out) == ("Forks", {"Food": 3, "Hope": 7}, [])


def test_an_ending_that_is_not_marked_is_good_unless_only_good_ones_are():
    def bad(sheet):
        return [n for n in range(4) if read(sheet).is_bad(n)]

    assert bad(FORKS) == bad(FORKS.replace("good", "")) == [1]
    assert bad(FORKS.replace("bad", "")) == [0, 1]
    assert bad(FORKS.replace("bad", "").replace("good", "")) == []


@settings(max_examples=150)
@given(st.data())
def test_whatever_is_in_a_cell_it_is_read_or_refused_in_words(data):
    rows = rows_of(template(data.draw(st.sampled_from([*FORMATS]))))
    words = ["Oil", "-", "+", "1", "d4", ";", "|", ":", " and ", "<=", "end", "0", "\n", "<b>", "²"]
    for _ in range(3):
        row = data.draw(st.sampled_from(rows))
        cell = st.lists(st.sampled_from(words), max_size=6).map("".join) | st.text(max_size=8)
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(cell).replace("\0", "")
    try:
        told = read(written(rows)).title
    except Malformed as refusal:
        told = str(refusal)
    assert told
