"""The story as Markdown. Whatever a player typed stays text."""

from collections.abc import Iterator
from string import ascii_uppercase

from tableside.engine import (
    Board,
    CardFace,
    Cards,
    Coins,
    Counters,
    Dials,
    Dice,
    Dossier,
    Event,
    Lifelines,
    Lineup,
    Ranking,
    Roll,
    Sheet,
    StoryCard,
    Widget,
    listed,
)
from tableside.engine.text import tidy
from tableside.props.prose import as_plain, escaped
from tableside.story import chart
from tableside.story.outline import Chapter, Story


def as_markdown(story: Story) -> str:
    blocks = [f"# {escaped(story.game.title)}"]
    if story.summary:
        blocks.append(f"*{escaped(story.summary)}*")
    blocks.append(f"Told by {escaped(listed(story.players))}.")
    for widget in story.widgets:
        blocks += _widget(widget)
    if story.best_loved:
        blocks += ["## Best loved", *map(_telling, story.best_loved)]
    for chapter in story.chapters:
        blocks += _chapter(chapter)
    credit = f"{escaped(story.game.credit)}. " if story.game.credit else ""
    blocks += ["---", f"{credit}Played on Tableside, which is unofficial."]
    return "\n\n".join(blocks) + "\n"


def _chapter(chapter: Chapter) -> Iterator[str]:
    if chapter.heading:
        yield f"## {escaped(chapter.heading.text)}"
        if chapter.heading.widget:
            yield from _widget(chapter.heading.widget)
    for passage in chapter.passages:
        for happening in passage.happenings:
            yield escaped(happening.text)
            if happening.widget:
                yield from _widget(happening.widget)
        yield from map(_telling, passage.tellings)


def _telling(it: Event) -> str:
    paragraphs = [f"**{escaped(it.by)}**" + (f" ♥ {len(it.applause)}" if it.applause else "")]
    paragraphs += ["\\\n".join(map(escaped, p.split("\n"))) for p in it.text.split("\n\n")]
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(paragraphs).split("\n"))


def _widget(widget: Widget) -> Iterator[str]:
    match widget:
        case Dice(rolls):
            yield " · ".join(map(_roll, rolls))
        case Ranking(_, places):
            yield "\n".join(f"- {escaped(place.title)}: {escaped(place.name)}" for place in places)
        case Sheet(_, facts):
            yield "\n".join(f"- {escaped(name)}: {escaped(tidy(fact))}" for name, fact in facts)
        case Cards(title, cards) if any(card.text for card in cards):
            yield escaped(f"{title}:")
            yield "\n".join(
                f"- **{escaped(_card(card))}** {escaped(tidy(card.text))}".rstrip()
                for card in cards
            )
        case Cards(title, cards):
            yield escaped(f"{title}: {', '.join(map(_card, cards))}")
        case Board(title, rows):
            yield escaped(f"{title}:")
            yield "\n".join(f"- {escaped(' / '.join(it or '·' for it in row))}" for row in rows)
        case Dossier(title, _, figures, facts):
            numbers = [(figure.label, figure.shown) for figure in figures]
            yield f"**{escaped(title)}**"
            yield from _widget(Sheet(title, numbers + facts))
        case Coins(_, coins):
            yield " · ".join(escaped(f"{c.name}: {c.side} {c.caption}".strip()) for c in coins)
        case Lineup(_, names):
            yield " · ".join(escaped(f"{it.name} {it.note}".strip()) for it in names)
        case StoryCard():
            yield from _story_card(widget)
        case Dials(_, dials):
            yield " · ".join(escaped(f"{it.figure.label} {it.figure.shown}") for it in dials)
        case Counters():
            yield _counters(widget)
        case Lifelines():
            yield from _lifelines(widget)


def _story_card(card: StoryCard) -> Iterator[str]:
    """Its own Markdown could be anything to another reader, so only its words are kept."""
    if card.title:
        yield f"**{escaped(tidy(card.title))}**"
    if words := as_plain(card.text):
        yield "\\\n".join(map(escaped, words.split("\n")))
    yield from (f"- {escaped(f'{label} {note}'.strip())}" for label, note in card.options)
    if card.note:
        yield f"*{escaped(card.note)}*"


def _card(card: CardFace) -> str:
    return tidy(f"{card.name} ({card.caption})" if card.caption else card.name)


def _counters(counters: Counters) -> str:
    rows = [[counters.title, *counters.columns, ""], *map(counters.cells, counters.rows)]
    header, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
    return "\n".join([header, "| --- " * len(rows[0]) + "|", *body])


def _roll(roll: Roll) -> str:
    rolled = f"**{roll.face}** on a {'real ' if roll.real else ''}d{roll.sides}"
    return f"{escaped(roll.label)} {rolled}".lstrip()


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

    yield f"## {escaped(lines.title)}"
    yield "```\n" + "\n\n".join(grids) + "\n```"
    key = [
        f"- `{letter}` {escaped(line.name)}. {escaped(line.summary)}"
        for line, letter in zip(named, letters, strict=True)
    ]
    yield "\n".join([*key, "- `·` is a life that nobody told, and `†` is a death."])
