"""`tableside simulate`, `compare`, `odds`, `audit` and `tune`."""

from pathlib import Path
from typing import Annotated

import typer

from tableside.cli.lab_output import beside, can_write, give, progress_bar
from tableside.cli.options import GameName, Json, PresetId, Sets, options_in
from tableside.cli.output import prints_aside

Games = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]
Players = Annotated[int | None, typer.Option(metavar="N", help="Besides any GM.  [default: 4]")]
Seed = Annotated[int | None, typer.Option(metavar="S", help="Makes the run repeatable.")]
Bots = Annotated[
    list[str] | None, typer.Option(metavar="NAME,…", help="Repeated to fill the seats.")
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="[default: one for each core]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")]
StepLimit = Annotated[int, typer.Option(metavar="N", help="The moves at which a game is given up.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report, in HTML.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")]
Story = Annotated[
    str | None,
    typer.Option(metavar="WHICH", help="Tell one game instead: longest, shortest or a number."),
]
Vary = Annotated[
    list[str],
    typer.Option(
        metavar="NAME=V1,V2,…",
        help="A house rule, or players, and its values. 1..5 is a sweep. Repeat it for more.",
    ),
]
INTERRUPTED = 130


def simulate(
    game: GameName,
    games: Games = 1000,
    players: Players = None,
    seed: Seed = None,
    preset: PresetId = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    cluster: Cluster = None,
    step_limit: StepLimit = 10_000,
    report: Report = None,
    csv: Csv = None,
    story: Story = None,
    as_json: Json = False,
) -> None:
    """Have bots play a game many times, and say how it goes."""
    from tableside import lab

    can_write(game, report, csv)
    if story and story.isdecimal() and not (report or csv or as_json):
        from tableside.lab.calls import one_game

        with prints_aside():
            told = one_game(
                game, story, games, players=players, options=options_in(sets), preset=preset,
                bots=",".join(bots or ()), seed=seed, step_limit=step_limit,
            )  # fmt: skip
        print(told, end="")
        return
    with prints_aside(), progress_bar(games) as progress, beside(csv) as rows:
        run = lab.simulate(
            game, games, players=players, options=options_in(sets), bots=",".join(bots or ()),
            seed=seed, step_limit=step_limit, workers=workers, cluster=cluster, csv=rows,
            progress=progress, preset=preset,
        )  # fmt: skip
    with prints_aside():
        told = run.story(story) if story and run.games else ""
    give(run, report, as_json, told)
    raise typer.Exit(INTERRUPTED if run.games < games else 0)


def compare(
    game: GameName,
    vary: Vary,
    games: Games = 1000,
    players: Players = None,
    seed: Seed = None,
    preset: PresetId = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    cluster: Cluster = None,
    step_limit: StepLimit = 10_000,
    report: Report = None,
    csv: Csv = None,
    as_json: Json = False,
) -> None:
    """Set values of house rules side by side, on the same seeds."""
    from tableside import lab

    can_write(game, report, csv)
    with prints_aside(), progress_bar(games) as progress, beside(csv) as rows:
        found = lab.compare(
            game, options_in(vary, "--vary"), games=games, players=players,
            options=options_in(sets), bots=",".join(bots or ()), seed=seed, step_limit=step_limit,
            workers=workers, cluster=cluster, csv=rows, progress=progress, preset=preset,
        )  # fmt: skip
    give(found, report, as_json)
    raise typer.Exit(INTERRUPTED if found.first.games < games else 0)


def odds(
    game: GameName,
    preset: PresetId = None,
    sets: Sets = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Work out a game's exact odds, from its rules."""
    from tableside import lab

    can_write(game, report)
    with prints_aside():
        found = lab.odds(game, preset=preset, options=options_in(sets))
    give(found, report, as_json)


def audit(
    game: GameName,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="For each question.  [default: as it needs]")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Only this many.  [default: every number]")
    ] = None,
    seed: Seed = None,
    preset: PresetId = None,
    sets: Sets = None,
    bots: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The one that stands for good play.")
    ] = None,
    effort: Annotated[
        float, typer.Option(metavar="X", help="Work up to this many times as long.")
    ] = 1,
    workers: Workers = None,
    cluster: Cluster = None,
    step_limit: StepLimit = 10_000,
    report: Report = None,
    csv: Csv = None,
    story: Annotated[
        str | None, typer.Option(metavar="N", help="Tell the game that shows finding N instead.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Have good bots play a game, and say what is wrong with it. It takes a minute or two."""
    from tableside import lab

    can_write(game, report, csv)
    with prints_aside(), progress_bar(None) as progress, beside(csv) as rows:
        found = lab.audit(
            game, games, players=players, options=options_in(sets), bots=",".join(bots or ()),
            seed=seed, step_limit=step_limit, workers=workers, cluster=cluster, csv=rows,
            progress=progress, preset=preset, effort=effort,
        )  # fmt: skip
        told = found.story(story) if story and found.details else ""
    give(found, report, as_json, told)
    raise typer.Exit(0 if found.is_whole else INTERRUPTED)


def tune(
    game: GameName,
    vary: Vary,
    goal: Annotated[
        list[str],
        typer.Option(metavar='"METRIC<X"', help='Such as "ties<0.25" or "works=12". Repeat it.'),
    ],
    games: Annotated[int, typer.Option(metavar="N", help="How many a finalist plays.")] = 1000,
    players: Players = None,
    seed: Seed = None,
    preset: PresetId = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    cluster: Cluster = None,
    step_limit: StepLimit = 10_000,
    report: Report = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each setting.")
    ] = None,
    story: Story = None,
    as_json: Json = False,
) -> None:
    """Find values of house rules that meet your goals."""
    from tableside import lab

    can_write(game, report, csv)
    with prints_aside(), progress_bar(None) as progress, beside(csv) as rows:
        found = lab.tune(
            game, options_in(vary, "--vary"), goal, games, players=players,
            options=options_in(sets), bots=",".join(bots or ()), seed=seed, step_limit=step_limit,
            workers=workers, cluster=cluster, csv=rows, progress=progress, preset=preset,
        )  # fmt: skip
        told = found.story(story) if story else ""
    give(found, report, as_json, told)
    raise typer.Exit(0 if found.is_whole else INTERRUPTED)
