"""The story as one HTML file that needs nothing else. The web pages build on these templates."""

from collections.abc import MutableMapping
from functools import cache
from importlib import resources
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tableside.engine import listed
from tableside.engine.traits import traits_of
from tableside.story import chart, pieces
from tableside.story.css import without_light_dark
from tableside.story.outline import Story


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's chain of two mappings is gone through at every render, for a tenth of its time.
        return {**self.globals, **(d or {})}


templates = _Templates(
    loader=PackageLoader("tableside.story"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(chart=chart, pieces=pieces, traits_of=traits_of)
templates.filters.update(listed=listed, tag=lambda widget: widget.__struct_config__.tag)


@cache
def stylesheet(themes: str = "") -> str:
    own = (resources.files(__package__) / "story.css").read_text(encoding="utf-8")
    return without_light_dark(own + themes)


def as_html(story: Story, theme: str = "") -> str:
    """`theme` is CSS, and is trusted."""
    return templates.get_template("keepsake.html").render(story=story, css=stylesheet(theme))
