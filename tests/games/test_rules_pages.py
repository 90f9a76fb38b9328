"""docs/rules has each game's rules page as plain Markdown, for reading on a code host."""

from pathlib import Path

import pytest

from tableside.games import installed
from tableside.sheet_games import cells_of
from tableside.story.rules import rules_markdown

RULES = Path(__file__).parents[2] / "docs" / "rules"
PAGE = """\
<!-- Written by `scripts/test --rewrite`, from the rules.md beside the game's code. -->

# {game.title}

{game.credit}.

{rules}

---

Tableside is unofficial, and this page is in our own words. Whatever is marked “Our ruling” is how
we settled a case that the game leaves open. It is not the designer’s word.
"""


IN_PYTHON = {name: game for name, game in installed().items() if not cells_of(game)}


@pytest.mark.parametrize("game", IN_PYTHON.values(), ids=IN_PYTHON)
def test_the_manual_has_the_rules_that_a_table_shows(game, request):
    page = PAGE.format(game=game, rules=rules_markdown(game).strip())
    if request.config.getoption("--rewrite"):
        (RULES / f"{game.id}.md").write_text(page, encoding="utf-8")
    assert (RULES / f"{game.id}.md").read_text(encoding="utf-8") == page
    assert "{%" not in page
