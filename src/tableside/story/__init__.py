"""A table's events, told as a story in Markdown or HTML."""

from tableside.story.html import as_html
from tableside.story.markdown import as_markdown
from tableside.story.outline import Chapter, Passage, Story, chapters

__all__ = ["Chapter", "Passage", "Story", "as_html", "as_markdown", "chapters"]
