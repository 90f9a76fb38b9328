import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as client:
        yield client


def test_a_table_is_found_by_its_code_in_any_case_or_by_its_link(server, browser):
    code = server.create().code
    for path in (
        f"/t/{code.lower()}",
        f"/t/{code}/",
        f"/join?code= {code.lower()}",
        f"/join?code=http://a.example/t/{code}",
    ):
        assert browser.get(path).url.path == f"/t/{code}"


@pytest.mark.parametrize(
    "path", ["/t/NOPE", "/join?code=<b>", "/join", "/rules/chess", "/no/such/page", "/t/%00/story"]
)
def test_a_wrong_address_gets_a_page_that_says_so(browser, path):
    reply = browser.get(path)
    assert reply.status_code in (400, 404)
    assert "<main" in reply.text
    assert "“<b>”" not in reply.text


def test_a_refused_name_is_explained_and_kept(server, browser):
    reply = browser.post(f"/t/{server.create().code}", data={"name": "ANN"})
    assert "Ann is already at this table" in reply.text
    assert 'value="ANN"' in reply.text


def test_the_seat_cookie_is_closed_to_scripts_and_other_sites(browser):
    reply = browser.post("/", data={"game": "ladder", "name": "Ann"})
    cookie = reply.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert reply.url.path[1:] in browser.get("/").text


def test_another_sites_page_cannot_use_a_browsers_seat(server, browser):
    code, elsewhere = server.create().code, "https://elsewhere.example"
    assert (
        browser.post(f"/t/{code}", data={"name": "Bo"}, headers={"Origin": elsewhere}).status_code
        == 403
    )
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws{server.url[4:]}/t/{code}/live", origin=elsewhere, proxy=None),
    ):
        pass
