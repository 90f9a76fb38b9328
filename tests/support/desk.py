"""A desk or a sheet that plays, worked by touch. And an evening, with every screen measured."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.night import LOOK, TV

LAPTOP = {"viewport": {"width": 1366, "height": 768}, "is_mobile": False, "has_touch": False}
COUNTS_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
OVERFLOWS = """() => [...document.querySelectorAll("#desk :is(.column, .tiles, .tile)")]
    .filter((it) => it.checkVisibility())
    .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.className + ": " + it.innerText.slice(0, 40))"""
MOVED = """() => {
    const now = [...document.querySelectorAll("#desk .press")].filter((it) => it.checkVisibility());
    const place = (it) => ["x", "y"].map((side) => it.getBoundingClientRect()[side] | 0).join();
    const moved = now.filter((it) => (window.places?.get(it) ?? place(it)) !== place(it));
    window.places = new Map(now.map((it) => [it, place(it)]));
    return moved.map((it) => it.innerText);
}"""


def _press(screen, locator):
    locator.click() if screen.page.viewport_size["width"] > 900 else locator.tap()


def tile(screen, title):
    return screen.page.locator(f'#desk .tile:has(.name > bdi:text-is("{title}"))').first


def _reach(screen, locator):
    """By way of its tab, on a phone."""
    column = locator.locator("xpath=ancestor::*[contains(@class, 'column')]")
    expect(locator).to_be_attached()
    if not locator.is_visible():
        _press(screen, screen.page.locator(f'[data-tab="{column.get_attribute("data-key")}"]'))
    return locator


def button(screen, label, on=""):
    within = tile(screen, on) if on else screen.page.locator("#desk")
    return within.locator(f'.press:not(.tray *):has(> b:text-is("{label}"))').first


def touch(screen, label, on="", then=None, **typed):
    """Tap a button. If it opens a tray, type there by the start of each label, and tap `then`."""
    _press(screen, _reach(screen, button(screen, label, on)))
    if then:
        answer(screen, then, **typed)


def answer(screen, then, **typed):
    tray = screen.page.locator(".thing[open] > .tray")
    for label, text in typed.items():
        tray.get_by_label(label.replace("_", " ")).locator("visible=true").first.fill(str(text))
    _press(screen, tray.get_by_role("button", name=then, exact=True))
    expect(tray).to_have_count(0)


def opens(screen, title):
    """The dossier behind a tile."""
    _press(screen, _reach(screen, tile(screen, title).locator("summary.name")))
    return screen.page.locator(".thing[open] > .tray")


def shows(screen, title, **numbers):
    for account, number in numbers.items():
        dial = tile(screen, title).locator(f'.dial[data-key^="{account}" i] .stat b')
        expect(dial).to_have_text(str(number))


class Evening:
    """A GM at a laptop, a stage, and five players, of whom three have phones."""

    def __init__(self, server, new_phone, stack, game, **options):
        self.table = server.create(game, "Gail", **options)
        self.seats = [self.table.invite(it) for it in ("Ann", "Bo", "Cyrus", "Dee", "Evangeline")]
        for seat in self.seats[3:]:
            stack.enter_context(seat.following(max_queue=None))
        self.gm = new_phone(watches=True, **LAPTOP).sits(self.table)
        self.phones = [new_phone(watches=True).sits(seat) for seat in self.seats[:3]]
        self.stage = new_phone(watches=True, **TV).watches(f"{self.table.code}/screen")
        self.screens = [self.gm, *self.phones, self.stage]
        self.moments = {screen: [] for screen in self.screens}
        for screen in self.screens:
            screen.page.evaluate(COUNTS_TAPS)

    @contextmanager
    def takes(self, screen, taps, *, measured=True):
        """One move, in so many taps. No button moves on any desk but that of whoever made it."""
        seq, before = self.table.view()["seq"], screen.page.evaluate("window.taps")
        yield
        expect(screen.page.locator("[data-table]")).to_have_attribute("data-seq", str(seq + 1))
        assert screen.page.evaluate("window.taps") - before == taps
        self.watch(mover=screen if measured else None, measured=measured)

    def does(self, screen, label, on="", *, measured=True):
        with self.takes(screen, 1, measured=measured):
            touch(screen, label, on)

    def watch(self, mover=None, *, measured=True):
        seq = str(self.table.view()["seq"])
        for screen in self.screens:
            expect(screen.page.locator("[data-table]")).to_have_attribute("data-seq", seq)
            while (look := screen.page.evaluate(LOOK))["moment"] or look["words"]:
                assert not look["spills"], look
                self.moments[screen] += [look["moment"]] if look["moment"] else []
                screen.page.keyboard.press("Escape")
            moved = screen.page.evaluate(MOVED)
            if measured:
                faults = {it: look[it] for it in ("scrolls", "spills", "drawers")}
                faults["moved"] = screen is not mover and moved
                faults["overflows"] = screen.page.evaluate(OVERFLOWS)
                faults["small"] = screen in self.phones and look["small"]
                assert not any(faults.values()), (self.screens.index(screen), faults)

    def marks(self, screen):
        return [moment["mark"] for moment in self.moments[screen]]
