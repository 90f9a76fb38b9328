"""Runs games with nobody at the table."""
