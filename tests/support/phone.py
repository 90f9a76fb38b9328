"""One person's phone: a browser of their own, driven by what is on its screen."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

RUNGS = ("ultrawealthy", "wealthy", "rich", "middle-class", "worker", "poor")
AXE = Axe()
SKIPS_EVERYTHING = """new MutationObserver(() => {
    const shown = document.querySelector(":is(#moment, #words):not([hidden])");
    (shown?.querySelector("[data-skips]") ?? shown)?.click();
}).observe(document, { subtree: true, attributeFilter: ["hidden", "data-since"] })"""


class Phone:
    def __init__(self, browser, url, *, watches=False, **settings):
        """Unless it `watches`, it skips every moment as that begins."""
        phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
        # Drawing animations in software is much of what a browser test costs.
        phone["reduced_motion"] = "reduce"
        self.context = browser.new_context(base_url=url, **phone | settings)
        self.context.set_default_timeout(15_000)
        if not watches:
            self.context.add_init_script(SKIPS_EVERYTHING)
        self.page = self.context.new_page()
        self.faults, self.questions = [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._on_console)
        self.page.on("dialog", self._on_dialog)

    def _on_dialog(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept()

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    @property
    def code(self):
        return self.page.locator("[data-table]").get_attribute("data-table")

    def button(self, name):
        return self.page.get_by_role(
            "button", name=name, exact=isinstance(name, str) and name[-1] != " "
        )

    def tap(self, name):
        """Tap the button with this name, or whose name starts with it if it ends in a space."""
        self.button(name).tap()

    def tap_dock(self, name):
        """The big button, once it has stopped guarding against a double tap."""
        self.page.locator("#dock:not([aria-disabled])").get_by_role("button", name=name).tap()

    def unfold(self, summary):
        self.page.locator("summary:visible", has_text=summary).first.tap()

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def connected(self):
        expect(self.page.locator("body")).to_have_attribute("data-connected", "true")

    def hosts(self, name, game="ladder"):
        self.page.goto("./")
        self.page.get_by_label("Your name").fill(name)
        box = self.page.locator(f'[data-game="{game}"]')
        box.get_by_role("button", name="Start a table").tap()
        self.connected()
        return self

    def watches(self, code):
        self.page.goto(f"t/{code}")
        self.connected()
        return self

    def joins(self, code, name):
        self.watches(code)
        self.page.get_by_label("Your name").fill(name)
        self.tap("Take a seat")
        expect(self.button("Take a seat")).to_have_count(0)
        self.connected()
        return self

    def sits(self, client):
        self.page.goto(f"t/{client.code}/seat/{client.token}")
        self.connected()
        return self

    def reads_the_story(self):
        self.tap("Story")
        self.page.get_by_role("link", name="Read the whole story").tap()

    def becomes(self, name, rung):
        you = self.page.locator("#you")
        you.get_by_label("Character’s name").fill(name)
        you.locator(f'button[value="{rung}"]').tap()
        self.sees(name, "#board")

    def rolls(self, *faces):
        if self.page.locator('#you > [data-key="roll"]').get_attribute("open") is None:
            self.unfold("Roll year")
        for rung, face in zip(RUNGS, faces, strict=True):
            self.page.locator(f'input[name="dice.{rung}"]').fill(str(face))
        self.page.locator("#you").get_by_role("button", name="Roll year").tap()

    @property
    def telling(self):
        return self.page.locator("#you textarea:visible").last

    def tells(self, text):
        self.telling.fill(text)
        self.button("Tell it").last.tap()
        self.sees(text.splitlines()[0], "#feed")

    def ladder(self):
        return self.page.locator("#board .name").all_inner_texts()

    def download(self, kind):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=kind).tap()
        return download.value.path().read_text(encoding="utf-8")

    def is_accessible(self):
        """In light and in dark, axe-core finds nothing serious, and nothing spills sideways."""
        self.page.evaluate(AXE.axe_script)
        # Only colours differ in the dark.
        for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            self.page.emulate_media(color_scheme=scheme)
            options = {"resultTypes": ["violations"], **rules}
            found = self.page.evaluate("async it => (await axe.run(it)).violations", options)
            grave = [v for v in found if v["impact"] in ("serious", "critical")]
            assert not grave, [
                (scheme, n["html"], n["failureSummary"]) for v in grave for n in v["nodes"]
            ]
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
