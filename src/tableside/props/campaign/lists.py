"""Lists on a sheet, which players type one to a line."""

from collections.abc import Sequence

from tableside.engine import Text


def as_text(label: str, example: str = "") -> Text:
    return Text(f"{label}, one a line", 2000, paragraphs=True, example=example, erasable=True)


def read(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, text.splitlines())))


def written(items: Sequence[str]) -> str:
    return "\n".join(items)
