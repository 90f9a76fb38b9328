"""A group's own random tables, read from however they were written down.

`reading.reading_of` takes a file through four steps. `found` has what they hand on.

1. Bytes to parts, in `parts`. A part is a `Grid` of cells, a stretch of `Lines`, or a table of
   `foundry`'s. `props.sheets` reads workbooks and CSV, `markdown` cuts up documents,
   and `markup` leaves only the words. `layouts` and `lines.split` then part tables that
   stand together, and `respelling` rewrites rarer ways of numbering as the usual one.
2. Parts to one part, in `reading`: the one most like a table, unless another was chosen.
3. That part to a `Found`, whose entries each have their rolls and text. For a grid, `grids` finds
   the header and `columns` says what each column is for. For lines, `lines` asks `numbering` which
   of them begin a row. Both use `headings` for what stands above the rows, `rolls` and `weights`
   for a row's odds, and `strays` for a line with no number.
4. `Found` to a `RandomTable`, in `mending`, which has `die` settle the die, and warns of faults.
   `table` keeps it, rolls on it and has its limits.

A step that could go two ways asks `questions`, which gives the reader's choice, or else the
likelier way and a warning.
"""

from tableside.props.random_tables.questions import CHOICES, Ambiguity
from tableside.props.random_tables.reading import LARGEST_FILE, Reading, read, reading_of
from tableside.props.random_tables.table import RandomTable, Row

__all__ = [
    "CHOICES",
    "LARGEST_FILE",
    "Ambiguity",
    "RandomTable",
    "Reading",
    "Row",
    "read",
    "reading_of",
]
