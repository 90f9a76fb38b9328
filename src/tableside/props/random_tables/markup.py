"""The words of an entry, without the markup of the program that it was written in."""

import re
from html import unescape

from markdown_it import MarkdownIt

from tableside.props.random_tables.table import LONGEST_ROW

# Only tags that style text. Anything else in brackets, such as <name>, may be the entry's own.
_STYLES = "[abisu]|strong|em|span|font|small|big|sub|sup|code|mark|del|ins|strike|center|abbr"
_IMAGE = "img(?= )"
_BLOCKS = "p|br|hr|div|[uo]l|li|table|tbody|thead|t[rdh]|h[1-6]|blockquote"
_ATTRIBUTES = r"(?:\s+[\w-]+=[^<>]{0,500})?\s*/?"
_FORUM = re.compile(
    r"\[(?P<closes>/)?(?P<name>[bisu]|color|size|font|url|quote|spoiler|center|code|h\d|su[bp]"
    r"|indent|highlight|(?P<layout>list|[ou]l|li|table|t[rdh]))(?P<value>=[^\[\]]*)?\](?!\()",
    re.IGNORECASE,
)
_STRUCK = re.compile(
    r"(?<!~)~~(?![~\s])([^~]{1,500})~~ ?|<(?:s|del|strike)>([^<]{1,500})</(?:s|del|strike)> ?"
)
_PICTURE = r"!\[\[[^\[\].]*\.(?:png|jpe?g|webp|gif|svg)(?:\|[^\[\]]*)?\]\]"
_LETTER = re.compile(r"[^\W\d]")
STRUCK_OUT = " (struck out)"


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in rules]


_INLINE = _rules(
    # Foundry's links and rolls, 5etools' tags, and Obsidian's rolls and links.
    (r"@\w{1,30}\[[^\[\]]*\]\{([^{}]*)\}", r"\1"),
    (r"(?:@Actor|@Item|&Reference)\[([^\[\]]*)\]", r"\1"),
    (r"\[\[[^\[\]]*\]\]\{([^{}]*)\}", r"\1"),
    (r"\[\[/\w+ ((?:[^\[\]#]|\[\w+\])*+)(?:#[^\[\]]*)?\]\]", r"\1"),
    (r"\{@(?:creature|item|spell) [^{}|]*\|[^{}|]*\|([^{}|]+)\}", r"\1"),
    (r"\{@\w+ ([^{}|]*)(?:\|[^{}]*)?\}", r"\1"),
    (r"`dice[-+]?(?:mod)?: ?([^`|]*)(?:\|[^`]*)?`", r"\1"),
    # Beside words, a picture says nothing.
    (rf"{_PICTURE}(?= ?[^\W\d])|(?<=[^\W\d] ){_PICTURE}", ""),
    (r"!?\[\[[^\[\]|]*\|([^\[\]]*)\]\]", r"\1"),
    (r"!?\[\[(?:[^\[\]/\d]{1,80}/){0,9}([^\[\]^]*)(?:\^[\w-]*)?\]\]", r"\1"),
    (r"(?<=\S)\[\^\w+\]", ""),  # The mark of a footnote.
    (r"\|\|(?=\S)([^|]{1,500})\|\|", r"\1"),  # Discord's spoilers.
    (r"(?<![\w=])==([^=]{1,500})==", r"\1"),
    (rf"</?(?:{_BLOCKS}){_ATTRIBUTES}>", " "),
    (rf"</?(?:{_STYLES}|{_IMAGE}){_ATTRIBUTES}>", ""),
)
_LAYOUT = _rules(
    (r"(?:</t[dh]>|\[/t[dh]\])\s*(?=<t[dh]\b|\[t[dh]\])", "\t"),
    (r"(?:</t[dh]>|\[/t[dh]\])\s*(?:</tr>|\[/tr\])\s*", "\n"),
    (r"(?:(?:^|\n) *)?(?:<li>|\[li\]|\[\*\])", "\n- "),
    (r"</li>\s*</[ou]l>", "\n\n"),
    (r"(?m)^!import-table --(\S+).*", r"\1\nEntry\tWeight"),
    (r"(?m)^!import-table-item --\S+ --(.*?) --(\d+).*", r"\1\t\2"),
)
_ANY_TAG = re.compile(r"<(?:script|style)\b[^<>]*>[^<]*|<[a-z/!][^<>]*>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,30};")
_SURELY_MARKDOWN = re.compile(r"\*\*|`|\]\(")
_MAYBE_MARKDOWN = re.compile(r"[*_`\\~\[]")
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_TIMES = re.compile(r"(?<=[\w)])\*(?=[\d(])")


def laid_out(text: str) -> str:
    """With the tables and lists of HTML, forums and Roll20 as tabs and lines."""
    for pattern, words in _LAYOUT:
        text = pattern.sub(words, text)
    return _without_bbcode(text)  # Here, since a pair of tags may span lines.


def plain(text: str, *, markdown: bool = False) -> str:
    """Unless it is known to be `markdown`, a lone * or _ is taken for itself."""
    text = _without_tags(text)
    signs = _MAYBE_MARKDOWN if markdown else _SURELY_MARKDOWN
    if len(text) <= LONGEST_ROW and signs.search(text):
        [line] = _PARSER.parseInline(_TIMES.sub(r"\\*", text))
        return "".join(
            " " if token.type.endswith("break") else token.content for token in line.children or ()
        )
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def from_html(html: str) -> str:
    # Not html.parser, which takes minutes over a few megabytes of unclosed tags.
    return " ".join(unescape(_ANY_TAG.sub("", _without_tags(html))).split())


def _without_tags(text: str) -> str:
    if not re.search(r"[<\[{`=~|]", text):
        return text
    text = _without_struck(_without_bbcode(text))
    for pattern, words in _INLINE:
        text = pattern.sub(words, text)
    return text


def _without_bbcode(text: str) -> str:
    """A tag that is never closed is the entry's own, as in `a [color] cloak`."""
    opened: dict[str, list[int]] = {}
    instead: dict[int, str] = {}
    for tag in _FORUM.finditer(text):
        name = tag["name"].lower()
        if tag["closes"] and opened.get(name):
            instead[opened[name].pop()] = instead[tag.start()] = "~~" if name == "s" else ""
        elif not tag["closes"]:
            opened.setdefault(name, []).append(tag.start())
        if tag["closes"] or tag["value"] or tag["layout"]:
            instead.setdefault(tag.start(), "")
    return _FORUM.sub(lambda tag: instead.get(tag.start(), tag[0]), text)


def _without_struck(text: str) -> str:
    """Words that others replace go. Where nothing would be left, they stay, and say so."""
    rest = _STRUCK.sub("", text)
    if rest == text or _LETTER.search(rest):
        return rest
    words = _STRUCK.sub(lambda struck: f"{struck[1] or struck[2]} ", text).rstrip()
    return words + STRUCK_OUT if _LETTER.search(words) else rest.strip() or words
