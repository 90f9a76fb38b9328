"""A campaign played through the referee, with seat 0 as its GM."""

from collections import Counter

from tableside.engine import house_rules
from tableside.games import find
from tests.support.play import Play

NAMES = ("Ace", "Bix", "Cog", "Dot", "Eel", "Fig", "Gum", "Hex")


class Campaign(Play):
    def __init__(self, game, players=2, *, evening=True, sheet=None, **options):
        super().__init__(find(game), players + 1, **options)
        for seat, name in enumerate(NAMES[:players], 1):
            self.do(seat, "make_character", name=name, **sheet or {})
        self.game.start()
        if evening:
            self.gm("start_evening")

    def gm(self, move, /, *outcomes, **args):
        return self.do(0, move, *outcomes, **args)

    def __getitem__(self, seat):
        return self.state.characters[seat]

    def all(self, account):
        return [character[account] for character in self.state.characters.values()]

    @property
    def ledger(self):
        return [line for event in self.events for line in event.lines]

    def dossier(self, viewer, title):
        scene = self.game.seen_by(viewer).scene(viewer)
        return next((w for w in (scene.front or []) + scene.widgets if title in w.title), None)

    def set_rules(self, **options):
        assert self.game.rules_can_change()
        self.game.rules = house_rules.changed(self.game.rules, options)
        self.game.settle()


def assert_balanced(state, lines):
    """Every number is the sum of its lines, and each line's balance is the sum so far."""
    sums = Counter()
    for line in lines:
        sums[line.character, line.account] += line.change
        assert line.balance == sums[line.character, line.account] >= 0, line
    assert [line.number for line in lines] == list(range(1, state.lines + 1))
    for number, holder in [(None, state), *((c.number, c) for c in state.characters.values())]:
        summed = {account: n for (whose, account), n in sums.items() if whose == number}
        assert holder.numbers == summed
