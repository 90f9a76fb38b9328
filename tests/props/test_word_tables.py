import pytest

from tableside.engine import Chance, Game, NoRules
from tableside.engine.events import Chronicle
from tableside.props.word_tables import WordTables

OMENS = ["A crow, on the café roof", "Rain", "{name} sneezes"]


class Bare(Game[NoRules, NoRules]):
    pass


@pytest.fixture
def game():
    game = Bare({0: "Ann"}, None, Chance(1))
    game.chronicle = Chronicle(seed=1)
    return game


def saved(folder, encoding="utf-8", between="\n"):
    (folder / "omens.txt").write_bytes((between.join(OMENS) + between).encode(encoding))
    return WordTables(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("between", ["\n", "\r\n", " \n\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, between):
    assert saved(tmp_path, encoding, between).entries("omens") == OMENS


def test_a_roll_passes_over_what_is_taken_while_anything_is_left(tmp_path, game):
    tables = saved(tmp_path)
    assert {tables.roll(game, "omens", OMENS[1:]) for _ in range(10)} == {OMENS[0]}
    assert tables.roll(game, "omens", OMENS) in OMENS


def test_no_line_comes_twice_before_the_rest_have_and_none_takes_the_games_chance(tmp_path, game):
    tables = saved(tmp_path)
    lines = [tables.line(game, "omens", name="Ann") for _ in range(6)]
    assert sorted(lines[:3]) == sorted(lines[3:]) == sorted([*OMENS[:2], "Ann sneezes"])
    assert game.chance.draws == []


def test_a_groups_own_table_comes_first_and_keeps_its_braces(tmp_path, game):
    game.own_tables = {"omens": lambda chance: "{name} {sighs} " + "a" * 400}
    line = saved(tmp_path).line(game, "omens", name="Ann")
    assert line.startswith("Ann {sighs} aaa")
    assert line.endswith("a…")


@pytest.mark.parametrize(("data", "cause"), [(b" \n", "has no entries"), (b"%PDF-1.4", "a PDF")])
def test_a_file_that_is_no_table_is_named(tmp_path, data, cause):
    (tmp_path / "omens.txt").write_bytes(data)
    with pytest.raises(ValueError, match=f"omens.txt.*{cause}"):
        WordTables(tmp_path).entries("omens")
