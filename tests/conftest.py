import pytest
from hypothesis import settings

from tests.support.postgres import Postgres, programs
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--require-programs",
        action="store_true",
        help="fail where Chromium, PostgreSQL or nginx is missing",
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


@pytest.fixture(scope="session")
def needs(request):
    """Gives back a program's path, or gives the test up."""

    def need(path, advice):
        if not path:
            (pytest.fail if request.config.getoption("--require-programs") else pytest.skip)(advice)
        return path

    return need


@pytest.fixture(scope="session")
def postgres(needs):
    needs(programs(), "PostgreSQL is not installed. Put initdb on PATH.")
    running = Postgres()
    yield running
    running.remove()
