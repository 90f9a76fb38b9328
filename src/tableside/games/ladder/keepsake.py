"""Sums up a game of The Ladder from its events: a chart of every life."""

from collections.abc import Sequence

from tableside.engine import Event, Lifeline, Lifelines, Widget, counted, listed
from tableside.games.ladder.state import RUNGS, Rung, World


def summed_up(game: World, events: Sequence[Event]) -> tuple[str, list[Widget]]:
    lines: dict[int, Lifeline] = {}
    players: dict[int, list[str]] = {}
    year, collapsed = -1, False
    for event in events:
        facts = event.facts
        if "ladder" in facts:
            year += 1
            collapsed = event.mark == "collapse"
            for depth, number in enumerate(facts["ladder"]):
                lines.setdefault(number, Lifeline("", year, [])).levels.append(depth)
        elif "life" in facts:
            line = lines[facts["life"]]
            line.name = facts.get("name", line.name)
            line.seat = facts.get("seat", line.seat)
            if "player" in facts:
                players.setdefault(facts["life"], []).append(facts["player"])
            if event.mark == "death":
                line.levels.append(Rung.POOR.depth)
                line.cut_short = True
    if year < 1:
        return "", []

    death = "died Poor" if game.expanded else "starved"  # L8
    for number, names in players.items():
        lines[number].summary = _summary(lines[number], names, death, collapsed=collapsed)
    starved = sum(line.cut_short for line in lines.values())
    fate = f"{starved or 'None'} {death}" if starved or not collapsed else "All saw the end"
    line_under_title = (
        f"{counted(year, 'year')}{'' if collapsed else ' so far'}. "
        f"{counted(len(lines), 'life', 'lives')}. {fate}."
    )
    levels, ending = [rung.label for rung in Rung], "The collapse" if collapsed else ""
    chart = Lifelines("Every life on the ladder", levels, "Year", list(lines.values()), ending)
    return line_under_title, [chart]


def _summary(line: Lifeline, players: list[str], death: str, *, collapsed: bool) -> str:
    first, last, highest = line.levels[0], line.levels[-1], min(line.levels)
    born, ends = RUNGS[first].standing, RUNGS[last].standing
    # A newcomer starts Poor, even if the year of their birth ends with them higher up.
    parts = [f"Born Poor in year {line.start}" if line.start else f"Born {born}"]
    if highest < last and (line.start or highest < first):
        parts.append(f"rose as high as {RUNGS[highest].label}")
    if line.cut_short:
        parts.append(f"{death} in year {line.start + len(line.levels) - 1}")
    else:
        parts.append(f"died {ends} in the collapse" if collapsed else f"now {ends}")
    return f"{', '.join(parts)}. Played by {listed(dict.fromkeys(players))}."
