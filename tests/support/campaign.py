"""A campaign played through the referee, with seat 0 as its GM."""

from collections import Counter
from functools import cache

from tableside.engine import Refusal, house_rules
from tableside.engine.secrets import as_json
from tableside.engine.widgets import taps_in
from tableside.games import find
from tableside.story import Story
from tableside.testing import Play

NAMES = ("Ace", "Bix", "Cog", "Dot", "Eel", "Fig", "Gum", "Hex")
WEIGHTS = {
    **{"end_campaign": 0, "retire": 1, "mark_absent": 1, "reverse": 2, "edit_sheet": 3},
    **{"start_evening": 3, "call_check": 2, "fail_on_purpose": 2, "refuse": 2, "never_mind": 2},
    **{"approve": 50, "flip": 30, "cheer": 20, "buy_trick": 30, "raise_stat": 30},
    **dict.fromkeys(["drop_call", "put_up", "rejudge", "switch_more_dice", "wound_adversary"], 1),
    **dict.fromkeys(["prepare_scene", "edit_scene", "drop_scene", "set_scene", "clear_stage"], 1),
    **dict.fromkeys(
        ["call_roll", "pass_on", "done", "mend", "name_adversary", "dismiss_advice"], 2
    ),
    **{"flashback_aloud": 3, "clue": 16, "note_flashback": 30, "leave_out": 3, "call_off": 2},
}
"""How often random play tries a move, against 8 for the rest, so that it gets somewhere."""


@cache
def weighted(kind):
    return [move for name, move in kind.moves.items() for _ in range(WEIGHTS.get(name, 8))]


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

    def reverse(self, mark, nth=-1, **args):
        """The latest act whose event has this mark, or another of them."""
        event = [event for event in self.events if event.mark == mark and event.lines][nth]
        self.gm("reverse", line=event.lines[0].number, **args)

    @property
    def journal(self):
        chapters = Story.of(self.game, self.events).chapters
        return [event for c in chapters for passage in c.passages for event in passage.happenings]

    @property
    def recaps(self):
        """The first row of each, as the journal has it."""
        tables = (event.widget for event in self.journal if event.mark == "recap")
        return [table.rows[0].numbers for table in tables if table]

    def move_at_random(self, chance):
        """Gives the name of the move that was made, if the one that was picked could be."""
        game = self.game
        seat, move = chance.choose([0, *game.players]), chance.choose(weighted(type(game)))
        if not (offer := game.offer(move, seat)):
            return None
        candidates = move.candidates and move.candidates(game, seat)
        args = chance.choose(candidates) if candidates else as_json(offer.form.sample(chance))
        try:
            checked = game.check(seat, move.name, offer.prompt, args, hosting=True)
        except Refusal:
            return None
        game.make(seat, move.name, checked)
        return move.name

    def dossier(self, viewer, title):
        """Wherever it is: laid out, put aside, or behind a tile."""
        scene = self.sees(viewer).scene
        behind = [getattr(it, "more", it) for panel in scene.desk for it in panel.tiles]
        found = filter(None, [*scene.widgets, *scene.aside, *behind])
        return next((it for it in found if title in it.title), None)

    def tile(self, viewer, title):
        tiles = (it for panel in self.sees(viewer).scene.desk for it in panel.tiles)
        return next((it for it in tiles if title in it.title), None)

    def touch(self, viewer, label, *outcomes, **asked):
        """Make the move of the first tap with that label, as a page would."""
        offers = self.offers(viewer)
        taps = (it for it in taps_in(self.sees(viewer).scene) if it.move in offers)
        tap = next(it for it in taps if it.label == label)
        assert asked.keys() <= set(tap.asks), tap
        assert bool(asked) == bool(tap.asks), tap
        self.do(viewer, tap.move, *outcomes, **tap.args | asked)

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
