"""A game's code changes under its saved tables."""

import dataclasses
import re
from contextlib import closing
from typing import Annotated, Literal, TypedDict

import pytest
from msgspec import Struct, defstruct
from typer.testing import CliRunner

from tableside import games
from tableside.cli import app
from tableside.engine import Game, HouseRule, NoRules, Refusal, Upgrade, move, upgrades
from tableside.story import as_markdown
from tableside.table import OnHold, Tables, backup
from tests.table.conftest import Sitter


def jar(field="coins", kind=int, rule="step", **how):
    """A version of one game."""
    state = defstruct("State", [(field, kind, kind())])
    step = Annotated[int, HouseRule("Step", {1: "One", 5: "Five"})]
    rules = defstruct("Rules", [(rule, step, 1)], frozen=True)

    class Jar(Game[state, rules], **how):
        id, title, max_players = "jar", "The Jar", 2

        @move("Add")
        def add(self, seat):
            setattr(self.state, field, getattr(self.state, field) + getattr(self.rules, rule))
            self.say("Clink.")

    return Jar


def renamed(old, new):
    return lambda saved: saved.update({new: saved.pop(old)})


@pytest.fixture
def change(tables, monkeypatch):
    def to(kind):
        monkeypatch.setitem(games.installed(), "jar", kind)
        tables.reopen("jar")

    return to


@pytest.fixture
def ann(host, change):
    change(jar())
    ann = host("jar", step=5)
    for name in ("start", "add", "add"):
        ann.do(name)
    return ann


def stored(table):
    return table._store.load(table.code).record


@pytest.mark.parametrize(
    ("kind", "why"),
    [
        (jar("money"), "holds “coins” in state"),
        (jar(kind=list), "At state.coins: expected array, got int"),
        (jar(rule="stride"), "there is no “step” here"),
        (jar(upgrades=[Upgrade(renamed("cash", "coins"))]), "version 2 fails with KeyError"),
        (jar(upgrades=[Upgrade(lambda state: {"coins": 1000})]), "must change the one"),
    ],
)
def test_a_table_that_does_not_fit_is_held_untouched_until_the_game_is_mended(
    ann, change, kind, why
):
    before, sent = stored(ann.table), ann.message("add")
    change(kind)
    for attempt in (lambda: ann.view, lambda: ann.send(sent), lambda: ann.table.join("Bo")):
        with pytest.raises(OnHold, match=why):
            attempt()
    assert stored(ann.table) == before
    assert as_markdown(ann.table.story(ann.token)).count("Clink.") == 2

    change(jar())
    ann.send(sent)
    assert ann.view.state == {"coins": 15}


def test_a_position_that_loads_but_cannot_be_shown_is_held_too(ann, change):
    change(type("Jar", (jar(),), {"scene": lambda game, viewer: {}[game.state.coins]}))
    assert ann.table.misfit.startswith("Showing it fails with KeyError (test_upgrades.py, line")


def test_steps_are_taken_once_and_in_order_by_tables_rewinds_and_backups(ann, change, tables):
    first = ann.table.backup()
    doubled = Upgrade(lambda state: state.update(coins=state["coins"] * 2))
    change(jar(upgrades=[doubled]))
    ann.do("add")
    last = Upgrade(renamed("coins", "money"), rules=renamed("step", "stride"))
    change(jar("money", rule="stride", upgrades=[doubled, last]))
    assert ann.view.state == {"money": 25}

    for money in (20, 10):
        ann.do("rewind", before=ann.offers["rewind"].form.fields["before"].choices[0])
        assert ann.view.state == {"money": money}
    restored = Sitter(*tables.restore(backup.read(first)))
    restored.do("add")
    assert restored.view.state == {"money": 25}

    change(jar())
    assert ann.table.misfit == "It was saved by version 3, and this is version 1."


def test_a_rewind_to_what_does_not_fit_is_refused_and_the_table_plays_on(ann, change):
    change(jar(upgrades=[Upgrade(lambda state: 1 / (state["coins"] - 5))]))
    with pytest.raises(Refusal, match="no longer fits"):
        ann.do("rewind", before=ann.view.seq)
    assert ann.view.state == {"coins": 10}


def test_without_its_game_a_table_still_gives_its_story_and_a_backup(ann, database, monkeypatch):
    with monkeypatch.context() as patch, closing(Tables.open(database, None)) as elsewhere:
        patch.delitem(games.installed(), "jar")
        table = elsewhere.find(ann.table.code)
        assert "Clink." in as_markdown(table.story(None))
        data = table.backup()
    assert backup.read(data).record.open_game().state.coins == 10


class Card(Struct, frozen=True, omit_defaults=True, rename="camel"):
    pip_count: int = 0


class Row(Struct, array_like=True, tag=True):
    first: int = 0


class Notes(TypedDict, total=False):
    kept: int


@dataclasses.dataclass
class Purse:
    coins: int = 0


def load(hint, saved):
    class Holder(Game[defstruct("State", [("held", hint, None)]), NoRules]):
        pass

    position = '{"status": "playing", "cues": [], "moves_made": {}, "state": {"held": %s}}'
    upgrades.load(Holder({}), (position % saved).encode())


@pytest.mark.parametrize(
    ("hint", "whole", "with_more"),
    [
        (dict[int, list[Card]], '{"1": [{"pipCount": 0}]}', '{"1": [{}, {"suit": 1}]}'),
        (frozenset[Card], '[{"pipCount": 2}, {}]', '[{"pipCount": 2}, {"suit": 1}]'),
        (tuple[int, Purse], '[1, {"coins": 1}]', '[1, {"gems": 1}]'),
        (Row, '["Row", 1]', '["Row", 1, 2]'),
        (Notes, '{"kept": 1}', '{"kept": 1, "lost": 2}'),
    ],
)
def test_an_unknown_field_is_found_wherever_it_is(hint, whole, with_more):
    load(hint, whole)
    with pytest.raises(upgrades.Misfit, match="has no field"):
        load(hint, with_more)


def test_the_reason_gives_no_secret_away():
    with pytest.raises(upgrades.Misfit) as misfit:
        load(dict[str, Literal["AS"]], '{"Bo": "QH"}')
    assert str(misfit.value) == "At state.held[...]: the game no longer allows what is there."


def test_an_authors_own_names_are_left_alone():
    class Shop(Game[NoRules, NoRules]):
        upgrades = _upgrades = version = ["a sword"]

    assert upgrades.version_of(Shop({}).saved()) == 1


def test_a_list_with_repeats_does_not_fit_a_set():
    load(set[int], "[7, 8]")
    with pytest.raises(upgrades.Misfit, match=r"repeats in state\.held"):
        load(set[int], "[7, 7]")


def test_in_a_terminal_a_game_that_does_not_fit_is_kept_and_can_be_gone_back_to(
    ann, change, database
):
    def play(*flags):
        command = ["play", "jar", "--save", database, *flags]
        return CliRunner().invoke(app, command, input="q\n", catch_exceptions=False).stdout

    change(jar("money"))
    with pytest.raises(Refusal, match="has been kept"):
        play()
    assert f"--table {ann.table.code}" in play("--players", "Bo")
    change(jar())
    assert re.search(r"Coins\W+10", play("--table", ann.table.code))
