"""Witless Minion's drama, experience and campaign rules."""

from tableside.games.minion.game import WitlessMinion

__all__ = ["WitlessMinion"]
