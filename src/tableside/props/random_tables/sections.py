"""A Markdown table whose rows are numbered headings, each with its own paragraphs under it."""

import re
from itertools import groupby, pairwise

from markdown_it.tree import SyntaxTreeNode

from tableside.props.random_tables.die import totals_of
from tableside.props.random_tables.found import joined
from tableside.props.random_tables.headings import die_in, instruction_in
from tableside.props.random_tables.numbering import numbered
from tableside.props.random_tables.rolls import carries_on

_BULLET = re.compile(r"^\s*[-*+] ")
_PROSE = ("paragraph", "bullet_list", "blockquote", "hr")


def as_rows(document: SyntaxTreeNode, source: list[str]) -> list[str]:
    """The source with each such section on one line. Empty if it has none."""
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
                row = joined([_title(section), *_body(section, source)])
                rewritten[start:end] = [row] + [""] * (end - start - 1)
        above = _title(run[-1])
    return rewritten if rewritten != source else []


def _are_rows(
    run: list[list[SyntaxTreeNode]], above: str, source: list[str], has_lists: bool
) -> bool:
    """Rather than the titles of several tables."""
    rolls = [start.rolls for start in numbered([_title(section) for section in run]).values()]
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


def _title(section: list[SyntaxTreeNode]) -> str:
    return section[0].children[0].content.replace("\n", " ")


def _body(section: list[SyntaxTreeNode], source: list[str]) -> list[str]:
    spans = (_lines_of(block) for block in section[1:] if block.type != "hr")
    lines = (_BULLET.sub("", line).strip(" >") for a, b in spans for line in source[a:b])
    return list(filter(None, lines))


def _lines_of(block: SyntaxTreeNode) -> tuple[int, int]:
    return block.map or (0, 0)
