"""Every registered game passes these, whatever it is."""

from pathlib import Path

import pytest

from tableside.engine import house_rules
from tableside.games import installed
from tableside.lab.conformance import play_through
from tableside.table.bot_tools import AllTools

GAMES = installed()
TRANSCRIPTS = Path(__file__).parent / "transcripts"


def variations():
    """Each game as it comes, and with each other value of each house rule."""
    for game in GAMES.values():
        yield pytest.param(game, {}, id=game.id)
        for name, rule in house_rules.choices(game.rules_type()).items():
            for value in rule.choices:
                if value != rule.current:
                    yield pytest.param(game, {name: value}, id=f"{game.id}-{name}-{value}")


@pytest.mark.parametrize(("game", "options"), list(variations()))
def test_random_play_keeps_the_engines_promises(game, options):
    for players in range(game.min_players, game.max_players + 1):
        for seed in range(2):
            assert play_through(game, players, 10 * players + seed, options)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_seeded_game_matches_its_transcript(game_id, request):
    """After a deliberate change of rules or wording, run with --rewrite and read the diff."""
    played = "\n".join(play_through(GAMES[game_id], 3, seed=3)) + "\n"
    committed = TRANSCRIPTS / f"{game_id}.txt"
    if request.config.getoption("--rewrite"):
        committed.write_text(played, encoding="utf-8")
    assert played == committed.read_text(encoding="utf-8")


@pytest.mark.parametrize("game_id", GAMES)
def test_no_move_has_the_name_of_a_tables_own(game_id):
    assert not GAMES[game_id].moves.keys() & AllTools.moves.keys()
