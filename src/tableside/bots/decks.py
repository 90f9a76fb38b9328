"""Finds a game's decks by watching imagined games, and deals their unseen cards afresh.

No true secret is read, not even to pool it: one card that was burnt off the record would give the
rest away. A deck's make-up, and which fields hold its cards, are learnt instead.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tableside.bots.outlook import Outlook, Place, Token, token
from tableside.engine import Chance, Secret
from tableside.engine.secrets import Path

Layout = Mapping[Place, Counter[Token]]
"""What lay in each place of one imagined position, seen or not."""


@dataclass(frozen=True)
class Pack:
    """Cards that only move between these places. Hidden roles are such a pack too."""

    places: frozenset[Place]
    make_up: Counter[Token]
    cards: Mapping[Token, object]
    is_whole: bool
    """No card ever leaves the state."""

    def unseen(self, outlook: Outlook) -> list[object]:
        left = self.make_up.copy()
        for place in self.places:
            left -= outlook.shown_in(place)
        return [self.cards[it] for it in sorted(left.elements())]

    def dealt(
        self,
        guesses: Mapping[Path, Any],
        unseen: Sequence[object],
        outlook: Outlook,
        chance: Chance,
    ) -> dict[Path, object]:
        """Those of the guesses that hold its cards, with unseen ones in their stead."""
        left = list(unseen)

        def draw(otherwise: object) -> object:
            if not left or token(otherwise) not in self.make_up:
                return otherwise
            return left.pop(chance.choose(range(len(left))))

        held = {path: it for path, (place, it) in outlook.hidden.items() if place in self.places}
        # Those whose size is known are served first, and a pile of unknown size has what is over.
        paths = sorted(held, key=lambda path: (not held[path].to_json(), _size(guesses[path])))
        dealt = {
            path: _each_card(guesses[path], bool(held[path].to_json()), draw) for path in paths
        }
        if paths and self.is_whole and not held[pile := paths[-1]].to_json():
            while left and isinstance(dealt[pile], list):
                dealt[pile].append(draw(left[0]))
        return dealt


def _size(value: object) -> int:
    return len(value) if isinstance(value, list) else -1


def _each_card(value: Any, is_counted: bool, change: Callable[[object], object]) -> Any:
    """A list of them may be nested. A tuple is one card, unless its items are counted."""
    if isinstance(value, set | frozenset):
        value = sorted(value, key=token)
    if isinstance(value, list) or (is_counted and isinstance(value, tuple)):
        return [_each_card(item, False, change) for item in value]
    return None if value is None else change(value)


def cards_in(value: object, secret: Secret) -> list[object]:
    found: list[object] = []
    _each_card(value, secret.counted, found.append)
    return found


def packs_in(
    layouts: Sequence[Layout], secrets: Mapping[Place, tuple[Secret, Sequence[object]]]
) -> list[Pack]:
    """`secrets` has the values that each was seen to take.

    Secrets that name a deck are a pack. Others are one only if their cards always add up the same.
    """
    cards = {
        place: {token(it): it for value in values for it in cards_in(value, secret)}
        for place, (secret, values) in secrets.items()
    }
    piles = {place for place, (_, values) in secrets.items() if max(map(_size, values)) >= 0}
    packs: list[Pack] = []
    for seed, is_declared in _seeds(cards, {place: it.deck for place, (it, _) in secrets.items()}):
        taken = {place for pack in packs for place in pack.places}
        if seed & taken:
            continue
        # A lone field may hold a 0 or a "" that stands for no card.
        known = {k: it for place in sorted(seed & piles or seed) for k, it in cards[place].items()}
        theirs = [_only(layout, known, taken) for layout in layouts]
        places, totals = _holders(seed, theirs)
        make_up, missing = _shortfall(totals)
        if is_declared or not missing:
            packs.append(Pack(places, make_up, known, not missing))
    return packs


def _seeds(
    cards: Mapping[Place, Mapping[Token, object]], names: Mapping[Place, str]
) -> Iterator[tuple[frozenset[Place], bool]]:
    """Two `Deck`s have one name, so places go together only if they also have a card in common."""
    groups: list[frozenset[Place]] = []
    largest_first = sorted(filter(cards.get, cards), key=lambda place: -len(cards[place]))
    for place in filter(names.get, largest_first):
        kin = [
            group
            for group in groups
            if any(names[it] == names[place] and cards[it].keys() & cards[place] for it in group)
        ]
        groups = [*(it for it in groups if it not in kin), frozenset([place]).union(*kin)]
    yield from ((group, True) for group in groups)
    yield from ((frozenset([place]), False) for place in largest_first if not names[place])


def _only(layout: Layout, cards: Mapping[Token, object], but: set[Place]) -> Layout:
    found: dict[Place, Counter[Token]] = defaultdict(Counter)
    for place, there in layout.items():
        for card in there.keys() & cards.keys() if place not in but else ():
            found[place][card] = there[card]
    return found


def _holders(
    seed: frozenset[Place], layouts: Sequence[Layout]
) -> tuple[frozenset[Place], list[Counter[Token]]]:
    """The places whose cards come nearest to adding up the same in every position.

    The discards bring them nearer. A label that only names a card takes them further off.
    """

    def plus(totals: Iterable[Counter[Token]], place: Place) -> list[Counter[Token]]:
        return [
            it + at[place] if place in at else it for it, at in zip(totals, layouts, strict=True)
        ]

    places, totals = seed, [Counter[Token]() for _ in layouts]
    for place in seed:
        totals = plus(totals, place)
    _, missing = _shortfall(totals)
    others = sorted({place for layout in layouts for place in layout} - seed)
    while missing and others:
        after, best = min((_shortfall(plus(totals, place))[1], place) for place in others)
        if after >= missing:
            break
        others.remove(best)
        places, totals, missing = places | {best}, plus(totals, best), after
    return places, totals


def _shortfall(totals: Sequence[Counter[Token]]) -> tuple[Counter[Token], int]:
    """The most of each card that any position had, and how many they fall short of that in all."""
    make_up = Counter(dict(sorted({pair for total in totals for pair in total.items()})))
    return make_up, sum(make_up.total() - total.total() for total in totals)
