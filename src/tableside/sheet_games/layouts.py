"""Reads a sheet's cards, as each of the four formats lays them out."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from tableside.engine import alike, counted
from tableside.engine.refusal import Malformed
from tableside.engine.text import bare, quoted
from tableside.sheet_games import numbers
from tableside.sheet_games.playbook import DeckKind, Playbook, SheetDeck, Slip
from tableside.sheet_games.rows import B, C, D, SheetRow, SheetRows, nearest

MOST_ROUNDS, MOST_ROLES, MOST_OF_NUMBERS = 1000, 20, 200_000
EFFECT, CHOICES = ("effect", "effects"), ("choices", "choice")
INSTRUCTIONS, THE_LAST = "Before you begin", "The last card"
ALL_SECRET = "*This card has only secrets.*"
_A_TEXT = ("text", "body", "prompt", "question", "description", "card")
Card = tuple[SheetRow, Slip]


def lay_out(sheet: SheetRows, options: Mapping[str, SheetRow], book: Playbook) -> None:
    rows = [row for row in sheet.rows if row.deck is not None]
    if book.format == "shuffled":
        decks = _shuffled(sheet, rows, options.get("cardsDrawnPerDeck"), book)
    elif book.format == "secrets":
        decks = _secrets(sheet, rows, book)
    else:
        decks = _in_columns(sheet, rows, options.get("numberOfRounds"), book)
    book.decks = [deck for deck in decks if deck.draws]
    if not book.decks:
        sheet.refuse_if_faulty()
        raise Malformed(
            "That sheet has no cards. Add a row with 1 in column A, a heading in B and text in C."
        )


def doubt_the_format(sheet: SheetRows) -> None:
    """When nobody has named it. Read as shuffled, a sheet of roles shows everyone its secrets."""
    ours = (sheet.column_titled(*EFFECT), sheet.column_titled(*CHOICES))
    cards = [row for row in sheet.rows if row.deck is not None]
    later = {n for row in cards for n in range(D, len(row.cells)) if row[n] and n not in ours}
    is_a_text = not (title := bare(sheet.titles[C])) or any(it in title for it in _A_TEXT)
    if not any(ours) and (later - {D} or (later and not is_a_text)):
        sheet.doubts.insert(
            0,
            "No format was named, so this is read as shuffled decks, and everyone sees column "
            f"{sheet.letter(C)}. If its columns are secret roles, wheels or phases, name that "
            "format.",
        )


def _in_order(kind: DeckKind, title: str, slips: list[Slip]) -> SheetDeck:
    return SheetDeck(kind, title, [slips], len(slips))


def _plain(sheet: SheetRows, row: SheetRow) -> Slip:
    return Slip(sheet.cell(row, C), sheet.line(row, B, 500), sheet.text(row, C))


def _filled(sheet: SheetRows, cards: list[Card]) -> list[Card]:
    """A template has its deck numbers filled in further down than anyone writes."""
    blank = [row for row, slip in cards if not (slip.heading or slip.text or slip.secrets)]
    for row in blank:
        if any(row.cells[D:]) and not any(row.cells[B:D]):
            sheet.fault(
                row,
                C,
                "this card has no heading and no text. If its words are in later columns, the "
                "sheet’s format is slot-machine or phases: choose that one.",
            )
    return [(row, slip) for row, slip in cards if slip.heading or slip.text or slip.secrets]


# Shuffled


def _shuffled(
    sheet: SheetRows, rows: list[SheetRow], limits: SheetRow | None, book: Playbook
) -> list[SheetDeck]:
    effects, choices = sheet.column_titled(*EFFECT), sheet.column_titled(*CHOICES)
    if sum(len(row[it]) for row in rows for it in (effects, choices) if it) > MOST_OF_NUMBERS:
        raise Malformed(f"Effects and choices can have {MOST_OF_NUMBERS:,} characters in all.")
    _unread_columns(sheet, rows, (effects, choices), book)
    if bare(sheet.titles[C]) in (*EFFECT, *CHOICES):
        advice = "this column is always a card’s text. Insert one, so that this is D or later."
        sheet.fault(sheet.titles, C, advice)

    def slip_in(row: SheetRow) -> Slip:
        slip = replace(
            _plain(sheet, row), back="" if D in (effects, choices) else sheet.text(row, D)
        )
        if effects:
            with sheet.reading(row, effects) as cell:
                slip = replace(slip, effect=numbers.effect_in(cell, book.counters))
        if choices:
            with sheet.reading(row, choices) as cell:
                slip = replace(slip, options=numbers.options_in(cell, book.counters))
        return slip

    cards = _filled(sheet, [(row, slip_in(row)) for row in rows])
    first = _in_order("instructions", INSTRUCTIONS, [it for row, it in cards if not row.deck])
    if not (rest := [(row, slip) for row, slip in cards if row.deck]):
        return [first]
    last_row, last = rest.pop()
    rest.sort(key=lambda card: card[0].deck or 0)
    if rest and (rest[-1][0].deck or 0) > (last_row.deck or 0):
        sheet.doubt(last_row, 0, "the sheet’s last card is always drawn last, whatever its deck.")
    piles = {n or 0: [it for _, it in each] for n, each in groupby(rest, lambda it: it[0].deck)}
    most = _draws_by_deck(sheet, limits) if limits else {}
    decks = [
        SheetDeck("shuffled", f"Deck {n}", [pile], min(len(pile), most.get(n, len(pile))))
        for n, pile in piles.items()
    ]
    for deck in decks:
        if limits and not deck.draws:
            sheet.leave_out(
                limits, f"all of {deck.title.lower()}, since 0 cards are drawn from it."
            )
    return [first, *decks, _in_order("last", THE_LAST, [last])]


def _draws_by_deck(sheet: SheetRows, row: SheetRow) -> dict[int, int]:
    """Story Synth's list begins with deck 1. A 0 before that stands for the instructions."""
    # Typed by hand with no quotation marks, its numbers fall in cells of their own.
    written = ",".join([row[C], *(it for it in row.cells[D:] if it.isdecimal())])
    if not re.fullmatch(r"[0-9]{1,6}(?:[,;. ]+[0-9]{1,6})*,?", written):
        sheet.fault(row, C, "write how many cards to draw from deck 1, deck 2 and so on: 4,3,2")
        return {}
    draws = list(map(int, re.findall("[0-9]+", re.sub(r"^([0-9]+)\.0$", r"\1", written))))
    return dict(enumerate(draws, 0 if draws[0] == 0 else 1))


def _unread_columns(
    sheet: SheetRows, rows: list[SheetRow], ours: tuple[int | None, ...], book: Playbook
) -> None:
    for column in range(D, max((len(row.cells) for row in rows), default=0)):
        title, first = sheet.titles[column], next((row for row in rows if row[column]), None)
        if column in ours or not first:
            continue
        like_ours = nearest(title, ("Effect", "Choices"))
        if column > D:
            named = f" ({quoted(title)})" if title else f", first filled in row {first.number}"
            sheet.left_out.append(
                f"Column {sheet.letter(column)}{named}. Only Effect and Choices are read there."
            )
        elif like_ours or not title or any(_changes(it, first[D]) for it in book.counters):
            sheet.doubt(
                first,
                D,
                "this is read as the card’s back. For numbers, title it Effect or Choices.",
            )
        else:
            sheet.doubt_a_column(D, "the cards’ backs")


def _changes(counter: str, cell: str) -> bool:
    return bool(re.search(rf"{re.escape(counter)} ?[-+−–]", cell, re.IGNORECASE))


# Slot machine, and phases


def _in_columns(
    sheet: SheetRows, rows: list[SheetRow], rounds: SheetRow | None, book: Playbook
) -> list[SheetDeck]:
    noun, entries = (
        "phase" if book.format == "phases" else "wheel",
        [r for r in rows if r.deck == 1],
    )
    piles = []
    for column in range(D, max((len(row.cells) for row in entries), default=0)):
        title = sheet.line(sheet.titles, column)
        texts = ((sheet.cell(row, column), sheet.text(row, column)) for row in entries)
        if pile := [Slip(cell, title, text) for cell, text in texts if text]:
            piles.append(pile)
            sheet.doubt_a_column(column, f"a {noun}")
            if noun == "phase" and not title:
                sheet.fault(sheet.titles, column, "name this phase, in the row of titles.")
    if not piles:
        sheet.refuse_if_faulty()
        raise Malformed(
            f"That sheet has no {noun}s. Each is a column, from D on, with an entry in each row "
            "of deck 1. If its cards are in column C, the format is shuffled."
        )
    if worded := [row for row in entries if row[B] or row[C]]:
        sheet.left_out.append(
            f"Columns B and C of deck 1 ({counted(len(worded), 'row')}, from row "
            f"{worded[0].number}). Its cards come from the {noun}s."
        )
    draws = max(map(len, piles))
    if rounds:
        with sheet.reading(rounds, C) as cell:
            if not 1 <= (draws := numbers.whole_number(cell)) <= MOST_ROUNDS:
                raise Malformed(f"the rounds must number 1 to {MOST_ROUNDS:,}.")
    others = [(row, _plain(sheet, row)) for row in rows if row.deck != 1 and (row[B] or row[C])]
    others.sort(key=lambda card: card[0].deck or 0)
    return [
        _in_order("instructions", INSTRUCTIONS, [it for row, it in others if not row.deck]),
        SheetDeck("phases", "Phases", piles, draws * len(piles))
        if noun == "phase"
        else SheetDeck("wheels", "Wheels", piles, draws),
        _in_order("last", "The ending", [it for row, it in others if row.deck]),
    ]


# Secrets


def _secrets(sheet: SheetRows, rows: list[SheetRow], book: Playbook) -> list[SheetDeck]:
    columns: dict[str, int] = {}
    for column in range(C, max(len(row.cells) for row in (sheet.titles, *rows))):
        if not (role := sheet.line(sheet.titles, column, 60)):
            if any(row[column] for row in rows):
                sheet.fault(sheet.titles, column, "name this role, in the row of titles.")
        elif any(alike(role, other) for other in columns):
            sheet.fault(sheet.titles, column, f"two roles are called {quoted(role)}. Rename one.")
        else:
            columns[role] = column
            sheet.doubt_a_column(column, "a role")
    if not 1 <= len(columns) <= MOST_ROLES:
        sheet.refuse_if_faulty()
        raise Malformed(
            f"A sheet of secrets needs 1 to {MOST_ROLES} roles. Each is a column, from C on, "
            "with its name in the first row."
        )
    book.roles = list(columns)

    def slip_in(row: SheetRow) -> Slip:
        secrets = {role: it for role, n in columns.items() if (it := sheet.text(row, n))}
        text = sheet.text(row, B) or (ALL_SECRET if secrets else "")
        return Slip(sheet.cell(row, B), "", text, secrets=secrets)

    in_order = sorted(rows, key=lambda row: row.deck or 0)
    cards = _filled(sheet, [(row, slip_in(row)) for row in in_order])
    rest = [slip for row, slip in cards if row.deck]
    return [
        _in_order("instructions", INSTRUCTIONS, [slip for row, slip in cards if not row.deck]),
        _in_order("in order", "In order", rest[:-1]),
        _in_order("last", THE_LAST, rest[-1:]),
    ]
