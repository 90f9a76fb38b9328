import json
import os
import shlex
import signal
import subprocess
import time

import pytest
from typer.testing import CliRunner

from tableside.cli import app
from tableside.engine import Refusal
from tests.support.server import TABLESIDE


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout


def test_simulate_has_the_published_shape_and_its_command_repeats_it():
    command = run(
        "simulate brofessionals --games 5 --bots random,sensible --set jokers=2"
    ).splitlines()[-1]
    line = command.removeprefix("To repeat it: tableside ")
    found = json.loads(run(f"{line} --json"))
    assert found == json.loads(run(f"{line} --json"))
    assert found.keys() >= {"game", "games", "unfinished", "moves", "seed", "bots", "metrics"}
    assert (found["bots"], found["options"]["jokers"]) == (["random", "sensible"] * 2, 2)
    assert all(it["low"] <= it["mean"] <= it["high"] for it in found["metrics"].values())


def test_odds_are_fractions_in_json_and_percentages_for_people():
    assert json.loads(run("odds ladder --json"))["exact"]["starvations"] == "19/4"
    assert "70.58%" in run("odds ladder")


def test_compare_sweeps_and_writes_its_files(tmp_path):
    files = f"--report {tmp_path}/r.html --csv {tmp_path}/g.csv"
    shown = run(f"compare brofessionals --vary rounds=1..3 --games 4 --seed 1 {files}")
    assert "8.00 higher in every game" in shown
    assert "--vary rounds=1,2,3" in (tmp_path / "r.html").read_text()
    rows = (tmp_path / "g.csv").read_text().splitlines()
    assert (rows[0][:12], len(rows)) == ("rounds,game,", 13)


def test_two_vary_give_every_combination(tmp_path):
    line = "compare brofessionals --vary rounds=1,2 --vary wraths=1..3 --games 2 --seed 1"
    found = json.loads(run(f"{line} --json --csv {tmp_path}/g.csv --report {tmp_path}/r.html"))
    works = {name: each["metrics"]["works"]["mean"] for name, each in found["runs"].items()}
    assert works == {f"rounds={r},wraths={w}": 4 * r * w for r in (1, 2) for w in (1, 2, 3)}
    assert (found["varied"], len(found["differences"])) == (["rounds", "wraths"], 5)
    rows = (tmp_path / "g.csv").read_text().splitlines()
    assert (rows[0][:19], rows[-1][:6]) == ("rounds,wraths,game,", "2,3,2,")
    assert "--vary rounds=1,2 --vary wraths=1,2,3 --games 2" in (tmp_path / "r.html").read_text()


def test_no_repeated_flag_is_dropped_without_a_word():
    line = "simulate brofessionals --games 9 --games 1 --bots random --bots shirker --json"
    ran = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert ran.stderr == "--games is repeated, and only the last counts.\n"
    found = json.loads(ran.stdout)
    assert (found["games"], found["bots"]) == (1, ["random", "shirker"] * 2)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("simulate chess", "Choose ladder, ladder-48"),
        ("odds nowhere.py", "Cannot read “nowhere.py”"),
        ("odds ladder --set speed=2", "Choose telling, real_dice, dice or throws"),
        ("simulate genre --set cap=99", "Choose scheme, none or 1 to 50"),
        ("simulate genre --set victory_rate=0.5", "Choose 0 to 100"),
        ("odds ladder --set dice=20-12", "six sizes"),
        ("simulate ladder --set dice", "NAME=VALUE"),
        ("simulate brofessionals --bots clever", "Choose sensible, random"),
        ("simulate ladder --players 7", "1 to 6 players"),
        ("simulate ladder --games 0", "1 to 100,000,000"),
        ("simulate ladder --workers 0", "1 to 256"),
        ("simulate ladder --report /nowhere/r.html", "Cannot write"),
        ("simulate ladder --csv /nowhere/g.csv", "Cannot write"),
        ("compare minion --vary pot=4,12", "only for exact odds"),
        ("compare brofessionals --vary jokers=0,1 --set jokers=2", "both set and varied"),
        ("compare brofessionals --vary rounds=1,2 --vary jokers=0,1 --set jokers=2", "both set"),
        ("compare brofessionals --vary jokers=0,1 --vary jokers=1,2", "“jokers” twice"),
        ("simulate brofessionals --set jokers=0 --set jokers=1", "“jokers” twice"),
        ("compare brofessionals --vary rounds=1..10 --vary wraths=1..5 --vary jokers=0..2", "150"),
        ("serve --limit moves=1 --limit moves=2", "“moves” twice"),
        ("compare brofessionals --vary jokers=1", "2 to 20 different values"),
        ("compare brofessionals --vary rounds=1..999999999", "Choose 1 to 10"),
    ],
)
def test_what_is_unknown_gets_a_list_of_what_is_valid(line, reason):
    with pytest.raises(Refusal, match=reason):
        run(line)


@pytest.fixture
def endless(tmp_path):
    """A run that is under way, and its CSV."""
    rows = tmp_path / "games.csv"
    command = [*TABLESIDE, "simulate", "ladder", "--games", "9999999", "--workers", "2", "--json"]
    with subprocess.Popen(
        [*command, "--csv", rows],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # Tests that a shell runs in the background ignore Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (rows.exists() and rows.stat().st_size):
            time.sleep(0.05)
        yield process, rows
        process.kill()


def test_ctrl_c_gives_the_results_so_far(endless):
    process, rows = endless
    # A terminal sends it to the workers too.
    os.killpg(process.pid, signal.SIGINT)
    out, errors = process.communicate(timeout=60)
    found = json.loads(out)
    assert (process.returncode, errors, found["interrupted"]) == (130, b"", True)
    assert 0 < found["games"] == len(rows.read_text().splitlines()) - 1


def test_the_workers_end_with_a_run_that_is_killed(endless):
    process, _ = endless
    process.kill()
    # They hold its output open for as long as they live.
    assert process.communicate(timeout=60)[0] == b""


@pytest.mark.parametrize("command", ["simulate ladder", "compare brofessionals --vary rounds=1,2"])
def test_one_file_cannot_be_both_the_rows_and_the_report(command, tmp_path):
    with pytest.raises(Refusal, match="--csv and --report are both"):
        run(f"{command} --csv {tmp_path}/out --report {tmp_path}/../{tmp_path.name}/out")
    assert not list(tmp_path.iterdir())


LEAVER = """
import atexit, os
from tableside.engine import Game, NoRules, move

atexit.register(print, "bye")

class Leaver(Game[NoRules, NoRules]):
    id, title, max_players = "leaver", "Leaver", 1

    @move("Go")
    def go(self, seat):
        {}
"""


def test_a_report_is_not_written_over_its_game(tmp_path):
    (game := tmp_path / "leaver.py").write_text(LEAVER)
    with pytest.raises(Refusal, match="The game and --report are both"):
        run(f"odds {game} --report {game}")


@pytest.mark.parametrize(("code", "status"), [("self.finish()", 0), ("os._exit(0)", 1)])
def test_a_game_neither_ends_a_command_nor_has_the_last_word(tmp_path, code, status):
    (game := tmp_path / "leaver.py").write_text(LEAVER.format(code))
    done = subprocess.run([*TABLESIDE, "check", game, "--json"], capture_output=True, text=True)
    problem = json.loads(done.stdout)["problem"] or ""
    assert (done.returncode, done.stderr) == (status, "bye\n")
    assert ("leaver.py, line 12: SystemExit" in problem) == bool(status)
