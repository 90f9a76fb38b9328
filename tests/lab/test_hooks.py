"""`check` calls whatever a table or the lab would."""

import re

import pytest

from tableside import lab

CLOCK = "def countdown(self): return Countdown(5, 0, 'Then')\n    "
ASKS = "questions=lambda kind, *_: [Question(lambda: kind({}), lambda game: %s, lambda game: 0)]"


@pytest.mark.parametrize(
    ("parts", "when"),
    [
        ({"more": "def countdown(self): 1 / 0"}, ""),
        ({"more": "def rules_can_change(self): 1 / 0"}, ""),
        ({"more": CLOCK + "def time_up(self): 1 / 0"}, "time runs out"),
        ({"more": CLOCK + "def time_up(self): self.state.turns == 5 and 1 / 0"}, "time runs out"),
        ({"more": "def leave(self, seat): self.state.face and 1 / 0"}, "Bo is removed"),
        ({"more": "def leave(self, seat): self.state.face or 1 / 0"}, "a bot is sent away"),
        ({"more": "def keepsake(self, events): 1 / 0"}, "the story is read"),
        ({"traits": "before_backup=lambda game: 1 / 0"}, "a backup is made"),
        ({"more": "def follow_on(self, last): 1 / 0"}, "they play again"),
        ({"study": "metrics=dict(m=Metric('M', lambda game: 1 / 0))"}, ""),
        ({"study": "metrics=dict(m=Metric('M', lambda game: game.rules.v == 2 and 1 / 0))"}, ""),
        ({"study": "score=('S', lambda game, seat: 1 / 0)"}, ""),
        ({"study": ASKS % "1 / 0"}, ""),
        ({"study": ASKS % "dict(x=1)" + ", verdicts=lambda exact: 1 / 0"}, ""),
    ],
)
def test_a_crash_in_a_hook_is_found_with_its_line(tiny, monkeypatch, parts, when):
    monkeypatch.setattr("tableside.lab.checking.MOST_STEPS", 100)
    file = tiny(**parts, ends="state.turns == 7")
    line = file.read_text().partition("1 / 0")[0].count("\n") + 1
    problem = lab.check(file).problem
    assert f"tiny.py, line {line}: ZeroDivisionError" in problem
    assert when in problem


def test_the_move_that_a_countdown_names_is_made(tiny):
    more = "def countdown(self): return Countdown(5, 0, 'Then', [1], 'go')"
    problem = lab.check(tiny(more=more, go="assert seat == 0")).problem
    assert re.search(r"AssertionError: \nThat is if time runs out", problem)


def test_what_is_shown_after_someone_has_left_is_tried(tiny):
    more = (
        "def leave(self, seat): return True\n"
        "    def scene(self, viewer): return Scene(self.players[1], [])"
    )
    assert "KeyError: 1\nThat is if Bo is removed." in lab.check(tiny(more=more)).problem


def test_a_countdown_must_be_one(tiny):
    assert "must give a Countdown" in lab.check(tiny(more="def countdown(self): return 30")).problem


@pytest.mark.parametrize(
    "parts",
    [
        {"more": "def time_up(self): 1 / 0"},
        {"more": CLOCK + "def time_up(self): assert self.status == 'playing'; self.finish()"},
        {"more": "def leave(self, seat): raise Refusal('Nobody leaves.')"},
        {"more": "def leave(self, seat): assert seat and self.status != 'over'"},
        {"study": ASKS % "dict(x=game.chance.roll(10**9).face)" + ", verdicts=lambda it: it['x']"},
    ],
)
def test_what_no_table_would_do_is_not_held_against_a_game(tiny, monkeypatch, parts):
    monkeypatch.setattr("tableside.lab.checking.MOST_STEPS", 40)
    assert lab.check(tiny(**parts)).problem == ""
