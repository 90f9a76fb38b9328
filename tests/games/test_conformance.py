"""Every registered game passes these, whatever it is."""

from pathlib import Path

import pytest

from tableside.games import installed
from tableside.lab.checking import variations
from tableside.lab.conformance import play_through
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout
from tableside.table.tools import Tools

GAMES = installed()
TRANSCRIPTS = Path(__file__).parent / "transcripts"


CASES = [
    pytest.param(game, options, id=f"{game.id}-{n}", marks=[pytest.mark.slow] if n > 1 else [])
    for game in GAMES.values()
    for n, options in enumerate(variations(game))
]


@pytest.mark.parametrize(("game", "options"), CASES)
def test_random_play_keeps_the_engines_promises(game, options):
    sizes = {game.min_players, 2, 4, game.max_players}
    # A variation takes two of the sizes, and the next one the others.
    for players in sorted(sizes)[len(str(options)) % 2 :: 2] if options else sizes:
        assert play_through(game, players, 10 * players + len(str(options)), options)


def is_legal(game, seat, choice):
    prompt = game.prompt(game.moves[choice.move], seat)
    game.seen_by(seat).check(seat, choice.move, prompt, choice.args, hosting=False)


@pytest.mark.parametrize(
    ("game_id", "bot"), [(game.id, bot) for game in GAMES.values() for bot in game.bots]
)
def test_bots_and_directors_make_only_legal_moves_and_finish(game_id, bot):
    for seed, options in enumerate(variations(GAMES[game_id])):
        plan = Plan.of(Setup.of(game_id, options), 2 + seed % 5, [bot, "random"], seed)
        assert Playout(plan).play(1, watch=is_legal)[0].status == "over"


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
    assert not GAMES[game_id].moves.keys() & Tools.moves.keys()
