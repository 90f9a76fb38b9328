import json
from contextlib import closing

import pytest

from tableside import games
from tableside.engine import Refusal
from tableside.props import random_tables
from tableside.table import Tables, backup
from tableside.table.keys import hashed
from tests.table.test_autopilot import until


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Tables.open(str(tmp_path / "elsewhere.db"), bot_pace=None)) as tables:
        yield tables


@pytest.mark.parametrize("game", games.installed())
def test_a_table_of_any_game_goes_on_at_another_server(game, host, elsewhere):
    ann = host(game)
    bo = ann.invite("Bo")
    ann.do("add_bot")
    ann.do("start")
    until(ann.table, None, lambda view: 2 not in view.awaited)
    weather = ann.table.shelve(bo.token, random_tables.read(b"Fog", "Weather"))
    bo.do("talk", text="See you next week")

    data = ann.table.backup()
    assert not any(
        secret.encode() in data
        for token in (ann.token, bo.token)
        for secret in (token, hashed(token))
    )
    # As PowerShell would save it, after something else has indented it.
    table, token = elsewhere.restore(
        backup.read(json.dumps(json.loads(data), indent=2).encode("utf-16"))
    )
    restored = table.view(token)
    assert (restored.state, restored.events, restored.room.bots) == (
        ann.view.state,
        ann.view.events,
        ann.view.room.bots,
    )
    assert [table.seat_of(old) for old in (ann.token, bo.token)] == [None, None]

    number, bos_token = table.ask_for(1)
    table.use(token, "give_back", number=number)
    table.use(bos_token, "roll_table", table=weather)
    assert table.view(bos_token).state == bo.view.state
    assert table.view(None).talk[-1].text == "Weather, 1 on d1: Fog"


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (lambda data: data[:-20], "cut short"),
        (lambda data: b"[]", "not a Tableside backup"),
        (lambda data: data.replace(b"Ann", b"Anne"), "damaged"),
        (
            lambda data: data.replace(b'"tableside_backup":1', b'"tableside_backup":2'),
            "newer version",
        ),
    ],
)
def test_a_damaged_or_newer_backup_is_refused(host, harm, reason):
    with pytest.raises(Refusal, match=reason):
        backup.read(harm(host().table.backup()))


def test_a_backup_of_a_game_that_is_not_installed_is_refused(host, monkeypatch):
    data = host("whispers").table.backup()
    monkeypatch.delitem(games.installed(), "whispers")
    with pytest.raises(Refusal, match="no game called “whispers”"):
        backup.read(data)
