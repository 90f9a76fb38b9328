"""Brofessionals: two games that share their flat, their deck and their sums."""
