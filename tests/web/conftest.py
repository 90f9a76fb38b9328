import pytest


@pytest.fixture
def pair(server):
    """Ann and Bo, being asked to introduce their characters."""
    ann = server.create()
    bo = ann.invite("Bo")
    ann.do("become", name="Archibald", rung="ultrawealthy")
    bo.do("become", name="Polly", rung="poor")
    assert ann.call("POST", "/start").json()["status"] == "playing"
    return ann, bo
