"""docs/campaign-parts.md and the Chair of docs/props.md, through the games that they print."""

import re
from pathlib import Path

import pytest

from tableside import lab
from tableside.engine import Malformed, Refusal
from tableside.testing import Play

DOCS = Path(__file__).parents[2] / "docs"
GIL, ANN, BO = range(3)


@pytest.fixture
def printed(tmp_path):
    def written(page, old="", new=""):
        source = re.search(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]
        assert old in source
        (tmp_path / "game.py").write_text(source.replace(old, new, 1), encoding="utf-8")
        return tmp_path / "game.py"

    return written


def an_evening(file):
    play = Play(file, ["Gil", "Ann", "Bo"])
    play.do(ANN, "make_character", name="Kay")
    play.do(BO, "make_character", name="Bors")
    play.start().do(GIL, "start_evening")
    return play


@pytest.fixture
def court(printed):
    return an_evening(printed("campaign-parts.md"))


@pytest.fixture
def famous(court):
    for seat in (ANN, BO):
        court.do(GIL, "correct", who=seat, account="glory", to=3)
    return court


def glory(play):
    return [knight["glory"] for knight in play.state.characters.values()]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["campaign-parts.md", "props.md"])
def test_check_finds_nothing_wrong(printed, page):
    assert lab.check(printed(page)).problem == ""


def test_a_quest_whose_end_is_reversed_can_be_ended_again_but_not_twice(court):
    court.do(GIL, "start_quest", title="The Grail")
    with pytest.raises(Refusal, match="on a quest already"):
        court.do(GIL, "start_quest")
    court.do(GIL, "fulfil_quest")
    assert (court.said()[-1], glory(court)) == ("Quest 1, “The Grail”, is fulfilled.", [3, 3])
    assert "fulfil_quest" not in court.offers(GIL)
    court.do(GIL, "reverse", line=1)
    assert glory(court) == [0, 0]
    court.do(GIL, "fulfil_quest")
    with pytest.raises(Refusal, match="That Quest has been ended again"):
        court.do(GIL, "reverse", line=3)


def test_an_evening_whose_end_is_reversed_can_be_ended_again(printed):
    wages = "self.post(self.characters[1], GLORY, 2, 'Wages'); self.say('Good night.')"
    play = an_evening(printed("campaign-parts.md", "        pass", f"        {wages}"))
    play.do(GIL, "end_evening")
    assert "end_evening" not in play.offers(GIL)
    play.do(GIL, "reverse", line=1)
    play.do(GIL, "end_evening")
    assert (glory(play), play.events[-1].lines[0].when) == ([2, 0], "Evening 1")


def test_nothing_follows_from_a_request_until_it_is_approved(famous):
    famous.do(ANN, "ask_a_boon", boon="A horse")
    assert (famous.awaited, glory(famous)) == ([GIL], [3, 3])
    with pytest.raises(Refusal, match="Answer the requests first"):
        famous.do(GIL, "end_evening")
    famous.do(GIL, "approve", request=1, words="A grey")
    assert famous.said()[-1] == "Kay has a boon: A horse. The GM adds: A grey."
    assert (famous.awaited, glory(famous)) == ([], [1, 3])


def test_the_words_of_a_refused_request_are_kept_for_its_player_and_the_gm(famous):
    famous.do(ANN, "ask_a_boon", boon="A castle")
    famous.do(GIL, "refuse", request=1)
    assert famous.offers(ANN)["ask_a_boon"].form.fields["boon"].current == "A castle"
    assert ["A castle" in str(famous.sees(s).state) for s in (GIL, ANN, BO)] == [True, True, False]


def test_the_last_request_to_be_refused_is_the_one_that_is_kept(famous):
    famous.do(GIL, "correct", who=ANN, account="glory", to=4)
    for number, boon in enumerate(("A horse", "A hawk"), 1):
        famous.do(ANN, "ask_a_boon", boon=boon)
        famous.do(GIL, "refuse", request=number)
    assert famous.offers(ANN)["ask_a_boon"].form.fields["boon"].current == "A hawk"
    famous.do(ANN, "ask_a_boon", boon="A hound")
    famous.do(GIL, "approve", request=3)
    assert famous.offers(ANN)["ask_a_boon"].form.fields["boon"].current == ""


def test_a_request_can_be_made_between_evenings(printed):
    file = printed("campaign-parts.md", "@player_move(", "@downtime_move(")
    file.write_text(file.read_text("utf-8").replace("player_move", "downtime_move"), "utf-8")
    play = an_evening(file)
    play.do(GIL, "correct", who=ANN, account="glory", to=2)
    play.do(GIL, "end_evening")
    play.do(ANN, "ask_a_boon", boon="A horse")
    assert play.awaited == [GIL]


def test_an_adversary_on_show_can_keep_a_secret(printed):
    secret = "weakness: Annotated[str, Secret(gm_only),"
    play = an_evening(printed("campaign-parts.md", "weakness: Annotated[str,", secret))
    play.do(GIL, "sketch_adversary", sketch={"name": "Mordred", "weakness": "Pride"})
    play.do(GIL, "show_adversary", adversary="Mordred")
    assert ["Pride" in str(play.sees(seat)) for seat in (GIL, ANN)] == [True, False]


def test_a_request_lapses_with_its_character_and_goes_with_its_player(famous):
    famous.do(ANN, "ask_a_boon", boon="A horse")
    famous.do(BO, "ask_a_boon", boon="A hawk")
    famous.do(GIL, "mark_absent", who=ANN)
    assert famous.said()[-1] == "Kay’s request for a boon lapses."
    famous.remove(BO)
    assert "A hawk" not in str(famous.sees(GIL).state)


def test_a_player_has_one_request_of_a_kind_waiting(famous):
    famous.do(GIL, "correct", who=ANN, account="glory", to=9)
    famous.do(ANN, "ask_a_boon", boon="A horse")
    with pytest.raises(Refusal, match="You have already asked for a boon"):
        famous.do(ANN, "ask_a_boon", boon="A hawk")


FEAST = """    @player_move("Feast", glory(2, "A feast"))
    def feast(self, seat):
        self.say("A feast.")

    @closing_move("""


def test_a_price_is_set_aside_and_the_request_lapses_once_it_cannot_be_paid(printed):
    play = an_evening(printed("campaign-parts.md", "    @closing_move(", FEAST))
    with pytest.raises(Refusal, match="That takes 2 glory"):
        play.do(ANN, "ask_a_boon", boon="A horse")
    play.do(GIL, "correct", who=ANN, account="glory", to=3)
    assert "feast" in play.offers(ANN)
    play.do(ANN, "ask_a_boon", boon="A horse")
    with pytest.raises(Refusal, match="That takes 2 glory"):
        play.do(ANN, "feast")
    play.do(GIL, "correct", who=ANN, account="glory", to=1)
    assert play.said()[-1] == "Kay’s request for a boon lapses."


def test_a_question_goes_on_without_whoever_is_absent_or_has_retired(printed):
    vote = "    vote: engine.Asked[str] = field(default_factory=engine.Asked)\n    quest: Quest"
    file = printed("campaign-parts.md", "    quest: Quest", vote)
    file.write_text(f"from tableside import engine\n{file.read_text('utf-8')}", "utf-8")
    play = an_evening(file)
    play.state.vote.ask([ANN, BO])
    play.do(GIL, "mark_absent", who=ANN)
    assert play.state.vote.waiting == [BO]
    play.do(BO, "retire")
    assert play.state.vote.all_in


NO_SUPER = "    def settle(self):\n        pass\n\n    def scene("


@pytest.mark.parametrize(
    ("page", "old", "new", "advice"),
    [
        ("campaign-parts.md", "@requests.granting(ForBoon)", "", "@requests.granting(ForBoon)"),
        ("campaign-parts.md", "    wish =", "    want =", "Say what ForBoon asks for"),
        ("campaign-parts.md", "[requests, adv", "[adv", "Add `requests` to the game's `parts`"),
        ("campaign-parts.md", ", adversaries]", "]", "Add `adversaries` to the game's `parts`"),
        ("props.md", "parts=[SPHINX]", "parts=[]", "Add `SPHINX` to the game's `parts`"),
        ("campaign-parts.md", "Character, ForBoon]", "Character, requests.Request]", "Add ForBoon"),
        ("campaign-parts.md", "Annotated[list[Foe], Secret(gm_only)]", "list[Foe]", "Secret(gm"),
        ("campaign-parts.md", "    adversaries: list", "    foes: list", "needs `adversaries:"),
        ("campaign-parts.md", "Quest.over(", "Stretch.over(", "needs a field of `Stretch"),
        (
            "campaign-parts.md",
            "    @joining_move(",
            "    # (",
            "needs a move called make_character",
        ),
        ("campaign-parts.md", "    def scene(", NO_SUPER, "must call `super().settle()`"),
        ("campaign-parts.md", '"fulfil_quest")', '"start_quest")', "director's start_quest is"),
        ("campaign-games.md", '{"gear": (', '{"kit": (', "Knight needs `kit: list[str]"),
        ("props.md", "    sphinx: Seat", "    gm: Seat", "needs `sphinx: Seat | None = None`"),
    ],
)
@pytest.mark.slow
def test_check_says_how_to_mend_a_slip(printed, page, old, new, advice):
    try:
        problem = lab.check(printed(page, old, new)).problem
    except Malformed as unloadable:
        problem = str(unloadable)
    assert advice in problem


@pytest.mark.parametrize(
    ("new", "advice"),
    [
        ('"start_quest")', "start_quest is refused: You are on a quest already."),
        ('"feast")', "feast is refused: There is no move called “feast”. Is its part among"),
    ],
)
def test_a_run_refuses_a_directors_illegal_move_at_its_line(printed, new, advice):
    file = printed("campaign-parts.md", '"fulfil_quest")', new)
    line = 1 + max(n for n, it in enumerate(file.read_text("utf-8").splitlines()) if new in it)
    with pytest.raises(Refusal, match=re.escape(f"game.py, line {line}: the director's {advice}")):
        lab.simulate(file, 5)


def test_a_request_shows_its_price_on_the_label_and_while_it_waits(famous):
    assert famous.offers(ANN)["ask_a_boon"].label == "Ask a boon (costs 2 glory)"
    famous.do(ANN, "ask_a_boon", boon="A horse")
    assert ("Set aside", "2 glory") in famous.sees(GIL).scene.front[0].facts


@pytest.mark.slow
def test_the_game_with_a_desk_passes_check_and_has_a_place_for_each_thing(printed, tmp_path):
    printed("campaign-parts.md").rename(tmp_path / "questing.py")
    file = printed("campaign-desks.md")
    assert not lab.check(file).problem
    play = an_evening(file)
    play.do(GIL, "prepare_scene", title="The ford")
    play.do(GIL, "correct", who=ANN, account="glory", to=2)
    play.do(ANN, "ask_a_boon", boon="A horse")
    scene = play.sees(GIL).scene
    assert [it.title for panel in scene.desk for it in panel.tiles] == [
        *("Kay", "Bors", "Evening 1", "The ford", "Kay asks for a boon", "The quest", "Your notes")
    ]
    play.do(GIL, "show_scene", scene="The ford")
    assert play.sees(None).scene.title == "The ford"


def test_a_recap_with_no_columns_has_no_table(court):
    court.do(GIL, "end_evening")
    assert (court.events[-1].mark, court.events[-1].widget) == ("recap", None)


def test_an_adversary_is_the_gms_secret_until_it_is_shown(court):
    court.do(GIL, "sketch_adversary", sketch={"name": "Mordred", "weakness": "Pride"})
    court.do(GIL, "edit_adversary", adversary="Mordred", sketch={"wounds": 1})
    assert "Mordred" not in str([court.sees(ANN), court.heard(ANN)])
    with pytest.raises(Refusal, match="already an adversary"):
        court.do(GIL, "sketch_adversary", sketch={"name": "mordred"})
    court.do(GIL, "show_adversary", adversary="Mordred")
    court.do(GIL, "edit_adversary", adversary="Mordred", sketch={"wounds": 2})
    assert court.heard(ANN)[-2:] == ["Enter Mordred.", "Mordred now has 2 wounds."]
    assert court.sees(ANN).scene.widgets[-1].facts == [("Weakness", "Pride")]


@pytest.fixture
def riddle(printed):
    play = Play(printed("props.md"), ["Ann", "Bo"])
    play.do(1, "become_sphinx")
    return play


def test_one_person_at_a_time_has_the_chair(riddle):
    with pytest.raises(Refusal, match="Someone is already the Sphinx"):
        riddle.do(0, "become_sphinx")
    assert riddle.said() == ["Bo is the Sphinx."]
    assert riddle.sees(0).scene.widgets[0].note == "is the Sphinx"
    riddle.do(1, "become_player")
    riddle.do(0, "become_sphinx")
    assert (riddle.game.master, riddle.game.playing) == (0, [1])


def test_the_person_in_the_chair_runs_the_game(riddle):
    riddle.start().do(0, "guess", number=2)
    assert riddle.awaited == [1]
    assert "Built in" not in str(riddle.sees(0).scene)
    riddle.do(1, "answer", number=2)
    assert riddle.game.winners() == [0]


def test_the_game_takes_over_from_a_gm_who_is_removed(riddle):
    riddle.start().do(0, "guess", number=2)
    assert riddle.remove(1, 3)
    assert (riddle.state.answer, riddle.game.status) == (3, "over")


def test_check_names_the_asking_that_asks_an_empty_chair(printed):
    problem = lab.check(printed("props.md", "None if self.state.built_in else ")).problem
    assert "game.py, line 18: naming asks None, which is not a seat." in problem
