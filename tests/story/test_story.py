from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tableside.engine import Chance, Lifeline, Lifelines
from tableside.engine.text import tidy
from tableside.games.ladder import Ladder
from tableside.story import Story, as_html, as_markdown, chart
from tableside.testing import Play

markup = st.lists(
    st.sampled_from(
        [
            *"\\`*_[]()<>&|~#!-+=:.\n \"'",
            *("1", "a", "李", "🎲", "```", "<script>", "</style>", "&amp;", "---", "    ", "\n\n"),
            *("http://a.example", "www.a.example", "a@b.example", "[a](b)", "{{ 7 }}", "12) "),
        ]
    ),
    min_size=1,
    max_size=8,
).map("".join)


class Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add((tag, *sorted(name for name, _ in attrs)))

    def handle_data(self, data):
        self.text += data


def story_with(name, telling):
    play = Play(Ladder, 1)
    play.game.players[0] = name
    play.do(0, "become", name=name, rung="worker")
    play.game.start()
    play.do(0, "tell", text=telling)
    play.do(0, "roll", 9, 8, 7, 5, 1, 2)
    play.do(0, "tell", text="Two\nlines")
    return Story.of(play.game, play.events)


def markdown_as_html(story):
    return MarkdownIt("gfm-like").render(as_markdown(story))


@pytest.mark.parametrize("write", [as_html, markdown_as_html])
@given(name=markup.map(tidy).filter(lambda name: 0 < len(name) <= 30), telling=markup.filter(tidy))
@example(name="1. *Ann*", telling="# One\n===\n\n- two\n> three\n\n[x]: y\n| a |\n| - |")
def test_players_text_stays_text(write, name, telling):
    plain, read = (
        Reader(write(story_with("Ann", "Hello"))),
        Reader(write(story_with(name, telling))),
    )
    assert read.tags == plain.tags
    assert f"{name} is born a Worker, played by {name}." in read.text
    for line in tidy(telling, paragraphs=True).splitlines():
        assert line in read.text


def test_the_html_file_needs_nothing_else():
    html = as_html(story_with("Ann", "Hello"))
    tags = Reader(html).tags
    assert not [tag for tag in tags if tag[0] in ("script", "link", "img", "a") or "src" in tag]
    assert "url(" not in html
    assert "@media print" in html


def test_tellings_follow_what_they_tell_and_precede_what_came_after():
    play = Play(Ladder, 1)
    play.do(0, "become", name="Polly", rung="poor")
    play.game.start()
    play.do(0, "roll", 9, 8, 7, 5, 4, 1)
    play.do(0, "tell", text="A cold winter.")
    play.do(0, "become", name="Zeke", rung="poor")
    text = as_markdown(Story.of(play.game, play.events))
    places = [text.index(part) for part in ("## Year 1", "Polly dies", "A cold", "Zeke is the")]
    assert places == sorted(places)


@pytest.mark.parametrize("years", [1, 24, 25, 130])
def test_a_long_chart_is_cut_into_strips_that_join_up(years):
    levels = [Chance(year).roll(6).face - 1 for year in range(years + 1)]
    lines = Lifelines("Lives", list("abcdef"), "Year", [Lifeline("Ann", 0, levels)], "The end")
    strips = chart.strips(lines)
    assert len(strips) == -(-years // chart.STEPS_A_STRIP)
    strokes = [strip.strokes[0] for strip in strips]
    assert [stroke.end[1] for stroke in strokes[:-1]] == [stroke.start[1] for stroke in strokes[1:]]
    assert strokes[-1].end == (strips[-1].ending_at, chart.TOP + levels[-1] * chart.ROW)
    assert all(stroke.end[0] <= chart.WIDTH for stroke in strokes)


def test_two_who_live_at_once_never_share_a_colour():
    lines = [Lifeline("Old", 0, [0] * 30), *(Lifeline("Brief", n, [1, 1]) for n in range(29))]
    old, *brief = (colour for _, colour in chart.named(Lifelines("", ["a", "b"], "Year", lines)))
    assert old not in brief
