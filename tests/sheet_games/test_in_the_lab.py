"""A sheet stands wherever a game's file can."""

import json
import re
import subprocess
from fractions import Fraction

import pytest

from tableside import games, lab
from tableside.engine import Refusal
from tableside.lab.conformance import play_through
from tableside.sheet_games import FORMATS
from tableside.story import printing
from tests.support.server import TABLESIDE
from tests.support.sheets import FORKS, LAMP, game_of, hostile, rows_of, template, workbook


@pytest.fixture
def saved(tmp_path):
    def save(sheet, name="lamp.csv"):
        (tmp_path / name).write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        return tmp_path / name

    return save


def run(*args):
    return subprocess.run([*TABLESIDE, *map(str, args)], capture_output=True, text=True)


def test_the_lamp_goes_out_half_the_time_in_two_cards(saved):
    half = Fraction(1, 2)
    exact = {"cards": 2, "ending.1": half, "ending.none": half, "final.Oil": half}
    assert lab.odds(saved(LAMP)).exact == exact
    assert lab.odds(saved(workbook(Game=rows_of(LAMP)), "lamp.XLSX")).exact == exact
    assert lab.odds(saved(LAMP), options={"oil": 2}).exact["ending.1"] == 0


def test_choices_are_even_and_the_last_endings_are_tried_in_order(saved):
    exact = lab.odds(saved(FORKS)).exact
    assert [exact[f"ending.{n}"] * 4 for n in (1, 2, 3)] == [2, 1, 1]
    assert (exact["ends_badly"], exact["cards"]) == (Fraction(1, 2), Fraction(3, 2))


def test_an_effect_happens_whole_before_the_first_ending_that_holds(saved):
    sheet = "D,H,T,Effect\ncounter,A,1\ncounter,B,1\nend,B<=0,b\nend,A<=0,a\n1,,Both,A -1; B -1"
    exact = lab.odds(saved(sheet)).exact
    assert (exact["ending.1"], exact["final.A"], exact["final.B"]) == (1, 0, 0)


def test_a_long_deck_has_exact_odds_if_its_effects_are_few(saved):
    """One bad card among 200 is equally likely to be in any place."""
    cards = "".join(f"1,,Card {n},{'Oil -1' * (n == 7)}\n" for n in range(201))
    exact = lab.odds(saved(f"D,H,T,Effect\ncounter,Oil,1\nend,Oil<1,Out\n{cards}")).exact
    assert (exact["ending.1"], exact["cards"]) == (1, Fraction(201, 2))


@pytest.mark.parametrize(
    ("format", "cards"), [("shuffled", None), ("slot-machine", 5), ("phases", 7), ("secrets", 3)]
)
def test_simulation_agrees_with_the_exact_odds(saved, format, cards):
    file = saved(template(format))
    exact, played = lab.odds(file).exact, lab.simulate(file, 1000, seed=1, workers=1)
    assert cards in (None, exact["cards"])
    for name, value in exact.items():
        assert played.metrics[name].mean == pytest.approx(value, abs=0.12), name


@pytest.mark.parametrize("sheet", [*map(template, FORMATS), hostile()], ids=[*FORMATS, "hostile"])
def test_each_format_keeps_the_engines_promises(sheet):
    kind = game_of(sheet)
    for seed in range(6):
        assert play_through(kind, 1 + seed % 3, seed)


def test_the_search_bot_avoids_the_bad_ending_and_no_seat_is_said_to_win(saved):
    played = lab.simulate(saved(FORKS), 20, bots=["search:30"], seed=1, workers=1)
    assert played.metrics["ends_badly"].mean == 0
    assert not [name for name in played.metrics if name.startswith(("wins", "ties"))]


@pytest.mark.slow
def test_an_audit_finds_the_ending_that_never_comes_and_the_choice_that_nobody_wants(saved):
    sheet = FORKS.replace("end,Hope", "end,Food > 50,Too much.,bad,\nend,Hope")
    found = lab.audit(saved(sheet), 120, players=2, seed=1).findings
    assert any(re.match("Alarm: No game came to: “Ending 1: Too much”", it) for it in found)
    [choice] = [it for it in found if "Good play" in it]
    assert "hardly ever chooses “Hide it” (A stranger in row 9)" in choice
    assert any(re.match(r"Fine: Skill matters.* good bots win 100", it) for it in found)
    assert any("How it ends" in it and "A feast" in it for it in found)


@pytest.mark.slow
def test_the_commands_take_a_sheet_and_its_words_stay_words(saved, tmp_path):
    file = saved(hostile())
    assert json.loads(run("odds", saved(LAMP, "a.csv"), "--json").stdout)["exact"]["cards"] == "2"
    assert "Left out. Row 6" in run("check", file).stderr
    for command in (["odds"], ["simulate", "--games", 300], ["audit", "--games", 20]):
        done = run(*command, file, "--report", tmp_path / "report.html")
        assert (done.returncode, done.stderr) == (0, "")
        assert "{{7*7}}" in done.stdout
        assert not re.search("<script>alert|<img", (tmp_path / "report.html").read_text("utf-8"))
    played = subprocess.run(
        [*TABLESIDE, "play", file, "--players", "Ann", "--save", tmp_path / "play.db"],
        input="1\n" * 20,
        capture_output=True,
        text=True,
    )
    assert (played.returncode, "[bold]x[/nope]" in played.stdout) == (0, True)
    wrong = run("simulate", saved(LAMP.replace("Oil -1", "Oli -1")))
    assert wrong.returncode == 2
    assert wrong.stderr.startswith("lamp.csv: Row 5, column D: there is no counter called “Oli”")


@pytest.mark.slow
def test_print_writes_a_page_and_never_over_the_sheet(saved, tmp_path):
    file, page = saved(LAMP), tmp_path / "lamp.html"
    assert run("print", file, "--output", page, "--paper", "Letter").returncode == 0
    assert "size: Letter" in page.read_text("utf-8")
    assert (run("print", file, "--output", file).returncode, file.read_text()) == (2, LAMP)


@pytest.mark.slow
def test_the_night_mail_is_as_the_findings_say():
    exact = lab.odds("night-mail").exact
    assert [round(100 * exact[f"ending.{n}"]) for n in range(1, 6)] == [32, 27, 2, 24, 15]


def test_an_authors_game_can_have_the_id_of_a_sheet_that_we_ship(saved, monkeypatch):
    monkeypatch.setitem(games.installed(), "night-mail", games.find("night-mail"))
    monkeypatch.setattr(games, "_added", {})
    assert games.add(saved(LAMP, "night-mail.csv")) is games.find("night-mail")
    for taken in ("night-mail.tsv", "ladder.csv"):
        with pytest.raises(Refusal, match="belongs to another game"):
            games.add(saved(LAMP, taken))


def test_a_python_games_own_deck_is_printed_with_every_copy():
    from examples import return_to_sender

    page = printing.as_html(return_to_sender.ReturnToSender, "a4")
    for card, copies in return_to_sender.COPIES.items():
        assert page.count(f">{card.title}</h2>") == copies
