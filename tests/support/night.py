"""A game night: some phones and a stage. Bots choose, and a phone makes each move by touch."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec import to_builtins
from playwright.sync_api import expect

from tableside import games
from tableside.engine import Chance, presets
from tableside.engine.bots import decide
from tableside.table.record import Record

NAMES = ("Ann", "Bo", "Cyrus", "Dimitrios", "Evangeline", "Flo")
TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
SMALL_TV = TV | {"viewport": {"width": 1280, "height": 720}}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}

LOOK = Path(__file__).with_name("look.js").read_text(encoding="utf-8")


class Night:
    """The first seats have the phones, and the rest play through the API."""

    def __init__(self, server, stack, game, players, phones, stages, landlord=False, **options):
        self.server, self.chance = server, Chance(4)
        kind = games.find(game)
        host = server.create(game, NAMES[0], **presets.options(kind, presets.first(kind), options))
        if landlord:
            host.do("become_landlord")
        self.seats = [host, *map(host.invite, NAMES[1:players])]
        for seat in self.seats[len(phones) :]:
            stack.enter_context(seat.following(max_queue=None))
        self.phones = [phone.sits(seat) for phone, seat in zip(phones, self.seats, strict=False)]
        self.stages = [stage.watches(f"{host.code}/screen") for stage in stages]
        self.taps, self.moments, self.words, self.looks = {}, {}, {}, {}
        self._positions = {}

    @property
    def game(self):
        with closing(sqlite3.connect(self.server.db)) as db:
            query = "SELECT record FROM tables WHERE code = ?", [self.seats[0].code]
            return Record.decoded(db.execute(*query).fetchone()[0]).open_game()

    def begin(self):
        self.watch()
        self.seats[0].do("start")
        self.watch()

    def play_on(self, bot, until=lambda game: False, writes=lambda game, seat: ""):
        while (game := self.game).status != "over" and not until(game):
            seat = self.chance.choose(game.awaited or game.playing)
            choice = decide(game, seat, game.bots[bot], self.chance)
            if game.open_cue(seat):
                text = writes(game, seat)
                self.move(seat, *(("tell", {"text": text}) if text else ("skip", {})))
            else:
                self.move(seat, choice.move, to_builtins(choice.args))

    def move(self, seat, move, args):
        if seat < len(self.phones):
            seq = self.seats[0].view()["seq"]
            taps = by_touch(self.phones[seat], move, args)
            self.taps[move] = max(taps, self.taps.get(move, 0))
            table = self.phones[seat].page.locator("[data-table]")
            expect(table).not_to_have_attribute("data-seq", str(seq))
        else:
            self.seats[seat].do(move, **args)
        self.watch()

    def watch(self):
        """Looks at each moment, each player's words, and then the new position, on every screen."""
        seq = str(self.seats[0].view()["seq"])
        for screen in (*self.phones, *self.stages):
            expect(screen.page.locator("[data-table]")).to_have_attribute("data-seq", seq)
            while (look := screen.page.evaluate(LOOK))["moment"] or look["words"]:
                assert not look["spills"], look
                if look["moment"]:
                    assert look["position"] == self._positions[screen], "A result was given away."
                    self.moments.setdefault(screen, []).append(
                        look["moment"] | {"card": look["card"]}
                    )
                else:
                    assert not look["covered"], look
                    self.words.setdefault(screen, []).append(look["words"])
                screen.page.keyboard.press("Escape")
            self._positions[screen] = look["position"]
            if self.game.status != "lobby" or screen in self.stages:
                self.looks.setdefault(screen, []).append(look)

    def marks(self, screen):
        return {moment["mark"] for moment in self.moments[screen]}

    def heard(self, screen, mark):
        """What a screen reader was told of the first such moment."""
        return next(moment["heard"] for moment in self.moments[screen] if moment["mark"] == mark)

    def holds_the_sizes(self):
        for screen in (*self.phones, *self.stages):
            assert all(2 <= moment["seconds"] <= 6 for moment in self.moments[screen])
            height = screen.page.viewport_size["height"]
            for look in self.looks[screen]:
                assert look["scrolls"] <= (120 if height == 640 else 0), look
                if screen in self.stages:
                    assert not look["spills"], look
                    assert (look["question"] or 56) * 1080 / height >= 56, look
                    assert (look["card"] or 300) * 1080 / height >= 300, look
                else:
                    faults = look["covered"], look["drawers"], height == 844 and look["small"]
                    assert not any(faults), look


def by_touch(phone, move, args):
    """Gives the number of taps, besides those that pick cards or type."""
    page, args = phone.page, dict(args)
    expect(page.locator("[aria-disabled]")).to_have_count(0)
    for card in args.pop("cards", ()):
        page.locator(f'[data-card][value="{card}"]:not(:checked)').first.tap()
    if move == "tell":
        if not phone.telling.is_visible():
            phone.unfold("Write it down")
        phone.telling.fill(args["text"])
        phone.tap_dock("Tell what you wrote")
        return 1
    found = []
    for button in page.locator(
        f'[form="tap-{move}"]:enabled, [data-move="{move}"] button:enabled'
    ).all():
        sends = button.evaluate("it => [it.form.dataset.args, it.dataset.args, it.name, it.value]")
        given = json.loads(sends[0] or "{}") | json.loads(sends[1] or "{}")
        given |= {sends[2]: sends[3]} if sends[2] else {}
        if all(str(args.get(name)) == str(value) for name, value in given.items()):
            found.append((len(given), button.is_visible(), button))
    assert found, f"There is no button for {move} with {args}."
    _, is_in_view, button = max(found, key=lambda it: it[:2])
    if not is_in_view:
        button.locator("xpath=ancestor::details/summary").tap()
    button.tap()
    return 1 if is_in_view else 2
