"""Runs games with nobody at the table. docs/lab.md describes these three calls."""

from tableside.lab.calls import compare, odds, simulate
from tableside.lab.estimates import Estimate
from tableside.lab.results import Comparison, Odds, Simulation

__all__ = ["Comparison", "Estimate", "Odds", "Simulation", "compare", "odds", "simulate"]
