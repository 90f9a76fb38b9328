import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.engine import Chance, Face, Group, Number, OneOf, Text
from tableside.engine.refusal import Malformed
from tableside.engine.text import alike, tidy

FORM = Group(
    "Form",
    {
        "name": Text("Name", 10),
        "count": Number("Count", 1, 3),
        "colour": OneOf("Colour", ["red", "blue"]),
        "dice": Group("Dice", {"ten": Face("Ten", 10)}),
    },
    required=["name"],
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*FORM.fields, "ten"]), inner),
    max_leaves=6,
)


@given(st.integers())
def test_a_sample_fits_the_schema_and_is_accepted(seed):
    sample = FORM.sample(Chance(seed))
    jsonschema.validate(sample, FORM.schema())
    assert FORM.read(sample) == sample


@given(json_values)
def test_anything_is_either_refused_or_read_as_something_valid(value):
    try:
        read = FORM.read(value)
    except Malformed:
        return
    jsonschema.validate(read, FORM.schema())


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({}, r"Name is missing \(name\)"),
        ({"name": " \u200b "}, "Name is empty"),
        ({"name": "x" * 11}, "11 characters long, and the most is 10"),
        ({"name": 5}, "must be text"),
        ({"name": "x", "count": 2.0}, "whole number from 1 to 3"),
        ({"name": "x", "colour": "green"}, "Choose red or blue"),
        ({"name": "x", "size": 1}, "no “size” here. It takes name, count, colour and dice"),
    ],
)
def test_a_refusal_names_the_cause(args, reason):
    with pytest.raises(Malformed, match=reason):
        FORM.read(args)


@pytest.mark.parametrize(
    "text",
    [
        "李雷",
        "مريم",
        "می\u200cخواهم",
        "👩\u200d👩\u200d👧",
        "🏴\U000e0067\U000e0062\U000e007f",
        "<b>&amp;",
        "\U0001fae9",
    ],
)
def test_any_script_is_kept_as_it_is(text):
    assert tidy(text) == text


def test_text_is_tidied():
    assert tidy("  Zoe\u0308\t\x1b[31m \u202eB\r\nC\x00 ") == "Zoë [31m B C"
    assert tidy("One\r\ntwo\r\n\r\n\r\n\r\n  three ", paragraphs=True) == "One\ntwo\n\nthree"


def test_names_are_alike_whatever_their_case_or_width():
    assert alike("Ann", "ＡＮ\u200bＮ")
    assert not alike("Ann", "Anna")
