"""Plays a table in Firefox and one in WebKit. On Debian, with firefox-esr and webkit2gtk-driver:

xvfb-run -a scripts/uv run --group browsers python -m scripts.other_browsers [FOLDER FOR PICTURES]
"""

import base64
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common.exceptions import WebDriverException

from tests.support.server import SEEDED, Client, Server, eventually, free_port

TAPS = 20


@dataclass
class Browser:
    """The two drivers agree on finding, clicking and typing."""

    driver: Any
    go: Callable[[str], object]
    picture: Callable[[], str]

    def ask(self, script: str) -> Any:
        return self.driver.execute_script(f"return {script}")

    def shows(self, words: str, within: str) -> bool:
        return words in self.ask(f"document.querySelector('{within}')?.textContent ?? ''")

    def sees(self, words: str, within: str) -> None:
        eventually(lambda: self.shows(words, within), words)

    def connected(self) -> None:
        eventually(lambda: self.ask("document.body?.dataset.connected") == "true", "the link")

    def _try(self, selector: str, use: Callable[[Any], object]) -> bool:
        ready = f"{selector}:not([aria-disabled], [aria-disabled] *)"
        with suppress(MarionetteException, WebDriverException):
            found = self.driver.find_element("css selector", ready)
            # Clear of the bar and the dock.
            self.ask(f"document.querySelector('{ready}').scrollIntoView({{block: 'center'}})")
            use(found)
            return True
        return False

    def types(self, words: str, selector: str) -> None:
        eventually(lambda: self._try(selector, lambda found: found.send_keys(words)), selector)

    def taps(self, selector: str, until: str, within: str) -> None:
        """Again if nothing comes of it, since a page ignores a tap that meets a change."""
        for _ in range(TAPS):
            self._try(selector, lambda found: found.click())
            for _ in range(20):
                with suppress(MarionetteException, WebDriverException):
                    if self.shows(until, within):
                        return
                time.sleep(0.1)
        page = self.ask("document.body.innerText")
        raise AssertionError(f"Tapping {selector} did not bring {until!r}. The page says:\n{page}")


@contextmanager
def firefox(folder: Path) -> Iterator[Browser]:
    driver = Marionette(
        bin=shutil.which("firefox-esr") or "firefox",
        port=free_port(),
        headless=True,
        gecko_log=str(folder / "firefox.log"),
        # It has no business anywhere but on loopback.
        prefs={"network.dns.disabled": True},
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=450, height=930)
        yield Browser(driver, driver.navigate, lambda: driver.screenshot(full=False))
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder: Path) -> Iterator[Browser]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(
        shutil.which("WebKitWebDriver"),
        log_output=str(folder / "webkit.log"),
        env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
    )
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(450, 930)
        yield Browser(driver, driver.get, driver.get_screenshot_as_base64)


def play(ann: Browser, server: Server, pictures: list[Path]) -> None:
    """The Ladder, from the home page to the story."""
    ann.go(server.url)
    ann.types("Ann", '#start [name="name"]')
    ann.taps('[data-game="ladder"] .primary', "Make your character", "#you")
    ann.connected()
    code = ann.ask("document.querySelector('[data-table]').dataset.table")
    bo = Client(server, code).invite("Bo")
    bo.do("become", name="Chet", rung="rich")
    ann.sees("Chet", "#board")
    ann.types("Polly", '#you [name="name"]')
    ann.taps('#you [value="poor"]', "Polly", "#board")
    ann.taps('#dock [data-move="start"] button', "Introduce Polly", "#you")

    ann.types("Born in a ditch.", "#you textarea")
    ann.go(f"{server.url}/t/{code}")
    ann.connected()
    ann.taps("#dock .if-written", "Born in a ditch.", "#feed .telling")
    bo.do("skip")
    ann.taps('#dock [form="tap-throw_die"]', "Polly throws", "#feed")
    bo.do("throw_die")
    ann.sees("Year 1", "#moment")
    ann.sees("Year 1", "#feed")
    paper = ann.ask("getComputedStyle(document.body).backgroundColor")
    assert paper != "rgba(0, 0, 0, 0)", "The page has no colour of its own."
    # Only when asked for, since WebKit's driver can wait for ever for one.
    for file in pictures:
        file.write_bytes(base64.b64decode(ann.picture()))

    bo.do("seat_bot", player=1)
    ann.taps('[data-opens="menu-sheet"]', "Let a bot play for me", "#menu-sheet[open]")
    ann.taps('#menu [data-move="seat_bot"] [value="0"]', "Read the story", "#dock")
    ann.taps('#dock [data-key="story"]', "Born in a ditch.", "main.story")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as name,
        Server(Path(name), "--bot-pace", "0", program=SEEDED) as server,
    ):
        for engine in (firefox, webkit):
            with engine(Path(name)) as browser:
                play(browser, server, [Path(it, f"{engine.__name__}.png") for it in sys.argv[1:]])
            print(f"Played a table in {engine.__name__}")
