import itertools

import pytest

from tableside import games
from tableside.table import Sent, Tables, post
from tests.support.whispers import Whispers
from tests.table.post import Counting, Egg, Whodunnit

ids = itertools.count()


class Sitter:
    """Someone at a table, with no server between."""

    def __init__(self, table, token):
        self.table, self.token = table, token

    @property
    def view(self):
        return self.table.view(self.token)

    @property
    def offers(self):
        return {offer.move: offer for offer in self.view.offers}

    def message(self, move, **args):
        return Sent(next(ids), move, self.offers[move].prompt, args)

    def send(self, sent):
        self.table.act(self.token, sent)

    def do(self, move, **args):
        self.send(self.message(move, **args))

    def invite(self, name):
        return Sitter(self.table, self.table.join(name)[1])

    def story(self):
        return [event.text for event in self.view.story]


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "tables.db")


@pytest.fixture
def tables(database, monkeypatch):
    monkeypatch.setitem(games.installed(), "whispers", Whispers)
    opened = Tables.open(database, bot_pace=0.01)
    yield opened
    opened.close()


@pytest.fixture
def host(tables):
    return lambda game="ladder", **options: Sitter(*tables.create(game, "Ann", options))


@pytest.fixture
def pair(host):
    """Ann and Bo, being asked to introduce their characters, at a table with real dice."""
    ann = host(real_dice="on")
    bo = ann.invite("Bo")
    ann.do("become", name="Rich", rung="rich")
    bo.do("become", name="Polly", rung="poor")
    ann.do("start")
    return ann, bo


@pytest.fixture
def calendar(monkeypatch):
    """Time by post stands still, until a test moves it on."""

    class Calendar:
        now = 1.8e9

        def passes(self, *sitters, days=0, seconds=0):
            """Their tables are told at the start and at the end, as a server's are each second."""
            for step in (0, days * post.DAY + seconds):
                self.now += step
                for sitter in sitters:
                    sitter.table.pass_time(0)

    monkeypatch.setattr(post, "now", lambda: calendar.now)
    return (calendar := Calendar())


@pytest.fixture
def club(database, calendar, monkeypatch):
    """Tables at which nothing moves by itself, on a server that can be restarted."""
    for game in (Counting, Egg, Whodunnit):
        monkeypatch.setitem(games.installed(), game.id, game)

    class Club:
        tables = Tables.open(database, None)

        def seats(self, game, others=("Bo", "Cy"), days=1, **options):
            ann = Sitter(*self.tables.create(game, "Ann", {}))
            ann.do("by-post", days=days)
            if options:
                ann.do("house_rules", options=options)
            return ann, *map(ann.invite, others)

        def restart(self, *sitters):
            self.tables.close()
            self.tables = Tables.open(database, None)
            for sitter in sitters:
                sitter.table = self.tables.find(sitter.table.code)

    yield (club := Club())
    club.tables.close()
