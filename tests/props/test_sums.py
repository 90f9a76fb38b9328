import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.engine import Refusal
from tableside.props.sums import numbers_in, printed, read, value_of


@pytest.mark.parametrize(
    ("typed", "shown", "total"),
    [
        ("7 = 3 + 4", "3 + 4", 7),
        ("3+4=7", "3 + 4", 7),
        ("2x5-3", "2 × 5 − 3", None),
        ("8÷2", "8 ÷ 2", None),
        ("A+6", "1 + 6", None),
        ("aX(10 – ２)", "1 × (10 − 2)", None),
        ("9-(3-1)", "9 − (3 − 1)", None),
        ("[2]*(7:2)", "2 × (7 ÷ 2)", None),
        (" 7 ", "7", None),
    ],
)
def test_C9_a_typed_sum_is_read(typed, shown, total):
    sum, said = read(typed)
    assert (printed(sum), said) == (shown, total)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3 +", "ends where it needs a number"),
        ("six", "has “six”"),
        ("3 4", "has “4” where it needs +"),
        ("(3 + 4", "closing bracket"),
        ("-3 + 10", "has “-” where it needs a number"),
        ("2**3", "needs a number"),
        ("3.5*2", "has “.”"),
        ("__import__('os')", "needs a number"),
        ("1+1=1+1", "Write one sum"),
        ("(" * 81, "at most 80 characters"),
    ],
)
def test_anything_else_is_refused_with_the_cause(typed, reason):
    with pytest.raises(Refusal, match=reason.replace("+", r"\+")):
        read(typed)


@given(st.text("0123456789Aax+-*/()= ²٣", max_size=20))
def test_anything_is_refused_or_reads_back_the_same(typed):
    try:
        sum, _ = read(typed)
    except Refusal:
        return
    assert numbers_in(read(printed(sum))[0]) == numbers_in(sum)


def test_C8_division_follows_the_house_rule():
    assert value_of(read("(1-8)/2+5")[0], "round-down") == 2
    assert value_of(read("7/2*2")[0], "fractions") == 7
    for typed, division, reason in (
        ("7/2*2", "exact", "remainder"),
        ("8/2", "none", "without"),
        ("1/(2-2)", "fractions", "zero"),
    ):
        with pytest.raises(Refusal, match=reason):
            value_of(read(typed)[0], division)
