from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.engine import Chance, Refusal
from tableside.engine.chance import Scripted
from tableside.props import dice
from tableside.props.dice.odds import odds_of


@pytest.mark.parametrize(
    ("typed", "read_as", "faces", "total"),
    [
        ("d20", "1d20", "7", 7),
        ("2D6 + 1", "2d6 + 1", "3 5", 9),
        ("1d6 + -1", "1d6 + -1", "3", 2),
        ("1d20−1", "1d20 - 1", "7", 6),
        ("/r 3 d 6", "3d6", "1 2 3", 6),
        ("d00", "1d% (1 to 100)", "42", 42),
        ("1W20", "1d20", "7", 7),
        ("(1d6+2)*3 - (1-d4)", "(1d6 + 2) * 3 - (1 - 1d4)", "1 4", 12),
        ("2d6x10", "2d6 * 10", "1,2", 30),
        ("4d6kh3", "4d6 (keep the highest 3)", "1 6 2 5", 13),
        ("4d6k3", "4d6 (keep the highest 3)", "1 6 2 5", 13),
        ("4d6dl1", "4d6 (keep the highest 3)", "1 6 2 5", 13),
        ("4d6 dh1", "4d6 (keep the lowest 3)", "1 6 2 5", 8),
        ("2d20kh", "2d20 (keep the highest 1)", "4 17", 17),
        ("2d20kl1", "2d20 (keep the lowest 1)", "4 17", 4),
        ("3d6!", "3d6 (each 6 adds another die)", "6 6 1 2 3", 18),
        ("2d6r1", "2d6 (reroll 1 until it is not)", "1 1 4 2", 6),
        ("2d6ro1", "2d6 (reroll 1 once)", "1 1 4", 5),
        ("5d10>=8", "5d10 (count each 8 or more)", "8 7 0 1 9", 3),
        ("5d10cs>=8", "5d10 (count each 8 or more)", "8 7 10 1 9", 3),
        ("2d10!cs>=8", "2d10 (each 10 adds another die; count each 8 or more)", "10 9 2", 2),
        ("4dF", "4dF (each −1, 0 or +1)", "+ - 0 +1", 1),
        ("d%", "1d% (1 to 100)", "00", 100),
        ("d66", "1d66 (two d6, 11 to 66)", "35", 35),
        ("1d20 please", "1d20 # please", "7", 7),
        ("2d6 khaki", "2d6 # khaki", "3 5", 8),
        ("１ｄ６ # fire +2", "1d6 # fire +2", "3", 3),
        ("d666", "1d666 (three d6, 111 to 666)", "315", 315),
        ("1d8+1 ! kick the door", "1d8 + 1 # kick the door", "3", 4),
        ("3d6kh2 !luck", "3d6 (keep the highest 2) # luck", "1 2 3", 5),
        ("1d6! luck", "1d6 (each 6 adds another die) # luck", "6 1", 7),
        ("1d6 ! x 2", "1d6 (each 6 adds another die) * 2", "6 1", 14),
        ("1d8[bite]+1d4 [venom] + 2[+1 ring]", "1d8 + 1d4 + 2 # bite, venom, +1 ring", "3 4", 9),
        ("(1d8 (fire) + 1) * (d4)", "(1d8 + 1) * 1d4 # fire", "3 2", 8),
        ("1d8+1 slashing + 1d4 fire", "1d8 + 1 + 1d4 # slashing, fire", "3 4", 8),
        ("2d6 hits on 8+", "2d6 # hits on 8+", "3 4", 7),
        ("1d20 count the coins", "1d20 # count the coins", "3", 3),
        ("d88", "1d88 (1 to 88; for two d8 as digits, write d8*10+d8)", "9", 9),
        ("1d8+1 [axe] (raging)", "1d8 + 1 # axe, raging", "3", 4),
        ("1d8 spear (thrown)", "1d8 # spear (thrown)", "3", 3),
        ("1d8 // spear +1", "1d8 # spear +1", "3", 3),
        ("1d20 a 10 foot pole", "1d20 # a 10 foot pole", "3", 3),
        ("1d20 lower the gate", "1d20 # lower the gate", "3", 3),
        ("1d20 do my best", "1d20 # do my best", "3", 3),
        ("1d20 edge of the cliff", "1d20 # edge of the cliff", "3", 3),
        ("3d6 difficulty 9", "3d6 # difficulty 9", "1 2 3", 6),
        ("1d8 double axe", "1d8 # double axe", "3", 3),
        ("1d8 # or 1d10", "1d8 # or 1d10", "3", 3),
        ("1d20 DC15", "1d20 # DC15", "3", 3),
        ("[[1d6 + 1]]", "1d6 + 1", "3", 4),
        ("1d6x2,500 gold", "1d6 * 2500 # gold", "2", 5000),
        ("d10,000", "1d10000", "77", 77),
        ("3d6cs<=6", "3d6 (count each 6 or less)", "1 2 6", 3),
    ],
)
def test_a_roll_is_read_echoed_and_totalled(typed, read_as, faces, total):
    read = dice.read(typed)
    assert (read.read_as, dice.typed_in(read, faces).total) == (read_as, total)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("5d10>8", r"Which do you mean: >=8 \(8 or more\), or >=9"),
        ("5d10<3", r"<=3 \(3 or less\), or <=2"),
        ("d0", "from 1 to 100,000 sides"),
        ("99999d6", "from 1 to 200 dice"),
        ("150d6 + 150d6", "at most 200 dice"),
        ("(" * 11 + "1" + ")" * 11, "at most 10 deep"),
        ("1+" * 200, "at most 200 characters"),
        ("d1!", "always explodes"),
        ("d2r1!", "always explodes"),
        ("d6r<=6", "for ever"),
        ("2d6kh3", "keep from 1 to 2"),
        ("4d6!kh3", "Explode or keep"),
        ("5d10!>=8", "put cs before it"),
        ("2d6khaki", "cannot be read"),
        ("1d6/2", "no division"),
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6d1", "4d6dl1"),
        ("d20+5 adv", "2d20kh"),
        ("1d8 slashing plus 3", "Write sums with"),
        ("10d6 reroll ones", "2d6r1"),
        ("2d6>=7", "counts each die, not the total"),
        ("6x4d6kh3", "several rolls"),
        ("1d20 attack + 5", "start any comment with #"),
        ("1d20 and 1d6", "cannot be read"),
        ("2d6 + fire", "missing"),
        ("1d6 1d8", "missing"),
        ("", "nothing to roll"),
        ("7d6 hits on 5+", "write 5d10>=8"),
        ("5d10 difficulty 6", "write 5d10>=8"),
        ("1d20 with a boon", "one game’s own way"),
        ("2d6 edge", "one game’s own way"),
        ("7d6 count sixes", "write 5d10>=8"),
        ("4d6 discard the smallest", "4d6dl1"),
        ("2d6 add 3", "Write sums with"),
        ("2d6 open-ended", "To explode"),
        ("2d6 minimum 3", "looks like a modifier"),
        ("1d100 penalty die", "looks like a modifier"),
        ("1d8 halved + 1d4", "no division"),
        ("7d10 t6", "write 5d10>=8"),
        ("7d10 sneak t6", "write 5d10>=8"),
        ("7d10>=6 f1", "Failures"),
        ("3d8 ie8", "To explode"),
        ("3d8 ir2", "To reroll"),
        ("3d8 fire rr1", "To reroll"),
        ("3d8 mi2", "looks like a modifier"),
        ("3d8 ir 2 fire", "looks like a modifier"),
        ("3d8 b2", "looks like a modifier"),
        ("3d8 sd", "looks like a modifier"),
        ("1d20 (adv)", "2d20kh"),
        ("1d20 [1d4]", "cannot be read"),
        ("1d100 ÷ 2", "no division"),
        ("1d100 · 2", "cannot be read"),
        ("8d6 halved", "no division"),
        ("2d6 doubled", "To multiply"),
        ("2d6 double damage", "To multiply"),
        ("3#1d20", "several rolls"),
        ("2d20 lower", "2d20kl"),
        ("2d20 (higher)", "2d20kh"),
        ("2d20 stealth, take the worse", "2d20kl"),
        ("3d6 best two", "2d20kh"),
        ("1d20 [+]", "For advantage"),
        ("1d20 fear [-]", "For advantage"),
        ("1d20 // 2", "no division"),
        ("3d8 ! luck", "may explode the dice, or start a comment"),
        ("3d6<=12", "counts each die, not the total"),
        ("1d6 x 1,5", "cannot be read"),
    ],
)
def test_what_is_unclear_or_too_much_is_refused_with_the_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        dice.read(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "reason"),
    [
        ("2d6", "3", "too few"),
        ("d6", "3 4", "too many"),
        ("d4", "5", "cannot show “5”"),
        ("d66", "17", "cannot show"),
    ],
)
def test_real_dice_must_fit(typed, faces, reason):
    with pytest.raises(Refusal, match=reason):
        dice.typed_in(dice.read(typed), faces)


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("2d6 + 1", [6, 6]),
        ("-(d4 - 2) * d6", [4, 6]),
        ("4d6kh3", [6] * 4),
        ("3d4kl2>=2", [4] * 3),
        ("5d4kl3", [4] * 5),
        ("3d3ro1kh2", [3] * 6),
        ("3dFkh3", [3] * 3),
        ("2d4ro1", [4] * 4),
        ("3d10>=8", [10] * 3),
        ("4dF", [3] * 4),
        ("d66", [36]),
    ],
)
def test_the_odds_are_those_of_the_roller_over_every_way_to_roll(typed, sides):
    read = dice.read(typed)
    ways = Counter(
        dice.roll(read, Scripted(each)).total for each in product(*(range(1, n + 1) for n in sides))
    )
    assert odds_of(read).chances == {total: Fraction(n, ways.total()) for total, n in ways.items()}


def test_the_odds_of_rerolls_and_explosions():
    assert odds_of(dice.read("d6r1r2")).chances == dict.fromkeys((3, 4, 5, 6), Fraction(1, 4))
    exploding = odds_of(dice.read("d6!"))
    assert [exploding.chances.get(n) for n in (5, 6, 7, 60)] == [
        Fraction(1, 6),
        None,
        Fraction(1, 36),
        Fraction(1, 6**10),
    ]
    assert "after 9 extra rolls" in exploding.cut_off
    assert odds_of(dice.read("d10!cs>=8")).chances[2] == Fraction(1, 10) * (
        Fraction(2, 10) + Fraction(7, 100)
    )


def test_the_odds_of_keeping_large_dice():
    assert odds_of(dice.read("2d1000kh1")).chances == {
        n: Fraction(2 * n - 1, 1000**2) for n in range(1, 1001)
    }
    lowest = odds_of(dice.read("3d600kl2")).chances
    assert (lowest[2], lowest[1200]) == (Fraction(3 * 599 + 1, 600**3), Fraction(1, 600**3))


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("200d100", "10,000 totals"),
        ("9d1000kh8", "3,000,000 steps"),
        ("170d500!cs>=5", "4,000 digits"),
    ],
)
def test_costly_odds_are_refused(typed, limit):
    with pytest.raises(Refusal, match=f"too large.*{limit}"):
        odds_of(dice.read(typed))


@given(
    st.lists(
        st.sampled_from([*"d1236+-*()!%F x", "kh", "dl", "ro", "r", ">=", "cs", "d6", "#"]),
        max_size=9,
    )
)
def test_anything_is_refused_or_rolls_a_total_that_its_odds_allow(words):
    try:
        read = dice.read("".join(words))
        total, odds = dice.roll(read, Chance(1)).total, odds_of(read)
    except Refusal:
        return
    assert sum(odds.chances.values()) == 1
    assert total in odds.chances
