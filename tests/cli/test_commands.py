import json
import os
import subprocess
import sys

import httpx
import pytest

from tests.support.server import TABLESIDE, Server


def run(*words, **how):
    return subprocess.run(
        [*TABLESIDE, *map(str, words)], capture_output=True, text=True, timeout=60, **how
    )


def refused(result):
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line


def test_games_prints_for_people_or_as_json():
    assert "The Ladder (ladder), 1 to 6 players" in run("games").stdout
    games = {game["id"]: game for game in json.loads(run("games", "--json").stdout)}
    assert games["ladder-48"].keys() == {
        "id",
        "title",
        "min_players",
        "max_players",
        "options",
        "presets",
    }
    assert games["ladder"]["options"]["telling"]["values"] == ["written", "in-turn", "aloud"]


@pytest.mark.parametrize(
    "command", ["export", "games", "host", "import", "match", "roll", "rolltable", "serve"]
)
def test_help_has_an_example(command):
    assert f"Example: tableside {command}" in run(command, "--help").stdout


def test_serve_listens_on_loopback_and_says_how_to_let_phones_in(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert "--lan" in server.output


def test_a_port_in_use_gets_one_line(server, tmp_path):
    line = refused(run("serve", "--port", server.port, "--db", tmp_path / "other.db"))
    assert f"Port {server.port} is already in use" in line


@pytest.mark.parametrize(
    ("db", "cause"),
    [
        (".", "unable to open"),
        ("notes.txt", "not a database"),
        ("notes.txt/tables.db", "folder cannot be made"),
        ("mysql://ann:hunter2@localhost/tables", "mysql://localhost/tables: that is neither"),
    ],
)
def test_a_database_that_cannot_be_written_gets_one_line(tmp_path, db, cause):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database, and not to be harmed.")
    assert cause in refused(run("serve", "--port", 0, "--db", db, cwd=tmp_path))
    assert notes.read_text() == "Not a database, and not to be harmed."


def test_a_limit_on_loops_must_be_a_number(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "soon")
    assert "takes seconds" in refused(run("serve", "--port", 0, cwd=tmp_path))


def test_a_public_url_must_be_one():
    assert "must look like" in refused(run("serve", "--public-url", "games.example.org"))


def test_invitations_use_the_public_url(tmp_path):
    server = Server(tmp_path, "--public-url", "https://games.example/")
    try:
        code = server.create().code
        assert f'value="https://games.example/t/{code}"' in server.http.get(f"/t/{code}").text
    finally:
        server.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME names the folder only on Linux")
def test_games_are_kept_in_the_users_data_folder(tmp_path):
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(
        [*TABLESIDE, "serve", "--port", "0"], env=env, stdout=subprocess.PIPE
    ) as serving:
        serving.stdout.readline()
        serving.kill()
    assert (tmp_path / "tableside" / "tableside.db").exists()


def test_the_operator_gives_a_running_tables_host_a_new_link(server):
    ann = server.create()
    link = run(
        "host", ann.code.lower(), "--db", server.db, "--public-url", server.url
    ).stdout.strip()
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        lobby = browser.get(link).text
    assert "Begin the game" in lobby
    assert "operator gave Ann’s seat to a new device" in lobby
    assert ann.call("GET").status_code == 401


def test_a_table_is_exported_and_imported(server, tmp_path):
    ann, db = server.create(), ("--db", server.db)
    ann.do("become", name="Zoë", rung="poor")
    ann.call("POST", "/start")
    assert "Zoë is born Poor" in run("export", ann.code, *db, encoding="utf-8").stdout
    backup = run("export", ann.code, "--format", "json", *db, encoding="utf-8").stdout
    link = run(
        "import", "-", *db, "--public-url", server.url, input=backup, encoding="utf-8"
    ).stdout.strip()
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        assert "Introduce Zoë" in browser.get(link).text
    assert ann.code not in link
