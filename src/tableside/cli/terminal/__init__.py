"""A table in a terminal: whose go it is, what they see, and how they are asked."""

from tableside.cli.terminal.asking import ask
from tableside.cli.terminal.sitting import Sitting

__all__ = ["Sitting", "ask"]
