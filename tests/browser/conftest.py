import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.phone import Phone
from tests.support.server import SEEDED, Server

expect.set_options(timeout=15_000)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
# A name that is not localhost, so that a page is as insecure as it is on a home network.
AT_HOME = ["--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server"]


@pytest.fixture(scope="session")
def browser(needs):
    # The headless shell is the same engine, and starts a page in a fraction of the time.
    names = (
        os.environ.get("CHROMIUM", ""),
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    needs(path, "Chromium is not installed. Put it on PATH, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET + AT_HOME)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("seeded"), program=SEEDED) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path, program=SEEDED) as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def new(at=server, **settings):
        phones.append(Phone(browser, getattr(at, "url", at), **settings))
        return phones[-1]

    yield new
    for phone in phones:
        phone.context.close()
    assert not [fault for phone in phones for fault in phone.faults]
