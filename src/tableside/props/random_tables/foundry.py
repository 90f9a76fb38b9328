"""Foundry VTT's RollTable JSON."""

import re
from html import unescape

import msgspec
from msgspec import Struct

from tableside.engine.refusal import Malformed
from tableside.props.random_tables.table import Found, refuse_too_many

_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}|\[\[(?:/\w+ )?([^\[\]]*)\]\]")
_BREAK = re.compile(r"</?(?:p|br|div|li|t[dh]|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<(?:script|style)\b[^<>]*>[^<]*|<[a-z/!][^<>]*>", re.IGNORECASE)


class _Result(Struct):
    range: list[int | None] | None = None
    weight: int | None = None
    text: str | None = None
    description: str | None = None
    name: str | None = None


class _RollTable(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None


def is_meant(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def read(text: str) -> Found:
    try:
        decoded = msgspec.json.decode(text, type=_RollTable | list[_RollTable], strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"That cannot be read as a Foundry RollTable: {error}.") from None
    tables = decoded if isinstance(decoded, list) else [decoded]
    if len(tables) != 1:
        raise Malformed(f"That file holds {len(tables)} tables. Export them one at a time.")
    [table] = tables
    refuse_too_many(len(table.results))

    found, last = Found(table.name or "", table.formula or ""), 0
    for result in table.results:
        match result.range:
            case [int(low), int(high)]:
                pass
            case _:
                low, high = last + 1, last + max(1, result.weight or 1)
        parts = dict.fromkeys(
            _plain(part) for part in (result.name, result.text, result.description) if part
        )
        found.add((low, high), ": ".join(filter(None, parts)))
        last = max(last, high)
    found.entries.sort(key=lambda entry: entry[0] or ())
    return found


def _plain(html: str) -> str:
    # Not html.parser, which takes minutes over a few megabytes of unclosed tags.
    html = _LINK.sub(lambda link: link[1] or link[2] or "", html)
    return " ".join(unescape(_TAG.sub("", _BREAK.sub(" ", html))).split())
