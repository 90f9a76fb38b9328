"""A group's own random tables, read from however they were written down."""

from tableside.props.random_tables.questions import CHOICES, Question
from tableside.props.random_tables.reading import LARGEST_FILE, Reading, read, reading_of
from tableside.props.random_tables.table import RandomTable, Row

__all__ = [
    "CHOICES",
    "LARGEST_FILE",
    "Question",
    "RandomTable",
    "Reading",
    "Row",
    "read",
    "reading_of",
]
