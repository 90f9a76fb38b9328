"""The lab's pages: set up a run, watch it, read its report, and take its rules to a table."""

import os
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery

from tableside import games, loading
from tableside.bots import RANDOM
from tableside.bots.aims import has_an_aim
from tableside.engine import Refusal, house_rules, presets
from tableside.engine.game import AnyGame
from tableside.lab import report
from tableside.lab.job import Order
from tableside.lab.plan import Plan, Setup
from tableside.lab.readings import BOT, MOMENT, SCORE, USED, MetricColumn
from tableside.lab.tuning.goals import metrics_of
from tableside.lab.varying import PLAYERS, is_the_size, values_in, worth_trying
from tableside.sheet_games import cells_of, starts_in
from tableside.sheet_games.lab import BADLY
from tableside.web import browser
from tableside.web.browser import Visit, as_number, go_to, go_to_seat, page, posted
from tableside.web.common import SELF_CONTAINED, Gone, download, status_of
from tableside.web.door import game_at, limit_costly, new_table, tables
from tableside.web.jobs import Job, Jobs

SEARCHES = {"search:24": "search, briefly (slow)", "search": "search (very slow)"}
ROWS = range(3)
"""Of house rules to tune, and of goals."""


def _jobs(request: Visit) -> Jobs:
    found: Jobs = request.app.state.jobs
    return found


def _job(request: Visit, job_id: str) -> Job:
    if job := _jobs(request).find(job_id):
        return job
    raise Gone(
        "That run is no longer kept. The lab keeps its latest ones until the server restarts."
    )


def _bench(request: Visit, order: Order, refusal: Refusal | None = None) -> Response[str]:
    setup = Setup.of(order.kind, {})
    game = setup.kind
    return page(
        request,
        "lab.html",
        status_of(refusal) if refusal else 200,
        error=str(refusal or ""),
        game=game,
        is_a_sheet=bool(order.sheet),
        is_uploaded=game.id not in games.installed(),
        order=order,
        players=order.players or Plan.of(setup).players,
        presets=presets.of(game),
        rules=house_rules.choices(setup.rules),
        settings=house_rules.choices(setup.settings),
        bots={name: name for name in game.bots} | (SEARCHES if has_an_aim(game) else {}),
        variables=_variables(setup),
        metrics=_metrics(game),
        rows=ROWS,
    )


def _variables(setup: Setup) -> dict[str, tuple[str, str, str]]:
    """What can be varied: each one's label, some values to compare, and more to tune among."""
    game, found = setup.kind, {}
    if game.min_players < game.max_players:
        sizes = ", ".join(map(str, range(game.min_players, game.max_players + 1)[:6]))
        found[PLAYERS] = "The number of players", sizes, sizes
    for name, rule in setup.choices.items():
        if name not in game.study.for_odds and len(rule.choices) > 1:
            some, more = (", ".join(map(str, worth_trying(rule, count))) for count in (4, 9))
            found[name] = rule.label, some, more
    return found


def _metrics(game: type[AnyGame]) -> dict[str, MetricColumn]:
    """Those that a goal is likely to be set for."""
    try:
        columns = metrics_of(game, [RANDOM] * Plan.of(Setup.of(game, {})).players)
    except Refusal:
        return {}  # A run will say what is wrong with its study.
    return {n: it for n, it in columns.items() if not n.startswith((BOT, SCORE, USED, MOMENT))}


def _first_try_at_tuning(game: type[AnyGame]) -> tuple[list[tuple[str, str, str]], dict[str, str]]:
    """For a sheet that has bad endings: its counters, each kept near its maker's own number."""
    if BADLY not in game.study.metrics:
        return [], {}
    tuned = {}
    for name, rule in list(house_rules.choices(game.rules_type()).items())[: len(ROWS)]:
        place = rule.choices.index(rule.current)
        tuned[name] = ", ".join(map(str, rule.choices[max(0, place - 2) : place + 4]))
    # Counters move in whole steps, so a narrower goal often falls between two settings.
    return [(BADLY, "=", "30% ± 5%")], tuned


def _sheet_of(game: type[AnyGame]) -> str:
    return cells.encoded() if (cells := cells_of(game)) else ""


def _ordered(game: type[AnyGame], form: Mapping[str, str]) -> Order:
    usual = Setup.of(game, {}).choices
    options = {name: form.get(f"set.{name}", "").strip() for name in usual}
    players, first, rest = as_number(form.get("players", "")), form.get("bot"), form.get("others")
    usually = "compare" if form.get("vary") else "simulate"
    call: Any = next((it for it in ("odds", "audit", "tune") if it in form), usually)

    def row(name: str, *parts: str) -> Iterator[Any]:
        rows = (tuple(form.get(f"{name}.{n}.{it}", "").strip() for it in parts) for n in ROWS)
        return (it for it in rows if it[0])

    order = Order(
        game=game.id,
        sheet=_sheet_of(game),
        file=os.path.relpath(loading.file_of(game)) if loading.is_a_draft(game) else "",
        call=call,
        options={
            n: value for n, value in options.items() if value not in ("", str(usual[n].current))
        },
        players=players if players > 0 else None,
        bots=[first, *[rest or first] * (min(players, 100) - 1)] if first else [],
        games=as_number(form.get("games", "1000")),
        vary=form.get("vary", ""),
        values=form.get("values", ""),
        tuned=dict(row("tuned", "name", "values")),
        goals=list(row("goal", "metric", "sign", "number")),
    )
    # Nobody who types 30 for a share means 3,000%.
    shares = [name for name, it in _metrics(game).items() if it.share] if order.goals else []
    order.goals = [
        (metric, sign, f"{number}%" if metric in shares and as_number(number) > 1 else number)
        for metric, sign, number in order.goals
    ]
    order.varies_the_size = any(is_the_size(Setup.of(game, {}), it) for it in order.varied)
    return order


@get("/lab/{game_id:str}")
async def bench(
    request: Visit, game_id: FromPath[str], like: FromQuery[str] = "", preset: FromQuery[str] = ""
) -> Response[str]:
    game = await game_at(request, game_id)
    options = {name: str(it) for name, it in presets.options(game, preset or None).items()}
    fresh = Order(game=game.id, sheet=_sheet_of(game), call="simulate", options=options)
    if fresh.sheet:
        fresh.goals, fresh.tuned = _first_try_at_tuning(game)
    earlier = _jobs(request).find(like)
    is_alike = earlier and (earlier.order.game, earlier.order.sheet) == (game_id, fresh.sheet)
    return _bench(request, earlier.order if earlier and is_alike else fresh)


@post("/lab/{game_id:str}", guards=[limit_costly])
async def start_run(request: Visit, game_id: FromPath[str]) -> Response[str]:
    order = _ordered(await game_at(request, game_id), await posted(request))
    try:
        return go_to(request, f"runs/{_jobs(request).start(order)}")
    except Refusal as refusal:
        return _bench(request, order, refusal)


def _run_page(request: Visit, job_id: str, refusal: Refusal | None = None) -> Response[str]:
    job = _job(request, job_id)
    status, error = (status_of(refusal), str(refusal)) if refusal else (200, job.progress.error)
    game = job.order.kind
    values, found = _values_compared(job.order), job.progress.options
    is_an_upload = game.id not in games.installed()
    revision = (
        urlencode(job.order.options | found) if is_an_upload and starts_in(game, found) else ""
    )
    return page(
        request,
        "run.html",
        status,
        error=error,
        job=job,
        job_id=job_id,
        game=game,
        values=values,
        revision=revision,
    )


def _values_compared(order: Order) -> list[str]:
    """Those that a table could be given."""
    is_a_rule = order.vary in order.kind.rules_type.__struct_fields__
    return list(map(str, values_in(order.values))) if order.call == "compare" and is_a_rule else []


@get("/runs/{job_id:str}")
async def watch_run(request: Visit, job_id: FromPath[str]) -> Response[str]:
    return _run_page(request, job_id)


@get("/runs/{job_id:str}/progress")
async def progress(request: Visit, job_id: FromPath[str]) -> dict[str, int]:
    job = _job(request, job_id)
    return {"done": job.progress.done, "running": job.running, "over": job.is_over}


@post("/runs/{job_id:str}")
async def cancel_or_play(request: Visit, job_id: FromPath[str]) -> Response[str]:
    job, form = _job(request, job_id), await posted(request)
    if "cancel" in form:
        job.cancel()
        return go_to(request, f"runs/{job_id}")
    order = job.order
    options = (
        order.options
        | job.progress.options
        | ({order.vary: form["value"]} if "value" in form else {})
    )
    rules = {n: it for n, it in options.items() if n in order.kind.rules_type.__struct_fields__}
    try:
        table, token = await new_table(
            request,
            form.get("password"),
            tables(request).create,
            order.game,
            form.get("name", ""),
            rules,
        )
    except Refusal as refusal:
        return _run_page(request, job_id, refusal)
    return go_to_seat(request, table.code, [token])


@get("/runs/{job_id:str}/report.html")
async def download_report(request: Visit, job_id: FromPath[str]) -> Response[str]:
    job = _job(request, job_id)
    if not job.progress.report:
        raise NotFoundException
    return download(f"{job.order.game}-report.html", job.progress.report, "text/html")


@get("/runs/{job_id:str}/story")
async def longest_game(request: Visit, job_id: FromPath[str]) -> Response[str]:
    if not (story := _job(request, job_id).progress.story):
        raise NotFoundException
    return Response(story, media_type="text/html", headers=SELF_CONTAINED)


@get("/report.css", media_type="text/css")
async def report_css() -> str:
    return report.stylesheet()


router = Router(
    "/",
    route_handlers=[
        bench,
        start_run,
        watch_run,
        progress,
        cancel_or_play,
        download_report,
        longest_game,
        report_css,
    ],
    guards=[browser.same_origin],
    include_in_schema=False,
)
