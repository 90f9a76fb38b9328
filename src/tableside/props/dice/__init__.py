"""Dice as players type them: `2d6 + 1`, `4d6kh3`, `5d10>=8`."""

from tableside.props.dice.notation import read
from tableside.props.dice.roller import Rolled, roll, typed_in
from tableside.props.dice.terms import Expression

__all__ = ["Expression", "Rolled", "read", "roll", "typed_in"]
