"""Runs games with nobody at the table. docs/lab.md describes these calls."""

from tableside.lab.auditing.result import Audit
from tableside.lab.calls import audit, compare, odds, simulate, tune
from tableside.lab.checking import Checked, check
from tableside.lab.estimates import Estimate
from tableside.lab.results import Comparison, Odds, Simulation
from tableside.lab.tuning.result import Tuning

__all__ = [
    "Audit",
    "Checked",
    "Comparison",
    "Estimate",
    "Odds",
    "Simulation",
    "Tuning",
    "audit",
    "check",
    "compare",
    "odds",
    "simulate",
    "tune",
]
