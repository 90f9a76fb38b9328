from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from tableside import games, lab
from tableside.bots import Search, at_a_table, bot_named
from tableside.bots.experience import experience_of
from tableside.bots.guessing import Guesser
from tableside.bots.imagining import play_on, whose_move
from tableside.engine import Chance, Choice, Refusal, Study, at_random
from tableside.engine.bots import decide
from tableside.lab.conformance import Fault, play_through
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout, vet
from tests.support import puzzles

EXAMPLES = Path(__file__).parents[2] / "examples"


def begun(kind, seed=0, players=None):
    seats = range(players or kind.min_players)
    game = kind({seat: f"P{seat}" for seat in seats}, None, Chance(seed))
    game.start()
    return game


def choice_in(game, seat=0, seed=0, imagined=60):
    return decide(game, seat, Search(imagined), Chance(seed))


def wins(kind, count=100):
    """How many of so many games seat 1 wins, with its one move."""
    won = 0
    for seed in range(count):
        choice = choice_in(game := begun(kind, seed), seed=1000 + seed)
        game.make(0, choice.move, choice.args)
        won += game.winners() == [0]
    return won


def test_it_cannot_know_a_lone_hidden_coin():
    for seed in range(20):
        heads, tails = begun(puzzles.Coin), begun(puzzles.Coin, seed + 1)
        heads.state.coin, tails.state.coin = 1, 2
        assert choice_in(heads, seed=seed) == choice_in(tails, seed=seed)
    assert 35 <= wins(puzzles.Coin) <= 65


def test_it_learns_what_a_public_clue_says_of_a_secret():
    assert wins(puzzles.Hinted) >= 80


def test_it_deals_from_the_unseen_cards_and_tells_a_rumour_and_another_deck_from_them():
    assert wins(puzzles.LastCard) == 100


def test_a_card_that_was_burnt_off_the_record_stays_unknown():
    assert 35 <= wins(puzzles.Burnt) <= 65


def test_roles_that_name_no_deck_are_still_found_to_be_one():
    assert wins(puzzles.Roles, 30) == 30


@pytest.mark.parametrize("game_id", ["brofessionals", "brofessionals-panic"])
def test_every_guess_at_brofessionals_has_each_card_once_and_looks_the_same_to_its_seat(game_id):
    looked = Counter()

    def look(game, seat, choice):
        if getattr(game.state.work, "rival", None):
            return  # It names a target twice, so it cannot be told from a mere label.
        seen = game.seen_by(seat)
        guess = game.copy(Guesser(seen, seat, experience_of(game)).guess(Chance(looked.total())))
        state = guess.state
        cards = [it for bro in state.bros.values() for it in bro.hand] + state.deck.pile
        truly = [it for bro in game.state.bros.values() for it in bro.hand] + game.state.deck.pile
        assert sorted(cards) == sorted(truly)
        assert guess.hand(seat) == game.hand(seat)
        assert [len(guess.hand(it)) for it in game.players] == [
            len(game.hand(it)) for it in game.players
        ]
        looked[sorted(state.deck.pile) == sorted(game.state.deck.pile)] += 1

    Playout(Plan.of(Setup.of(game_id, {}), 3, ["random"], 1)).play(1, watch=look)
    assert looked[False] > 10


@pytest.mark.parametrize("players", [2, 4, 6])
def test_it_chooses_well_at_the_same_time_as_others_whether_or_not_they_have_chosen(players):
    game = begun(puzzles.Undercut, players=players)
    for seat in range(players):
        choice = choice_in(game, seat, imagined=200)
        assert choice == Choice("bid", {"amount": 1})
        game.make(seat, "bid", {"amount": 4})


def test_it_plays_for_a_score_among_more_choices_than_can_be_listed():
    choices = [choice_in(begun(puzzles.Orchard), seed=seed, imagined=200) for seed in range(10)]
    # A pick at random weighs 147 on average. The move adds to the list that it is given.
    assert min(sum(it.args["apples"]) + it.args["tip"] / 1e4 for it in choices) > 200
    assert {len(it.args["apples"]) for it in choices} == {5}


def test_where_chips_change_hands_it_plays_for_them_and_not_for_wins():
    moves = Counter(
        choice_in(begun(puzzles.Martingale), seed=n, imagined=400).move for n in range(20)
    )
    assert moves["toss"] >= 19


def test_it_finds_a_score_that_was_not_declared_and_that_less_is_better():
    game = begun(puzzles.Golf, players=3)
    assert experience_of(game).aim.a_point < 0
    assert {choice_in(game, seed=seed, imagined=200).args["club"] for seed in range(10)} == {4}


def test_an_impossible_guess_is_replaced_and_does_not_cost_the_choice():
    highest = 0
    for seed in range(30):
        game = begun(puzzles.Pointer, seed)
        game.make(0, "bid", {"card": game.state.bidders[0].hand[0]})
        highest += choice_in(game, 1).args["card"] == max(game.state.bidders[1].hand)
    assert highest >= 22


def test_an_authors_hook_corrects_each_guess_and_is_given_no_secret():
    def imagine(game, seen, chance):
        assert (seen.counts, repr(seen.state.coin).startswith("<")) == ({}, True)
        game.state.coin = 2

    class Weighted(puzzles.Coin):
        study = Study(imagine=imagine)

    game = begun(Weighted)
    game.count("tails")
    assert {choice_in(game, seed=seed).args["side"] for seed in range(10)} == {2}


def test_the_conformance_suite_catches_a_search_that_is_told_a_secret(monkeypatch):
    told = []

    def peek(game, seen, chance):
        game.state.bidders = told[-1]

    class Careless(puzzles.Pointer):
        study = Study(imagine=peek)

        def seen_by(self, viewer):
            told.append(self.state.bidders)
            return super().seen_by(viewer)

    monkeypatch.setattr("tableside.lab.conformance.SEARCHES", 100)
    for seed in range(5):
        play_through(puzzles.Pointer, 2, seed)
    with pytest.raises(Fault, match=r"search bot chooses for \w+ depends on a secret"):
        list(map(partial(play_through, Careless, 2), range(20)))


def test_it_takes_a_win_blocks_a_loss_and_stops_once_it_has_a_proof():
    game = begun(games.load(str(EXAMPLES / "tic_tac_toe.py")))
    for square in (0, 4, 1):
        game.make(game.state.turn, "mark", {"square": square})
    assert {choice_in(game, 1, seed, 200).args["square"] for seed in range(20)} == {2}
    game.make(1, "mark", {"square": 8})
    thought = Search().think(game, 0, Chance(0))
    assert (thought.choice.args, thought.games < 10) == ({"square": 2}, True)


def test_it_proves_results_in_a_game_that_never_says_whom_it_waits_for():
    class Quiet(games.load(str(EXAMPLES / "tic_tac_toe.py"))):
        def waits(self):
            return []

    assert experience_of(begun(Quiet)).is_certain
    assert not experience_of(begun(puzzles.Golf)).is_certain


@pytest.mark.parametrize("game_id", ["brofessionals", "brofessionals-panic"])
def test_it_imagines_its_way_past_a_person_who_is_the_landlord(game_id):
    game = games.find(game_id)({seat: f"P{seat}" for seat in range(3)}, None, Chance(1))
    game.make(0, "become_landlord", {})
    game.start()
    play_on(game, whose_move(game, chance := Chance(1)), chance, 1000)
    assert game.status == "over"


def test_out_of_time_it_still_makes_a_legal_choice():
    game = begun(puzzles.Golf)
    thought = Search(100_000, seconds=0).think(game, 0, Chance(0))
    assert (thought.games, thought.choice.move) == (1, "swing")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("brofessionals", {"rounds": 1, "luck": "on", "play_on": "ask"}),
        ("brofessionals-panic", {"panic_limit": 1}),
        ("minion", {"dilemma": "on", "evenings": 1, "check_rate": 100}),
        (str(EXAMPLES / "return_to_sender.py"), {"rounds": 1}),
        (str(EXAMPLES / "pig.py"), {"goal": 10}),
    ],
)
def test_it_makes_only_legal_moves_and_finishes(game, options):
    plan = Plan.of(Setup.of(game, options), 3, ["search:5"], 1)
    assert Playout(plan).play(1, watch=vet)[0].status == "over"


def test_its_names():
    class Own(puzzles.Coin):
        bots = {"search": at_random}

    assert bot_named(puzzles.Coin, "search") == Search(200)
    assert (bot_named(Own, "search"), bot_named(Own, "search:7")) == (at_random, Search(7))
    assert list(at_a_table(Own)) == ["search", "search:12", "search:3000"]
    assert list(at_a_table(games.find("ladder"))) == ["random"]
    for name in ("search:0", "search:", "search:x", "search:100001", "search:-1", "search:٣"):
        with pytest.raises(Refusal, match="1 to 100,000"):
            bot_named(Own, name)
    with pytest.raises(Refusal, match="no winners and no score"):
        lab.simulate("ladder", 1, bots=["search"])


@pytest.mark.parametrize(
    ("name", "club"),
    [("always:swing.club=8", 8), ("highest:swing.club", 12), ("lowest:swing.club", 4)],
)
def test_a_habit_is_a_bot(name, club):
    bot = bot_named(puzzles.Golf, name)
    assert {bot(begun(puzzles.Golf), 0, Chance(n)).args["club"] for n in range(10)} == {club}
    assert bot.name == name


@pytest.mark.parametrize(
    "name", ["always:putt", "always:swing.club", "highest:swing", "lowest:swing.x"]
)
def test_a_habit_must_name_what_the_game_has(name):
    with pytest.raises(Refusal, match="no bot called"):
        bot_named(puzzles.Golf, name)


@pytest.mark.slow
def test_it_hardly_ever_loses_tic_tac_toe_and_is_named_as_it_was_given():
    run = lab.simulate(EXAMPLES / "tic_tac_toe.py", 400, bots=["search:200", "random"], seed=1)
    assert run.metrics["wins.bot.random"].mean <= 0.01
    assert run.metrics["wins.bot.search:200"].mean > 0.88


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [
        (EXAMPLES / "return_to_sender.py", {"rounds": 2}),
        ("brofessionals", {"rounds": 2}),
        ("brofessionals-panic", {"panic_limit": 2}),
    ],
)
def test_it_clearly_beats_random_play(game, options):
    bots = ["search:50", "random"]
    found = lab.simulate(game, 80, players=2, options=options, bots=bots, seed=1).metrics
    assert found["wins.bot.search:50"].low > found["wins.bot.random"].high


@pytest.mark.slow
def test_a_seed_gives_the_same_games_on_any_number_of_workers():
    def run(workers):
        how = {"players": 2, "options": {"rounds": 1}, "bots": ["search:10"], "seed": 1}
        return lab.simulate(EXAMPLES / "return_to_sender.py", 30, workers=workers, **how).as_json()

    assert run(1) == run(2)
