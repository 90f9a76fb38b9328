"""A group's own random tables, read from however they were written down."""

from tableside.props.random_tables.reading import LARGEST_FILE, read
from tableside.props.random_tables.table import RandomTable, Row

__all__ = ["LARGEST_FILE", "RandomTable", "Row", "read"]
