"""A faulty metric or question gets the right value, or one message that names it."""

import json
from fractions import Fraction

import pytest

from tableside import lab
from tableside.engine import Refusal


def metric(read, name="m", more=""):
    return f"metrics={{{name!r}: Metric('M', lambda game: {read}, {more})}}"


def asking(*steps, more=""):
    each = (f"Question(lambda: kind({{}}), lambda game: {s}, lambda _: 0, {more})" for s in steps)
    return f"questions=lambda kind, rules, settings: [{', '.join(each)}]"


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (metric(1, "moves"), "its own metric called “moves”"),
        (metric(1, "ties"), "its own metric called “ties”"),
        (metric("'3'"), "The metric “m” gave '3'"),
        (metric("float('nan')"), "The metric “m” gave nan"),
        (metric("1e200"), r"The metric “m” gave 1e\+200"),
        (metric("(1, 2, 3)"), r"The metric “m” gave \(1, 2, 3\)"),
        (metric("(1, -2)"), r"The metric “m” gave \(1, -2\)"),
        (metric("(3, 2)", more="share=True"), "The metric “m” has share=True.* comes to 1.5"),
        (metric(1, more="says='{} of {}'"), "the metric “m” `says`"),
        ("metrics=dict(m=len)", "Write the metric 'm'"),
        ("moments=['a']", "Write `moments`"),
        ("score=('S', lambda game, seat: float('inf'))", "The study’s `score` gave inf"),
    ],
)
def test_a_faulty_metric_is_named(tiny, study, message):
    with pytest.raises(Refusal, match=message):
        lab.simulate(tiny(study=study), 5, seed=1)


@pytest.mark.parametrize("read", ["Fraction(1, 4)", "Decimal('0.25')", "(Fraction(1, 2), 2)"])
def test_any_kind_of_number_will_do(tiny, read):
    found = json.dumps(lab.simulate(tiny(study=metric(read)), 5, seed=1).as_json())
    assert json.loads(found)["metrics"]["m"]["mean"] == 0.25


def test_a_metric_that_never_applies_is_not_dropped_without_a_word(tiny):
    run = lab.simulate(tiny(study=metric("(1, 0)")), 5, seed=1)
    assert "No game gave a figure for: M." in run.findings


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (asking("dict(x=1)", "dict(x=2)"), "Two questions have a figure called “x”"),
        (asking("dict(x=1)", more="totals=dict(x=lambda game: 0)"), "an outcome called “x”"),
        (asking("dict(x='a')"), "The figure “x” is 'a'"),
        (asking("dict(x=float('nan'))"), "The figure “x” is nan"),
        (asking("dict(x=[1])"), r"The figure “x” is \[1\]"),
        (asking("{1: 1}"), "a figure called 1"),
        (asking("True"), "gave True. It must give a dict"),
        (asking("{}") + "[0]", "must give Questions"),
        (asking("None"), "`step` never gives an outcome"),
    ],
)
def test_a_faulty_question_is_named(tiny, study, message):
    with pytest.raises(Refusal, match=message):
        lab.odds(tiny(study=study))


def test_a_float_is_read_as_it_was_meant(tiny):
    step = "game.start() or dict(x=game.state.face / 10)"
    study = asking(step, more="totals=dict(y=lambda game: game.state.face * 0.1)")
    assert lab.odds(tiny(study=study)).exact == dict.fromkeys("xy", Fraction(7, 20))


def test_a_setting_that_no_question_reads_is_named(tiny):
    rule = "Annotated[int, HouseRule('N', {0: '0', 1: '1'})] = 0"
    top = f"class Settings(Struct, frozen=True):\n    read: {rule}\n    idle: {rule}"
    file = tiny(top=top, study="settings=Settings, " + asking("dict(x=settings.read)"))
    found = lab.odds(file, options={"read": 1, "idle": 1, "v": 1})
    assert found.as_json() == {"exact": {"x": "1"}, "unread": ["idle"]}
    assert found.findings[0] == "The setting idle changes none of these figures."
