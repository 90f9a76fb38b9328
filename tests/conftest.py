import pytest
from hypothesis import settings

from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--require-browser", action="store_true", help="fail where Chromium is missing"
    )
    parser.addoption("--rewrite", action="store_true", help="rewrite transcripts and screenshots")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    running.kill()


@pytest.fixture
def own_server(tmp_path):
    """For a test that restarts it."""
    running = Server(tmp_path)
    yield running
    running.kill()
