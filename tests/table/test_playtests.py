"""`tableside tables` and `playtests`, over tables that were really played."""

import json
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tableside.cli import app
from tableside.engine import Chance
from tableside.engine.bots import decide
from tableside.table import Tables, backup
from tests.table.conftest import Sitter

SAVES = Path(__file__).parents[1] / "saves"
TELLING = "A secret about the ferret"
SHORT = {"rounds": 1, "ride_seconds": 0}


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout


def report(database, game="brofessionals"):
    return json.loads(run(f"playtests {game} --db {database} --games 20 --json"))


def seated(tables, bots=()):
    ann = Sitter(*tables.create("brofessionals", "Ann", SHORT))
    people = [ann, ann.invite("Bo")]
    for bot in bots:
        ann.do("add_bot", bot=bot)
    ann.do("start")
    return people


def play(people, most=500):
    """As the sensible bot would, but by people."""
    table = people[0].table
    for _ in range(most):
        while table.move_a_bot():
            pass
        game = table.snapshot.game
        if game.status == "over":
            return
        seat = game.awaited[0]
        choice = decide(game, seat, game.bots["sensible"], Chance())
        people[seat].do(choice.move, **{"text": TELLING} if choice.move == "tell" else choice.args)


def sql(database, statement):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(statement)


@pytest.fixture
def club(database):
    with closing(Tables.open(database, None)) as tables:
        yield tables


def test_people_are_told_apart_from_bots_and_test_tables_and_no_telling_is_shown(
    club, database, tmp_path
):
    play(first := seated(club))
    play(second := seated(club, ["random"]))
    testing, tokens = club.create_test("brofessionals", 2)
    testing.use(tokens[0], "start")
    play([Sitter(testing, token) for token in tokens])
    handed_over = seated(club)
    for seat in (1, 0):
        handed_over[0].do("seat_bot", player=seat)
    play(handed_over)
    seated(club)
    club.create("brofessionals", "Di", {})
    club.create("ladder", "Ed", {})

    found = report(database)
    assert sorted(found["tables"]) == sorted(it[0].table.code for it in (first, second))
    assert found["left_out"] == dict.fromkeys(
        ["for testing", "played by bots", "still in play", "not begun"], 1
    )
    assert found["metrics"]["works"]["mean"] == found["beside"]["metrics"]["works"]["mean"] == 2.5
    assert {"wins.person", "wins.bot.random", "wins.seat.3", "minutes"} <= found["metrics"].keys()
    money = sum(
        bro.money for it in (first, second) for bro in it[0].table.snapshot.game.state.bros.values()
    )
    assert found["metrics"]["successes"]["mean"] == pytest.approx(money / 5)
    shown = run(f"playtests brofessionals --db {database} --games 20 --report {tmp_path}/r.html")
    assert "2 tables of Brofessionals, 1 with bots in some seats" in shown
    assert "ferret" not in shown + json.dumps(found) + (tmp_path / "r.html").read_text()

    listed = json.loads(run(f"tables --db {database} --json"))
    assert sorted(it["status"] for it in listed) == ["lobby"] * 2 + ["over"] * 4 + ["playing"]
    (row,) = (it for it in listed if it["code"] == second[0].table.code)
    assert (row["game"], row["players"], row["bots"]) == (
        "brofessionals",
        ["Ann", "Bo", "Talbot"],
        ["Talbot"],
    )
    assert "over (test)" in run(f"tables --db {database}")


def test_minutes_and_waits_come_from_the_log_without_pauses_and_breaks(club, database):
    people = seated(club)
    play(people, 1)
    people[0].do("pause")
    people[0].do("resume")
    play(people)
    # Ten seconds a line, with 20 minutes more in the pause and two hours more before the sixth.
    sql(database, """UPDATE log SET made_at = datetime('2026-01-01', '+' ||
        (10 * seq + 1200 * (seq >= 5) + 7200 * (seq >= 6)) || ' seconds')""")  # fmt: skip
    found, moves = report(database), sum(people[0].table.snapshot.game.moves_made.values())
    assert found["metrics"]["minutes"]["mean"] == pytest.approx((moves - 1) / 6)
    assert {it["median_seconds"] for it in found["waits"]} == {10}
    assert sum(it["share"] for it in found["waits"]) == pytest.approx(1)
    assert any(it.startswith("The table waited most for") for it in found["findings"])


def test_what_was_rewound_is_named_and_does_not_count(club, database):
    people = seated(club)
    play(people)
    people[0].do("rewind", before=min(people[0].table.snapshot.saves))
    play(people)
    game, found = people[0].table.snapshot.game, report(database)
    assert sum(found["rewinds"].values()) == 1
    assert (
        found["metrics"]["successes"]["mean"]
        == sum(it.money for it in game.state.bros.values()) / 2
    )
    assert found["metrics"]["used.claim"]["mean"] == 2


def test_it_says_where_people_left_and_gave_up(club, database):
    people = seated(club)
    play(people, 1)
    people[1].do("seat_bot", player=1)
    assert report(database)["given_up"] == []
    sql(database, "UPDATE log SET made_at = datetime(made_at, '-2 days')")
    found = report(database)
    assert found["given_up"] == [
        {"code": people[0].table.code, "moves": 1, "waiting": "to pitch a scheme"}
    ]
    assert (found["games"], sum(found["walkouts"].values())) == (0, 1)


def test_a_table_with_no_counts_or_no_log_gives_no_figure_rather_than_a_wrong_one(club, database):
    play(people := seated(club))
    sql(database, "UPDATE log SET move = json_remove(move, '$.counts')")
    assert {"works", "minutes", "successes"} & report(database)["metrics"].keys() == {
        "works",
        "minutes",
    }
    club.restore(backup.read(people[0].table.backup()))
    people[0].table.delete(people[0].token)
    found = report(database)
    assert {"works", "moves", "minutes", "used.match"} & found["metrics"].keys() == {"works"}
    assert any("gave only some of the figures" in it for it in found["findings"])


def test_release_1s_database_is_read_and_left_as_it_is(tmp_path):
    copy = Path(shutil.copy(SAVES / "schema-3-record-1.db", tmp_path))
    before = copy.read_bytes()
    listed = json.loads(run(f"tables --db {copy} --json"))
    assert {it["game"] for it in listed} >= {"ladder", "brofessionals", "minion"}
    assert (
        len(report(copy, "ladder")["given_up"]) + sum(report(copy, "ladder")["left_out"].values())
        == 1
    )
    assert copy.read_bytes() == before


@pytest.mark.slow
def test_postgresql_gives_the_same(postgres):
    with closing(Tables.open(address := postgres.new_database(), None)) as tables:
        play(people := seated(tables))
    (row,) = json.loads(run(f"tables --db {shlex.quote(address)} --json"))
    assert (row["code"], row["updated"][-1]) == (people[0].table.code, "Z")
    assert report(shlex.quote(address))["metrics"]["minutes"]["mean"] < 5
