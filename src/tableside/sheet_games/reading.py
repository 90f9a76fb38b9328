"""Reads a sheet's options, extensions, counters and endings. `layouts` reads its cards."""

import re

import msgspec
from msgspec import Struct

from tableside.engine import listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import bare, means_nothing, quoted, tidy
from tableside.props import prose
from tableside.sheet_games import layouts, numbers
from tableside.sheet_games.cells import Cells, refuse_too_large
from tableside.sheet_games.playbook import FORMATS, EndRow, Playbook
from tableside.sheet_games.rows import B, C, D, SheetRow, SheetRows, nearest

MOST_COUNTERS, MOST_ENDS, MOST_ITEMS, LONGEST_ITEM = 30, 100, 100, 200
_OPTIONS = ("gameTitle", "byline", "gameBlurb", "license", "lastCardLabel", "format")
_FOR_ONE_FORMAT = {"cardsDrawnPerDeck": "shuffled", "numberOfRounds": "phases"}
_EXTENSIONS = ("staticBoxContent", "plusMinus", "editableList", "editableListTitle")
_AT_EVERY_TABLE = ("playerTurnOrder", "diceRoller", "journalEntries")
_NOT_PLAYED = ("timed", "monster", "generator", "hexflower", "hexmap")
_FORMATS = {bare(it): name for name, title in FORMATS.items() for it in (name, title)}
_FORMATS["secretcards"] = "secrets"
_VERDICTS = dict.fromkeys(("bad", "badly", "lose", "loss", "lost"), True)
_VERDICTS |= dict.fromkeys(("good", "well", "win", "won"), False)
_AT_THE_END = re.compile(r"^at the end\b[:,. ]*(?:(?:if|and) )?| at the end\.?$", re.IGNORECASE)
_KEEP_IT = " To keep its words at hand, put them in the extension staticBoxContent."

Settings = dict[str, SheetRow]


class _Nudged(Struct):
    name: str
    value: int | str = 0


def read(cells: Cells) -> Playbook:
    """Raises Malformed, with each mistake on a line of its own."""
    refuse_too_large(cells.rows)
    sheet = SheetRows(cells.rows)
    options = _settings(sheet, "option", (*_OPTIONS, *_FOR_ONE_FORMAT))
    book = Playbook(_format(sheet, options, cells.format), tidy(cells.name) or "Untitled")
    for name, only in _FOR_ONE_FORMAT.items():
        if only != book.format and (row := options.pop(name, None)):
            sheet.leave_out(row, f"the option {name}, which is only for the format {only}.")
    _about(sheet, options, book)
    extensions = _settings(sheet, "extension", (*_EXTENSIONS, *_AT_EVERY_TABLE))
    _counters(sheet, extensions, book)
    _at_hand(sheet, extensions, book)
    _ends(sheet, book)
    layouts.lay_out(sheet, options, book)
    sheet.refuse_if_faulty()
    _second_thoughts(sheet, book)
    if not (cells.format or "format" in options):
        layouts.doubt_the_format(sheet)
    book.left_out = list(map(tidy, [*cells.left_out, *sheet.left_out]))
    book.doubts = sheet.doubts
    return book


def _settings(sheet: SheetRows, kind: str, known: tuple[str, ...]) -> Settings:
    """The rows that are ours and have a value, by their proper names."""
    names, found = {bare(name): name for name in known}, Settings()
    given = {bare(row[B]) for row in sheet.of_kind(kind)}
    unused = [name for name in known if bare(name) not in given]
    for row in sheet.of_kind(kind):
        if not (name := names.get(bare(row[B]))):
            if row[B] or row[C]:
                what = f"the {kind} {quoted(row[B])}" if row[B] else f"an {kind} with no name"
                is_help = bare(row[B]).endswith("text") and row[C]
                sheet.leave_out(row, f"{what}.{_KEEP_IT if is_help else nearest(row[B], unused)}")
        elif row[C] or name == "editableList":
            if name in found:
                sheet.leave_out(found[name], f"{name}, which row {row.number} gives again.")
            found[name] = row
    return found


def format_named(written: str) -> str:
    if name := _FORMATS.get(bare(written)):
        return name
    choose = f"Choose {listed(FORMATS, 'or')}."
    if bare(written) in _NOT_PLAYED:
        raise Malformed(f"Tableside does not play Story Synth’s {bare(written)} format. {choose}")
    raise Malformed(f"{quoted(written)} is not a format. {choose}")


def _format(sheet: SheetRows, options: Settings, chosen: str) -> str:
    if chosen:
        return format_named(chosen)
    if row := options.get("format"):
        with sheet.reading(row, C) as cell:
            return format_named(cell)
        sheet.refuse_if_faulty()
    return "shuffled"


def _about(sheet: SheetRows, options: Settings, book: Playbook) -> None:
    def line(name: str, longest: int) -> str:
        return sheet.line(options[name], C, longest) if name in options else ""

    def text(name: str) -> str:
        return sheet.text(options[name], C) if name in options else ""

    book.title, book.byline = line("gameTitle", 120) or book.title, line("byline", 500)
    book.blurb, book.licence = text("gameBlurb"), text("license")
    book.last_label = line("lastCardLabel", 80)


def _counters(sheet: SheetRows, extensions: Settings, book: Playbook) -> None:
    def add(written: str) -> str:
        if len(book.counters) == MOST_COUNTERS:
            raise Malformed(f"a game can have at most {MOST_COUNTERS} counters.")
        book.counters[name := numbers.counter_name(written, book.counters)] = 0
        return name

    for row in sheet.of_kind("counter"):
        with sheet.reading(row, B) as written:
            name = add(written)
            with sheet.reading(row, C) as start:
                if not start:
                    raise Malformed(f"write the number that {name} starts at, such as 5.")
                book.counters[name] = numbers.whole_number(start)
    if "plusMinus" in extensions:
        with sheet.reading(extensions["plusMinus"], C) as cell:
            for it in _nudged(cell):
                # Story Synth's names may have any signs, and a `counter` row may be the same one.
                written = tidy(re.sub(r"[<>=≤≥≠;:|,+]", " ", it.name))
                if written not in book.counters:
                    book.counters[add(written)] = numbers.whole_number(str(it.value))
                book.nudged = list(dict.fromkeys([*book.nudged, written]))


def _nudged(cell: str) -> list[_Nudged]:
    try:
        return msgspec.json.decode(re.sub("[“”]", '"', cell), type=list[_Nudged])
    except (msgspec.DecodeError, RecursionError):
        raise Malformed(
            'write these counters just so: [{"name": "Crew", "value": 20}, {"name": "Heat", '
            '"value": 0}]'
        ) from None


def _at_hand(sheet: SheetRows, extensions: Settings, book: Playbook) -> None:
    if row := extensions.get("staticBoxContent"):
        book.at_hand = sheet.text(row, C)
    if row := extensions.get("editableListTitle"):
        book.list_title = sheet.line(row, C, 80) or book.list_title
    if row := extensions.get("editableList"):
        # Typed by hand with no quotation marks, its items fall in cells of their own.
        items = map(tidy, re.split(r"[,\n]", ",".join(row.cells[C:])))
        book.items = [it for it in dict.fromkeys(items) if it and it.upper() != "EMPTY"]
        if len(book.items) > MOST_ITEMS or any(len(it) > LONGEST_ITEM for it in book.items):
            sheet.fault(
                row, C, f"a list can have {MOST_ITEMS} items, each of {LONGEST_ITEM} characters."
            )


def _ends(sheet: SheetRows, book: Playbook) -> None:
    for n, row in enumerate(sheet.of_kind("end")):
        with sheet.reading(row, B) as cell:
            if n >= MOST_ENDS:
                raise Malformed(f"a game can have at most {MOST_ENDS} end rows.")
            is_bad = _VERDICTS.get(bare(row[D]))
            condition, at_the_end = _AT_THE_END.subn("", cell)
            is_sure = at_the_end and not condition
            clauses = () if is_sure else numbers.condition_in(condition, book.counters)
            end = EndRow(clauses, sheet.text(row, C), is_bad, bool(at_the_end))
            if at_the_end and not all(earlier.clauses for earlier in book.ends):
                sheet.doubt(row, B, "a plain “At the end” always comes first. Move this above it.")
            book.ends.append(end)
            if not prose.as_plain(end.text):
                sheet.fault(row, C, "write what the players read when the game ends this way.")
            if is_bad is None and not means_nothing(row[D]):
                sheet.left_out.append(f"{sheet.place(row, D)}: an ending is marked good or bad.")
            if not at_the_end and end.holds(book.counters):
                sheet.doubt(row, B, "this holds from the start, so any change may end the game.")


def _second_thoughts(sheet: SheetRows, book: Playbook) -> None:
    changed = {
        change.counter
        for slip in book.every_slip()
        for effect in (slip.effect, *(option.effect for option in slip.options))
        for change in effect
    }
    if idle := [name for name in book.counters if name not in (*changed, *book.nudged)]:
        sheet.doubts.append(
            f"Nothing changes {listed(idle)}. In a shuffled sheet, add a column titled Effect."
        )
    if cardlike := [str(row.number) for row in sheet.notes if row[B] and row[C]]:
        rows = f"Row {cardlike[0]}" if len(cardlike) == 1 else f"Rows {listed(cardlike[:30])}"
        sheet.left_out.append(f"{rows}: with no deck in the first column, a row is only a note.")
