"""What a table does about its screens: it gives moments their time, and keeps the applause."""

import json

import jsonpatch
import pytest

from tableside.engine import Moment, Refusal
from tableside.story import Story, as_markdown
from tableside.table.snapshot import Snapshot
from tableside.web.messages import Patches, whole

APPLAUD = "applaud-telling"


@pytest.mark.parametrize("seconds", [1, 7, 2.5])
def test_a_moment_lasts_from_two_to_six_seconds(seconds):
    with pytest.raises(ValueError, match="2 to 6"):
        Moment("Boo", seconds=seconds)


def test_a_countdown_starts_after_the_moments(host):
    ann = host("brofessionals", ride_seconds=60)
    bo = ann.invite("Bo")
    ann.do("start"), ann.do("skip"), bo.do("tell", text="Raccoon Valet " * 20)
    shown = sum(it.seconds for it in bo.view.story if it.seq == bo.view.seq)
    assert shown >= 23
    assert 60 < bo.view.seconds_left <= 60 + shown + 1


@pytest.fixture
def told(host):
    ann = host("ladder")
    others = [ann.invite(name) for name in ("Bo", "Cy")]
    for sitter, rung in zip((ann, *others), ("rich", "poor", "worker"), strict=True):
        sitter.do("become", rung=rung)
    ann.do("start"), ann.do("tell", text="First."), others[0].do("tell", text="Second.")
    return ann, *others, [it.id for it in ann.view.story if it.kind == "telling"]


def test_applause_counts_once_each_and_marks_the_best_loved(told):
    ann, bo, cy, (first, second) = told
    patches = Patches()
    held = json.loads(patches(ann.view, {}))
    for sitter, telling in ((ann, second), (cy, second), (cy, second), (bo, first)):
        sitter.do(APPLAUD, telling=telling)
        held = jsonpatch.apply_patch(held, json.loads(patches(ann.view, {}))["patch"])
    assert held["events"] == json.loads(whole(ann.view, {}))["events"]
    assert Snapshot.read(ann.table._store, ann.table.code).feed.story == ann.view.story
    story: Story = ann.table.story(ann.token)
    assert [(it.text, it.applause) for it in story.best_loved] == [
        ("Second.", (0, 2)),
        ("First.", (1,)),
    ]
    assert as_markdown(story).count("♥ 2") == 2


def test_only_anothers_standing_words_can_be_applauded(told):
    ann, bo, _, (first, second) = told
    ann.do(APPLAUD, telling=second)
    bo.do("take_back")
    for telling, why in ((first, "yourself"), (second, "no longer"), (1, "no longer")):
        with pytest.raises(Refusal, match=why):
            ann.do(APPLAUD, telling=telling)
    assert ann.table.story(ann.token).best_loved == []
