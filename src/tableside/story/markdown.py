"""The story as Markdown. Whatever a player typed stays text."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from tableside.engine import (
    Board,
    CardFace,
    Cards,
    Coins,
    Counters,
    Dice,
    Dossier,
    Event,
    Lifelines,
    Lineup,
    Ranking,
    Roll,
    Sheet,
    Widget,
    listed,
)
from tableside.engine.text import tidy
from tableside.story import chart
from tableside.story.outline import Chapter, Story

_MARKUP = re.compile(
    r"""
      [\\`*_\[\]<>&|~$#^{}]  # special anywhere
    | ^[-+=:]                # special at the start of a line
    | :(?=\S) | @ | (?<=www)\.  # links and emoji that some sites make from bare text
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def as_markdown(story: Story) -> str:
    blocks = [f"# {_text(story.game.title)}"]
    if story.summary:
        blocks.append(f"*{_text(story.summary)}*")
    blocks.append(f"Told by {_text(listed(story.players))}.")
    for widget in story.widgets:
        blocks += _widget(widget)
    if story.best_loved:
        blocks += ["## Best loved", *map(_telling, story.best_loved)]
    for chapter in story.chapters:
        blocks += _chapter(chapter)
    credit = f"{_text(story.game.credit)}. " if story.game.credit else ""
    blocks += ["---", f"{credit}Played on Tableside, which is unofficial."]
    return "\n\n".join(blocks) + "\n"


def _text(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def _chapter(chapter: Chapter) -> Iterator[str]:
    if chapter.heading:
        yield f"## {_text(chapter.heading.text)}"
        if chapter.heading.widget:
            yield from _widget(chapter.heading.widget)
    for passage in chapter.passages:
        for happening in passage.happenings:
            yield _text(happening.text)
            if happening.widget:
                yield from _widget(happening.widget)
        yield from map(_telling, passage.tellings)


def _telling(it: Event) -> str:
    paragraphs = [f"**{_text(it.by)}**" + (f" ♥ {len(it.applause)}" if it.applause else "")]
    paragraphs += ["\\\n".join(map(_text, p.split("\n"))) for p in it.text.split("\n\n")]
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(paragraphs).split("\n"))


def _widget(widget: Widget) -> Iterator[str]:
    match widget:
        case Dice(rolls):
            yield " · ".join(map(_roll, rolls))
        case Ranking(_, places):
            yield "\n".join(f"- {_text(place.title)}: {_text(place.name)}" for place in places)
        case Sheet(_, facts):
            yield "\n".join(f"- {_text(name)}: {_text(tidy(fact))}" for name, fact in facts)
        case Cards(title, cards) if any(card.text for card in cards):
            yield _text(f"{title}:")
            yield "\n".join(
                f"- **{_text(_card(card))}** {_text(tidy(card.text))}".rstrip() for card in cards
            )
        case Cards(title, cards):
            yield _text(f"{title}: {', '.join(map(_card, cards))}")
        case Board(title, rows):
            yield _text(f"{title}:")
            yield "\n".join(f"- {_text(' / '.join(it or '·' for it in row))}" for row in rows)
        case Dossier(title, _, figures, facts):
            numbers = [
                (figure.label, "?" if figure.value is None else str(figure.value))
                for figure in figures
            ]
            yield f"**{_text(title)}**"
            yield from _widget(Sheet(title, numbers + facts))
        case Coins(_, coins):
            yield " · ".join(_text(f"{c.name}: {c.side} {c.caption}".strip()) for c in coins)
        case Lineup(_, names):
            yield " · ".join(_text(f"{it.name} {it.note}".strip()) for it in names)
        case Counters():
            yield _counters(widget)
        case Lifelines():
            yield from _lifelines(widget)


def _card(card: CardFace) -> str:
    return tidy(f"{card.name} ({card.caption})" if card.caption else card.name)


def _counters(counters: Counters) -> str:
    rows = [[counters.title, *counters.columns, ""], *map(counters.cells, counters.rows)]
    header, *body = (f"| {' | '.join(map(_text, row))} |" for row in rows)
    return "\n".join([header, "| --- " * len(rows[0]) + "|", *body])


def _roll(roll: Roll) -> str:
    rolled = f"**{roll.face}** on a {'real ' if roll.real else ''}d{roll.sides}"
    return f"{_text(roll.label)} {rolled}".lstrip()


def _lifelines(lines: Lifelines) -> Iterator[str]:
    """A grid of letters, so that no player's text stands inside the code block."""
    named = [line for line, _ in chart.named(lines)]
    letters = [ascii_uppercase[n % 26] for n in range(len(named))]
    cells: dict[tuple[int, int], str] = {}
    for line, letter in [*((line, "·") for line in lines.lines), *zip(named, letters, strict=True)]:
        lived = line.levels[:-1] if line.cut_short else line.levels
        cells |= {(level, step): letter for step, level in enumerate(lived, line.start)}
    deaths = {line.start + len(line.levels) - 1 for line in lines.lines if line.cut_short}

    width, last = max(map(len, [lines.step, *lines.levels])), chart.last_step(lines)
    grids = []
    for first in range(0, last + 1, 20):
        steps = range(first, min(first + 20, last + 1))
        rows = [(lines.step, [str(step) for step in steps])]
        rows += [
            (name, [cells[level, step] for step in steps])
            for level, name in enumerate(lines.levels)
        ]
        rows.append(("", ["†" if step in deaths else "" for step in steps]))
        pad = max(3, len(str(last)) + 1)
        grid = (name.ljust(width) + "".join(cell.rjust(pad) for cell in row) for name, row in rows)
        grids.append("\n".join(row.rstrip() for row in grid).rstrip())

    yield f"## {_text(lines.title)}"
    yield "```\n" + "\n\n".join(grids) + "\n```"
    key = [
        f"- `{letter}` {_text(line.name)}. {_text(line.summary)}"
        for line, letter in zip(named, letters, strict=True)
    ]
    yield "\n".join([*key, "- `·` is a life that nobody told, and `†` is a death."])
