"""Foundry VTT's RollTable JSON."""

import re
from itertools import groupby

import msgspec
from msgspec import Struct

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.props.random_tables.found import Found, FoundRow, joined
from tableside.props.random_tables.markup import from_html
from tableside.props.random_tables.table import refuse_too_many

SIGNS = re.compile(r'\s*(\[\s*)?\{\s*"')


class _Result(Struct):
    range: list[int | None] | None = None
    weight: int | None = None
    text: str | None = None
    description: str | None = None
    name: str | None = None
    drawn: bool | None = None


class RollTable(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = None


def tables_in(text: str) -> list[RollTable]:
    try:
        decoded = msgspec.json.decode(text, type=RollTable | list[RollTable], strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"That cannot be read as a Foundry RollTable: {error}.") from None
    return decoded if isinstance(decoded, list) else [decoded]


def read(table: RollTable) -> Found:
    refuse_too_many(len(table.results))
    found, last, drawn = Found(table.name or "", table.formula or ""), 0, []
    for result in table.results:
        match result.range:
            case [int(low), int(high)]:
                pass
            case _:
                low, high = last + 1, last + max(1, result.weight or 1)
        parts = (from_html(part) for part in (result.name, result.text, result.description) if part)
        text = ": ".join(filter(None, dict.fromkeys(parts)))
        found.entries.append(FoundRow(((low, high),), text))
        drawn += [quoted(text)] if result.drawn else []
        last = max(last, high)
    found.entries.sort(key=lambda entry: entry.rolls)
    # Foundry draws every result that has the number. If all have one range, none was ever set.
    if len({entry.rolls for entry in found.entries}) > 1:
        ranges = groupby(found.entries, lambda entry: entry.rolls)
        found.entries = [FoundRow(rolls, joined([e.text for e in same])) for rolls, same in ranges]
    if table.replacement is False:
        found.warnings.append(
            "In Foundry, each of these rows comes up only once. Here a row can come up again."
        )
    found.warn("Rows that were marked as drawn are put back: {}.", drawn)
    return found
