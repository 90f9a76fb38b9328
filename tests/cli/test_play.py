"""`tableside play`, answered at its prompts."""

import builtins
import random
import re
from pathlib import Path

import pytest

from tableside import games
from tableside.cli.play import play
from tableside.engine import Refusal
from tableside.engine.traits import traits_of

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def sit(tmp_path, monkeypatch, capsys):
    """Plays with a function from the screen so far to the next line, or with a list of lines."""
    kept = dict(games.installed())
    monkeypatch.setattr(games, "installed", lambda: kept)

    def sitting(game, answer, **flags):
        screens, lines = [], iter(answer if isinstance(answer, list) else ())

        def typed(question):
            screens.append(capsys.readouterr().out + question)
            line = answer(screens) if callable(answer) else next(lines, None)
            if line is None or len(screens) > 3000:
                raise EOFError
            return line

        monkeypatch.setattr(builtins, "input", typed)
        play(str(game), save=tmp_path / "saved.db", **flags)
        return [*screens, capsys.readouterr().out]

    return sitting


def dabbler(seed):
    """Picks among whatever is listed, as someone who has not read the rules would."""
    pick = random.Random(seed)

    def answer(screens):
        *above, question = screens[-1].splitlines()
        places = re.findall(r"^ +(\d+)\. ", "\n".join(above[-25:]), re.MULTILINE)
        if cards := re.search(r"between, of (.*) \(", question):
            least = re.search(r"Pick (?:at least )?(\d) card", screens[-1])
            return " ".join(pick.sample(cards[1].split(), int(least[1]) if least else 1))
        if number := re.search(r"\((\d+) to \d+;", question):
            return number[1]
        if question.startswith(("A number", "Which (")):
            return pick.choice(places or ["1"])
        return "Words" if "goes back" in question else ""

    return answer


@pytest.mark.parametrize(
    "game",
    [*games.installed(), EXAMPLES / "tic_tac_toe.py", EXAMPLES / "return_to_sender.py"],
    ids=lambda g: Path(g).stem,
)
def test_friends_and_bots_play_any_game(sit, game):
    kind, dabble = games.load(str(game)), dabbler(1)

    def answer(screens):
        return (
            None
            if traits_of(kind).open_ended and "== Evening 3" in screens[-1]
            else dabble(screens)
        )

    screens = sit(game, answer, players="Ann, Bo", bots="1" if kind.max_players > 2 else "")
    ending = "== Evening 3" if traits_of(kind).open_ended else "The end|The reckoning"
    assert re.search(ending, screens[-2] + screens[-1])


def test_it_saves_as_it_goes_and_carries_on(sit):
    sit("ladder", ["Ann", "1", "1", "[b]Zoë :smile:", "poor", "3", "Born in a ditch.|Still there."])
    screen = sit("ladder", ["s", "q"])
    assert "Carrying on" in screen[0]
    assert "[b]Zoë :smile:: Born in a ditch.\nStill there." in screen[0]
    assert "# The Ladder" in screen[1]
    assert "Who is playing?" in sit("ladder", [], new=True)[0]


def test_a_hand_is_shown_only_after_the_keyboard_has_been_passed(sit):
    screens, holder, hands = sit("brofessionals", dabbler(2), players="Ann,Bo"), "Ann", 0
    for screen in screens:
        for name in re.findall(r"· (\w+) ─", screen):
            assert name == holder
            hands += "Your hand" in screen
        if passed := re.search(r"Pass the keyboard to (\w+)", screen):
            holder = passed[1]
    assert hands > 5


def test_a_wrong_answer_is_asked_again(sit):
    screens = sit("ladder", ["9", "²", "1", "1", "", "seven", "/back", "q"], players="Ann")
    assert "not one of the choices" in screens[1]
    assert "Type a number from 1 to 6" in screens[6]
    assert "Make your character" in screens[7]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ({"players": "Ann", "bots": "6"}, "1 to 6 players"),
        ({"players": "Ann,ann"}, "already at this table"),
        ({"bots": "clever"}, "Choose random"),
        ({"sets": ["speed=2"]}, "telling, real_dice, dice and throws"),
    ],
)
def test_a_bad_set_up_is_refused(sit, flags, reason):
    with pytest.raises(Refusal, match=reason):
        sit("ladder", [], **flags)


def test_a_game_that_is_carried_on_asks_who_has_the_keyboard_before_it_shows_a_hand(sit):
    sit("brofessionals", ["1", "q"], players="Ann,Bo")
    first = sit("brofessionals", [])[0]
    assert ("Pass the keyboard to Ann" in first, "Your hand" in first) == (True, False)


BAZAAR = Path(__file__).parents[1] / "support" / "bazaar.py"


def test_a_card_is_asked_for_and_then_only_the_targets_that_it_allows(sit):
    answers = ["1", "", "1", "thief", "2", "1", "gift", "1", "long", "2", "1 2", "q"]
    screens = sit(BAZAAR, answers, players="Ann,Bo,Cy,Di")
    assert "│ Thief (1)" in screens[2]
    assert "  1. Thief (1)  Take a coin from a <b>rival</b>.\n  2. Long nap" in screens[3]
    assert screens[4].startswith("Whom?\n  1. Cy\n  2. Di\n")
    told = re.findall(r"Bo: (.*)", "".join(screens))
    assert told == [
        "Play a card (Thief, Di).",
        "Play a card (Gift, Ann).",
        "Play a card (Long nap).",
        "Discard (Stone and Long nap).",
    ]


@pytest.mark.parametrize(("more", "is_asked"), [("", False), ("y", True)])
def test_a_folded_house_rule_is_asked_only_of_one_who_wants_it(sit, more, is_asked):
    def answer(screens):
        if len(screens) == 2:
            return re.search(r"(\d+)\. .*house rules", screens[-1], re.IGNORECASE)[1]
        return {1: "m", 3: "", 4: more}.get(len(screens))

    screens = sit(BAZAAR, answer, players="Ann,Bo,Cy")
    assert "More settings?" in screens[3]
    assert ("Purse" in screens[4]) == is_asked
