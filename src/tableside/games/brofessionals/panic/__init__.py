"""Brofessionals, the first draft: Money, Responsibility and Panic."""

from tableside.games.brofessionals.panic.game import Panic

__all__ = ["Panic"]
