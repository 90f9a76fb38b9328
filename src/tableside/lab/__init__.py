"""Runs games with nobody at the table. docs/lab.md describes these calls."""

from tableside.lab.calls import compare, odds, simulate
from tableside.lab.checking import Checked, check
from tableside.lab.estimates import Estimate
from tableside.lab.results import Comparison, Odds, Simulation

__all__ = [
    "Checked",
    "Comparison",
    "Estimate",
    "Odds",
    "Simulation",
    "check",
    "compare",
    "odds",
    "simulate",
]
