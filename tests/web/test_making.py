"""Making a game on the server's pages."""

import html
import json
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from tableside.sheet_games import FORMATS
from tests.support.server import TABLESIDE, Client, Server, eventually
from tests.support.sheets import FORKS, LAMP, hostile, read, rows_of, template, workbook

SAVES = Path(__file__).parents[1] / "saves"


@pytest.fixture
def visitor():
    """Gives a browser, with cookies of its own."""
    made = []

    def new(server):
        made.append(httpx.Client(base_url=server.url, timeout=60, trust_env=False))
        return made[-1]

    yield new
    for each in made:
        each.close()


def send(browser, sheet, at="/make", **form):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    return browser.post(at, data=form, files={"file": ("lamp.csv", data)})


def hidden_in(page):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in hidden}


def keep(browser, sheet, **form):
    kept = send(browser, sheet, then="share", **form)
    assert kept.status_code == 303, kept.text
    return kept.headers["location"].rpartition("/")[2]


def test_a_preview_keeps_nothing_and_one_more_tap_starts_a_table(server, visitor):
    ann = visitor(server)
    preview = send(ann, workbook(Game=[*rows_of(LAMP), ["option", "wallet", "x"]])).text
    assert "Who sits up with the lamp?" in preview
    assert "Row 8: the option “wallet”" in preview
    assert "Your games" not in ann.get("/").text
    form = hidden_in(preview) | {"then": "play", "host": "Ann"}
    table = ann.post("/make", data=form, follow_redirects=True)
    assert "Begin the game" in table.text
    assert "Your games" in ann.get("/").text


def test_a_mistake_is_told_and_what_was_pasted_is_not_lost(server, visitor):
    wrong = visitor(server).post("/make", data={"pasted": LAMP.replace("Oil -1", "Oli -1")})
    assert wrong.status_code == 400
    assert "Row 5, column D" in wrong.text
    assert "Who sits up with the lamp?,Oli -1" in wrong.text


@pytest.mark.slow
def test_a_file_can_be_read_as_another_format_without_sending_it_again(server, visitor):
    ann = visitor(server)
    wrong = send(ann, template("phases").replace("option,format,phases", ""))
    assert (wrong.status_code, "format is slot-machine or phases" in wrong.text) == (400, True)
    again = ann.post("/make", data=hidden_in(wrong.text) | {"format": "phases"})
    assert "Play 2 rounds" in again.text


@pytest.mark.slow
def test_a_private_link_gives_its_sender_no_hold_on_later_games(server, visitor):
    ann, bo = visitor(server), visitor(server)
    bo.get(re.search(r"/make/private/[\w-]+", ann.get(f"/games/{keep(ann, LAMP)}").text)[0])
    assert ann.post(f"/games/{keep(bo, FORKS)}/remove").status_code == 403


@pytest.mark.slow
def test_anyone_with_the_link_can_play_and_only_its_maker_can_change_it(server, visitor):
    ann, bo = visitor(server), visitor(server)
    game = keep(ann, template("secrets"))
    assert game not in bo.get("/").text + bo.get("/api/games").text
    pages = [bo.get(f"/{it}/{game}") for it in ("games", "rules", "lab")]
    assert [it.status_code for it in pages] == [200] * 3
    assert not [it for it in pages if re.search("pawnshop|really a cook|private/", it.text)]
    host = server.create(game)

    for path in (f"/games/{game}/revise", f"/games/{game}/sheet.csv", f"/print/{game}"):
        assert (bo.get(path).status_code, "pawnshop" in ann.get(path).text) == (403, True)
    assert send(bo, LAMP, f"/games/{game}/revise", then="share").status_code == 403
    assert bo.post(f"/games/{game}/remove").status_code == 403

    bo.get(re.search(r"/make/private/[\w-]+", ann.get(f"/games/{game}").text)[0])
    assert keep(bo, FORKS, at=f"/games/{game}/revise") == game
    assert "Forks" in ann.get(f"/rules/{game}").text
    assert ann.post(f"/games/{game}/remove").status_code == 303
    assert bo.get(f"/games/{game}").status_code == 404
    assert "The Missing Spoon" in bo.get(f"/rules/{game}?table={host.code}").text


@pytest.mark.parametrize("name", [*FORMATS, "night-mail"])
def test_a_template_downloads_as_a_game_that_works(server, name):
    book = read(server.http.get(f"/make/templates/{name}.csv").content)
    assert (book.format, book.left_out) == (name if name in FORMATS else "shuffled", [])


@pytest.mark.slow
def test_a_downloaded_sheet_has_no_formula_and_reads_as_it_did(server, visitor):
    ann, sheet = visitor(server), "Deck,Heading,Text,Mood\n0,=1+1,- one\n1,,,@home\n"
    data = ann.get(f"/games/{keep(ann, sheet, format='phases')}/sheet.csv").content
    assert b"'=1+1" in data
    book = read(data)
    assert (book.format, book.title) == ("phases", "Lamp")
    assert [(it.heading, it.text) for it in book.every_slip()] == [
        ("=1+1", "- one"),
        ("Mood", "@home"),
    ]


def test_a_sheets_words_are_only_ever_words(server, visitor):
    ann = visitor(server)
    game = keep(ann, hostile())
    host = server.create(game)
    host.call("POST", "/start")
    host.do("draw")
    host.do("draw")
    host.do("turn_over")
    paths = ["/", f"/games/{game}", f"/games/{game}/revise"]
    paths += [f"/{it}/{game}" for it in ("rules", "lab", "print")]
    paths += [f"/t/{host.code}{it}" for it in (f"/seat/{host.token}", "/screen", "/story.html")]
    for path in paths:
        page = ann.get(path, follow_redirects=True).text
        assert "{{7*7}}" in page, path
        assert not re.search('<script>alert|<img|href="javascript', page), path
    assert "7*7" not in ann.get("/look.css").text
    assert not re.search(r"(?<!\\)<", ann.get(f"/t/{host.code}/story.md").text)


@pytest.mark.slow
def test_uploads_obey_the_password_and_the_limits(tmp_path, visitor):
    with Server(tmp_path, "--password", "swordfish", "--limit", "tables=2") as server:
        ann = visitor(server)
        for wrong in ({}, {"password": "trout"}, {"then": "share"}):
            assert send(ann, LAMP, **wrong).status_code == 403
        assert send(ann, b"x" * 11 * 2**20, password="swordfish").status_code == 413
        game = keep(ann, LAMP, password="swordfish")
        assert send(ann, FORKS, f"/games/{game}/revise", then="share").status_code == 403
        keep(ann, LAMP, password="swordfish")
        assert send(ann, LAMP, password="swordfish", then="share").status_code == 429


@pytest.mark.slow
@pytest.mark.parametrize("where", ["sqlite", "postgres"])
def test_release_1s_database_takes_an_upload_and_a_backup_keeps_it(
    tmp_path, visitor, request, where
):
    shutil.copy(SAVES / "schema-3-record-1.db", tmp_path / "tables.db")
    with Server(tmp_path) as server:
        ann = visitor(server)
        host = server.create(game := keep(ann, FORKS))
        copy = tmp_path / "copy.db"
        if where == "postgres":
            copy = request.getfixturevalue("postgres").new_database()
        subprocess.run([*TABLESIDE, "backup", copy, "--db", server.db], check=True)
    with Server(tmp_path / "other", db=copy) as other:
        old = json.loads((SAVES / "schema-3-record-1.json").read_text("utf-8"))[0]
        assert Client(other, old["code"]).view()["status"] == "playing"
        assert host.at(other).call("POST", "/start").json()["state"]["counters"]["Food"] == 3
        again = visitor(other)
        again.cookies = ann.cookies
        assert keep(again, LAMP, at=f"/games/{game}/revise") == game
        assert "Lamp" in again.get("/").text


@pytest.mark.slow
def test_a_sheet_that_is_served_is_read_again_when_it_is_saved(tmp_path):
    file = tmp_path / "forks.csv"
    file.write_text(FORKS)
    with Server(tmp_path, "--game", file, "--bot-pace", "0") as server:
        before = server.create("forks")
        file.write_text(FORKS.replace("Food,3", "Food,9"))
        eventually(lambda: "Loaded forks.csv again" in server.output)
        for host, food in ((before, 3), (server.create("forks"), 9)):
            assert host.call("POST", "/start").json()["state"]["counters"]["Food"] == food
        thinker = server.create("forks")
        thinker.do("add_bot", bot="search")
        thinker.call("POST", "/start")
        thinker.do("seat_bot", player=0)
        eventually(lambda: thinker.view()["status"] == "over")
        assert "could not think" not in server.output
