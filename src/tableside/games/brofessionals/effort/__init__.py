"""Brofessionals, draft 0.9: Effort, Drudgery and Blame."""

from tableside.games.brofessionals.effort.game import Brofessionals

__all__ = ["Brofessionals"]
