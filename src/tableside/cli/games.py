"""`tableside games`."""

import json

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from tableside.bots import names_of
from tableside.cli.options import Json
from tableside.cli.output import prints_aside
from tableside.engine import house_rules, presets
from tableside.engine.text import spelled_out
from tableside.games import installed
from tableside.loading.about import described


def games(as_json: Json = False) -> None:
    """List the games, with their house rules and presets."""
    with prints_aside():
        found = installed().values()
    if as_json:
        print(json.dumps([described(game) for game in found], indent=2))
        return
    console = Console(highlight=False)
    for game in found:
        players = f"{game.min_players} to {game.max_players} players"
        console.print(Text.assemble((game.title, "bold"), f" ({game.id}), {players}"))
        lines = [game.blurb]
        for name, rule in house_rules.choices(game.rules_type()).items():
            lines.append(f"{name}: {spelled_out(rule.choices)} (default: {rule.current})")
        if named := [f"{name} ({it.title})" for name, it in presets.of(game).items()]:
            lines.append(f"presets: {', '.join(named)}")
        lines.append(f"bots: {', '.join(names_of(game))}")
        if settings := game.study.settings.__struct_fields__:
            lines.append(f"settings in the lab: {', '.join(settings)}")
        console.print(Padding(Text("\n".join(lines)), (0, 0, 1, 2), expand=False))
