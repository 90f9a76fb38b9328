"""Each widget and event, drawn for a terminal. Whatever a player typed stays text."""

from collections.abc import Iterable, Sequence

from msgspec import structs
from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Column, Table
from rich.text import Text

from tableside.engine import (
    Badge,
    Board,
    CardFace,
    Cards,
    Coins,
    Counters,
    Dials,
    Dice,
    Dossier,
    Event,
    Figure,
    Lifelines,
    Lineup,
    Panel,
    Ranking,
    Roll,
    Sheet,
    StoryCard,
    Tile,
    Widget,
)
from tableside.props.prose import as_plain


def event(it: Event) -> RenderableType:
    if it.kind == "chapter":
        words = Text(f"\n== {it.text} ==", "bold")
    else:
        by = f"{it.by}{' rolls' if it.kind == 'roll' else ':'} " if it.by else ""
        by = by if it.audience is None or it.kind == "roll" else f"(private) {by}"
        words = Text(by + it.text, "dim" if it.minor or it.kind == "notice" else "")
    return Group(words, widget(it.widget)) if it.widget else words


def widget(it: Widget) -> RenderableType:
    match it:
        case Dice():
            return Text("  " + _rolls(it.rolls))
        case Ranking():
            rows = (
                [p.title, p.name, _rolls([p.roll] if p.roll else []), p.note] for p in it.places
            )
            return _table([it.title, "", "", ""], rows)
        case Sheet():
            return _table([it.title, ""], it.facts)
        case Cards() if any(card.title for card in it.cards):
            heading = Text.assemble((it.title, "bold"), (f" {it.note}".rstrip(), "dim"))
            return Group(heading, Columns(map(_card, it.cards)))
        case Board():
            board = Table(box=box.SQUARE, show_header=False, show_lines=True)
            for row in it.rows:
                board.add_row(*map(Text, row))
            return board
        case Cards():
            cards = Text(f"{it.title}: ", "bold")
            for card in it.cards:
                red = "red" if card.pip in ("♥", "♦") else ""
                cards.append(f"[{card.name}]", red).append(
                    f" {card.caption}".rstrip() + " ", "not bold"
                )
            return cards.append(it.note, "not bold dim")
        case Counters():
            return _table([it.title, *it.columns, ""], map(it.cells, it.rows))
        case Dossier():
            lines = [" · ".join(map(_figure, it.figures)), _rolls(it.rolls)]
            lines += [
                f"{name}: {fact}".removeprefix(": ").replace("\n", "; ") for name, fact in it.facts
            ]
            title = Text.assemble((it.title, "bold"), f" {it.note}".rstrip())
            return Frame(
                Text("\n".join(filter(None, lines))), box.ROUNDED, title=title, title_align="left"
            )
        case Coins():
            sides = {"covered": "has chosen", "spinning": "is deciding"}
            coins = ", ".join(
                f"{coin.name} {sides.get(coin.side, coin.side.upper())}" for coin in it.coins
            )
            return Text(f"{it.title}: {coins}. {it.note}".strip())
        case Lineup():
            names = (f"{each.name} {each.note}".strip() for each in it.names)
            return Text(f"{it.title}: {', '.join(names)}")
        case StoryCard():
            options = (f"- {label}  {note}".rstrip() for label, note in it.options)
            body = "\n".join(filter(None, [as_plain(it.text), it.note, *options]))
            heading = Text(": ".join(filter(None, (it.kicker, it.title))), "bold")
            return Frame(Text(body), box.ROUNDED, title=heading, title_align="left")
        case Dials():
            return Text(" · ".join(_figure(dial.figure) for dial in it.dials))
        case Lifelines():
            return _table(
                [it.title, ""], ((line.name, line.summary) for line in it.lines if line.name)
            )


def panel(it: Panel) -> RenderableType:
    """Its taps are left out, since every move is in the terminal's own list."""
    tiles = [_tile(each) if isinstance(each, Tile) else widget(each) for each in it.tiles]
    shown = [each for each in tiles if each]
    return Group(Text(it.title, "bold underline"), *shown) if it.title and shown else Group(*shown)


def _tile(it: Tile) -> RenderableType:
    numbers = " · ".join(_figure(dial.figure).strip() for dial in it.dials)
    facts = [it.note, numbers, it.line, it.news, _rolls(it.rolls)]
    if it.more and (it.more.facts or it.more.figures):
        whole = widget(structs.replace(it.more, title=it.title))
        return Group(whole, Text(it.news)) if it.news else whole
    words = [f"  {fact}" for fact in facts if fact]
    return Text.assemble((it.title, "bold"), *words) if words else ""


def badges(each: Sequence[Badge], title: str) -> RenderableType:
    rows = ([it.name, " · ".join(map(_figure, it.figures)), it.doing, it.fact] for it in each)
    return _table([title, "", "", ""], rows)


def _card(card: CardFace) -> Frame:
    words = Text.assemble((card.name, "bold"), f"\n{card.text}".rstrip())
    return Frame(words, box.ROUNDED, subtitle=Text(card.caption), width=24)


def _rolls(rolls: Sequence[Roll]) -> str:
    def one(roll: Roll) -> str:
        shown = f"d{roll.sides}" if roll.face is None else f"{roll.face} (d{roll.sides})"
        return f"{roll.label} {shown}".strip()

    return ", ".join(map(one, rolls))


def _figure(figure: Figure) -> str:
    sign = "+" if figure.look == "bonus" else ""
    note = f" ({figure.note})" if figure.note else ""
    return f"{figure.label} {sign}{figure.shown}{note}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    columns = (Column(Text(title), overflow="fold") for title in header)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    return table
