"""What the commands print and write when a run goes badly."""

import shlex
import signal

import pytest
from typer.testing import CliRunner

from tableside import lab
from tableside.cli import app
from tableside.engine import Refusal

STALLS = {
    "study": "metrics=dict(face=Metric('Face', lambda game: game.state.face))",
    "ends": "self.rules.v == 0 or self.rules.v == 1 and state.face < 4",
}


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout


def test_no_verdict_rests_on_dropping_unfinished_games(tiny):
    file = tiny(**STALLS)
    found = lab.compare(file, "v", [0, 1, 2], 60, seed=1, step_limit=2)
    counts = f"{found.runs['1'].unfinished} with v at 1; 60 with v at 2"
    assert found.differences["1"]["face"].is_clear_of_zero
    assert counts in found.findings[1]
    assert "so there is no verdict on: Face; Moves" in found.findings[2]
    assert "clear" not in " ".join(found.findings)
    assert f"some did ({counts})" in found.report()

    shown = run(found.command.removeprefix("tableside"))
    assert f"some unfinished after 2 moves ({counts})" in shown
    assert "), of finished games only" in shown


def test_a_verdict_on_seats_says_that_it_leaves_games_out(tiny):
    found = lab.simulate(tiny(**STALLS), 100, options={"v": 1}, seed=1, step_limit=2).findings
    assert found[1].startswith("Seat order matters")
    assert found[1].endswith("That is of the games that finished.")


@pytest.mark.parametrize("call", [lab.odds, lambda file: lab.simulate(file, 20, seed=1)])
def test_a_dead_end_is_called_one(tiny, call):
    with pytest.raises(Refusal, match=r"came to a dead end. .* but Ann has no move"):
        call(tiny(guard="self.state.face > 3"))


@pytest.mark.parametrize("positions", [1, 200])
def test_a_game_that_may_never_end_is_not_called_too_large(tiny, positions):
    with pytest.raises(Refusal, match=r"^Tiny has no exact odds, .* the game never ends"):
        lab.odds(tiny(go=f"state.turns %= {positions}", ends="state.face > 1"))


@pytest.mark.parametrize("flag", ["--report", "--csv"])
def test_a_full_disk_leaves_the_old_file_as_it_was(tiny, tmp_path, monkeypatch, flag):
    # The limit would cut off the bytecode of anything that is imported meanwhile.
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    resource = pytest.importorskip("resource")
    (old := tmp_path / "old").write_text("Yesterday's")
    line = f"simulate {tiny()} --games 100 {flag} {old}"
    usual, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, usual[1]))
    try:
        with pytest.raises(Refusal, match="Cannot write “old”: File too large"):
            run(line)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        signal.signal(signal.SIGXFSZ, handler)
    assert old.read_text() == "Yesterday's"
    run(line)
    assert old.stat().st_size > 1000
    assert {file.name for file in tmp_path.iterdir()} == {"old", "tiny.py"}
