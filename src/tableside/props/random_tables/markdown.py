"""Cuts a Markdown document into its tables, and the stretches of lines between its headings."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tableside.engine.text import quoted
from tableside.props.random_tables.die import totals_of
from tableside.props.random_tables.found import Grid, Lines, joined, some
from tableside.props.random_tables.headings import die_in, instruction_in, says_to_roll
from tableside.props.random_tables.markup import plain
from tableside.props.random_tables.numbering import numbered
from tableside.props.random_tables.rolls import carries_on

# A pasted table may be indented, and is no code for that.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "inline"])
_RULE = r"[ >]*+\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *+$"
SIGNS = re.compile(
    rf"^(?:#{{1,6}} |```|~~~|---|===|> |\^[\w-]+$|[ \t]++(?:[-*+]|1[.)]) |{_RULE})", re.M
)
_FRONT_MATTER = re.compile(r"\A\s*---\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)---(?:\n|\Z)")
# Comments, and Obsidian's ids of blocks and lines of tags. The ^3 of "pig ^3" is a weight.
_HIDDEN = re.compile(
    r"<!--[^<>]*-->|%%[^%]*%%|(?:^| )\^(?!\d{1,3} *$)[\w-]+ *$|^(?:#[a-z][\w/-]*+ *+)++$",
    re.MULTILINE,
)
_WIKI_LINK = re.compile(r"\[\[[^\[\]\n]*\]\]|`dice[^`\n]*`")
_BAR = re.compile(r"(?<!\\)\|")
_BLANK_IN_A_TABLE = re.compile(rf"(?<=\|) *\n(?: *\n)+(?=\|.*$(?!\n{_RULE}))", re.MULTILINE)
_BEFORE_THE_WORDS = re.compile(r"^(?: *> ?)*(?:\[!\w+\][-+]? ?)?")
_TICK_BOX = re.compile(r"^([-*+] )\[[ xX]\] ")
_MARKER = re.compile(r"^\s*(?:[-*+]|\d+[.)]) ")
_PROSE = ("paragraph", "bullet_list", "blockquote", "hr")
_TITLE = re.compile(r"[^\W\d].{0,60}(?<!\.)")


def parts_of(text: str, *, within_a_fence: bool = False) -> Iterator[Grid | Lines]:
    text, above = _prepared(text)
    source, start = text.split("\n"), 0
    document = SyntaxTreeNode(_PARSER.parse(text))
    if (rewritten := _sections_as_rows(document, source)) != source:
        source, document = rewritten, SyntaxTreeNode(_PARSER.parse("\n".join(rewritten)))
    nested = _nested_lines(document)

    for block in _landmarks(document):
        first, end = _lines_of(block)
        stretch, start = _stretch(source, range(start, first), nested), end
        caption = _take_caption(stretch.lines) if block.type == "table" else []
        yield _under(above, stretch)
        if block.type == "heading":
            above = [plain(block.children[0].content, markdown=True)]
        elif block.type == "table":
            rows = list(_rows(block, source))
            if any(_TITLE.fullmatch(line) and not die_in(line) for line in caption):
                above = list(filter(die_in, above))
            yield Grid(rows, above=above + caption, has_header=any(rows[0]))
            above = []
        elif within_a_fence:
            yield Lines(block.content.split("\n"), above=above)
        else:
            for part in parts_of(block.content, within_a_fence=True):
                yield _under(above, part)
    yield _under(above, _stretch(source, range(start, len(source)), nested))


def _prepared(text: str) -> tuple[str, list[str]]:
    """Without what note-taking programs add to Markdown, and the title in its front matter."""
    titles = []
    if front := _FRONT_MATTER.match(text):
        named = re.findall(r"^(?:title|name): *(.*)", front[1], re.MULTILINE)
        text, titles = text[front.end() :], [title.strip("\"' ") for title in named[:1]]
    text = _BLANK_IN_A_TABLE.sub("\n", _HIDDEN.sub("", text))
    return _WIKI_LINK.sub(lambda link: _BAR.sub(r"\\|", link[0]), text), titles


def _stretch(source: list[str], numbers: range, nested: set[int]) -> Lines:
    """What is nested in an item of a list belongs to that item."""
    lines: list[list[str]] = []
    inner = []
    for n in numbers:
        words = _words(source[n])
        if n not in nested or not lines:
            lines.append([words])
        elif words := _MARKER.sub("", words).strip():
            next((line for line in reversed(lines) if line[0]), lines[-1]).append(words)
            inner.append(quoted(words))
    warnings = [f"Indented items were joined to the item above: {some(inner)}."] if inner else []
    return Lines(list(map(joined, lines)), warnings=warnings)


def _words(line: str) -> str:
    line = _BEFORE_THE_WORDS.sub("", line).replace("\\|", "|").removesuffix("\\")
    if re.fullmatch(r"\s*(?:[-*_=] ?){3,}", line):
        return ""
    return plain(_TICK_BOX.sub(r"\1", line), markdown=True)


def _landmarks(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    """Tables, fences and headings, in order. Several lines over a rule are no heading."""
    for block in node.children:
        if block.type == "heading":
            if node.type != "list_item" and "\n" not in block.children[0].content:
                yield block
        elif block.type in ("table", "fence"):
            yield block
        else:
            yield from _landmarks(block)


def _nested_lines(node: SyntaxTreeNode) -> set[int]:
    lines: set[int] = set()
    for block in node.children:
        if node.type == "list_item" and block.type.endswith("_list") and node.map and block.map:
            lines.update(range(max(block.map[0], node.map[0] + 1), block.map[1]))
        elif block.type != "table":
            lines |= _nested_lines(block)
    return lines


def _take_caption(lines: list[str]) -> list[str]:
    """From the prose above a table, the lines that name the table or its die."""
    while lines and not lines[-1].strip():
        lines.pop()
    caption = [line.strip() for line in takewhile(str.strip, reversed(lines))][::-1]
    if len(caption) > 2 or any(_MARKER.match(line) or line[0].isdigit() for line in caption[1:]):
        return []
    caption = [
        line for line in caption if die_in(line) or _TITLE.fullmatch(line) or says_to_roll(line)
    ]
    lines[-2:] = [line for line in lines[-2:] if line.strip() not in caption]
    return caption


def _rows(table: SyntaxTreeNode, source: list[str]) -> Iterator[list[str]]:
    for row in (row for section in table.children for row in section.children):
        cells = [cell.children[0].content for cell in row.children]
        # The parser drops the cells that have no header, but they are somebody's words.
        line = _BEFORE_THE_WORDS.sub("", source[row.map[0]]).strip() if row.map else ""
        cells += _BAR.split(line.removeprefix("|"))[len(cells) :]
        yield [plain(cell, markdown=True).strip() for cell in cells]


def _under(above: list[str], part: Grid | Lines) -> Grid | Lines:
    part.above = part.above or above
    return part


def _sections_as_rows(document: SyntaxTreeNode, source: list[str]) -> list[str]:
    """Where rows are numbered headings with paragraphs under them, puts each on one line."""
    sections: list[list[SyntaxTreeNode]] = []
    for block in document.children:
        if block.type == "heading":
            sections.append([block])
        elif sections:
            sections[-1].append(block)
    rewritten, above = list(source), ""
    has_lists = any(block.type.endswith(("list", "table", "fence")) for block in document.children)
    for _, level in groupby(sections, lambda section: section[0].tag):
        run = list(level)
        if _are_rows(run, above, source, has_lists):
            for section in run:
                start, end = _lines_of(section[0])[0], _lines_of(section[-1])[1]
                row = joined([_heading(section), *_body(section, source)])
                rewritten[start:end] = [row] + [""] * (end - start - 1)
        above = _heading(run[-1])
    return rewritten


def _are_rows(
    run: list[list[SyntaxTreeNode]], above: str, source: list[str], has_lists: bool
) -> bool:
    """Rather than the titles of several tables."""
    rolls = [start.rolls for start in numbered([_heading(section) for section in run]).values()]
    if not 1 < len(rolls) == len(run) or not all(carries_on(*pair) for pair in pairwise(rolls)):
        return False
    blocks = [block for section in run for block in section[1:]]
    bodies = [_body(section, source) for section in run]
    longer = [body for body in bodies if len(body) > 1]
    if any(block.type not in _PROSE for block in blocks) or any(map(numbered, longer)):
        return False
    instruction = instruction_in(above)
    die = instruction.die if instruction else die_in(above)
    if rolls[-1][-1][1] in totals_of(die)[-1:]:
        return True
    return not has_lists and not longer


def _heading(section: list[SyntaxTreeNode]) -> str:
    return section[0].children[0].content.replace("\n", " ")


def _body(section: list[SyntaxTreeNode], source: list[str]) -> list[str]:
    spans = (_lines_of(block) for block in section[1:] if block.type != "hr")
    lines = (re.sub(r"^\s*[-*+] ", "", line).strip(" >") for a, b in spans for line in source[a:b])
    return list(filter(None, lines))


def _lines_of(block: SyntaxTreeNode) -> tuple[int, int]:
    return block.map or (0, 0)
