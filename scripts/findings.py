"""Draws the charts of docs/findings.md: scripts/uv run python scripts/findings.py

It also prints the figures behind them, each run under the command that repeats it.
"""

from pathlib import Path

from tableside import lab
from tableside.lab import charts, figures
from tableside.lab.charts import Bar
from tableside.lab.report import bar_of, bars_of

CHARTS = Path(__file__).parent.parent / "docs" / "charts"
EDITIONS = {"brofessionals": "Draft 0.9", "brofessionals-panic": "Panic"}
SCHEMES = ("standard", "fair-and-balanced", "gods-of-war", "against-all-odds")
GAMES = 10_000
GOOD = "search:50"


def draw(name: str, title: str, rows: list[Bar]) -> None:
    (CHARTS / f"{name}.svg").write_text(charts.bars(title, rows, on_paper=True), encoding="utf-8")


def tell(result, *prefixes: str) -> None:
    print(f"\n{result.command}", *result.findings, sep="\n  ")
    runs = result.runs if isinstance(result, lab.Comparison) else {"": result}
    for value, run in runs.items() if prefixes else ():
        for name, it in run.metrics.items():
            if name.startswith(prefixes):
                share = run.columns[name].share
                print(" ", value, name, figures.shown(it.mean, share), figures.interval(it, share))


def exact(game: str, **options: object) -> dict[str, list[Bar]]:
    odds = lab.odds(game, options=options)
    tell(odds)
    groups = {group.name: bars_of(group) for group in odds.groups}
    for name, rows in groups.items() if len(groups) < 30 else ():
        print(f"  {name}:", ", ".join(f"{bar.label} {bar.text}" for bar in rows))
    return groups


def arithmetic() -> None:
    groups = exact("brofessionals-panic")
    draw("match", "Chance to match a target, by the number cards held", groups["match"])
    draw("holding", "Chance that three cards match, by a value among them", groups["holding"])
    by_rule = [
        bar._replace(label=f"{size} cards, {bar.label}")
        for size in (2, 3)
        for bar in groups[f"match.{size}.division"]
    ]
    draw("division", "Chance that 2 or 3 cards match, by the rule for division", by_rule)
    rules = ("exact", "fractions", "round-down", "none")
    tell(
        lab.compare("brofessionals-panic", "division", rules, 4000, seed=1), "succ", "div", "wrath"
    )


def seats_and_strategies(game: str, edition: str) -> None:
    run = lab.simulate(game, GAMES, seed=1)
    tell(run, "succ", "div", "low", "faces", "ties", "wins.seat", "used")
    draw(
        f"{game}-seats",
        f"{edition}: games won by each of four sensible bots",
        [bar_of(run, f"wins.seat.{n}") for n in (1, 2, 3, 4)],
    )

    rows = []
    for others in ("random", "sensible", "thirteens"):
        for bot in run.plan.setup.kind.bots:
            if bot != others and (others == "random" or bot != "random"):
                duel = lab.simulate(game, 2000, bots=[bot, *[others] * 3], seed=1)
                tell(duel, "wins.bot")
                rows.append(bar_of(duel, f"wins.bot.{bot}", f"{bot}, among three {others}"))
    draw(f"{game}-bots", f"{edition}: games won by one bot among three of another kind", rows)


def good_play() -> None:
    """About half an hour on two cores."""
    for game, games in (("brofessionals", 160), ("brofessionals-panic", 64)):
        alone = lab.simulate(game, games, bots=[GOOD], seed=1)
        tell(alone, "succ", "div", "low", "faces", "wrath", "ties", "moves", "wins.seat", "used")
        for habit in ("shirker", "thirteens"):
            tell(lab.simulate(game, games + 40, bots=[GOOD, *[habit] * 3], seed=1), "wins.bot")
    tell(lab.simulate("brofessionals", 160, bots=["search", *["thirteens"] * 3], seed=1))


def main() -> None:
    CHARTS.mkdir(exist_ok=True)
    arithmetic()
    for game, edition in EDITIONS.items():
        seats_and_strategies(game, edition)
    for players in (3, 4, 5):
        night = lab.simulate("brofessionals", 4000, players=players, preset="game-night", seed=1)
        tell(night, "ties", "succ", "wins.seat")
    good_play()

    draw("starves", "Chance of starving, by birth rung", exact("ladder")["starves"])
    exact("ladder", dice="20-20-20-20-20-20")

    groups = exact("minion")
    pays = [
        bar._replace(label=f"{choice}, when each other betrays with chance {bar.label}")
        for pair in zip(
            groups["loyalty.pot-7.players-4"], groups["betrayal.pot-7.players-4"], strict=True
        )
        for choice, bar in zip(("Loyalty", "Betrayal"), pair, strict=True)
    ]
    draw("dilemma", "Chips won from a pot of 7 among four players", pays)

    growth = lab.compare("genre", "scheme", SCHEMES, 2000, seed=1)
    tell(growth, "powers", "permanent", "awarded", "spent", "held", "brought", "gap")
    draw(
        "powers",
        "Powers gained in 12 Operations",
        [bar_of(run, "powers", name) for name, run in growth.runs.items()],
    )


if __name__ == "__main__":
    main()
