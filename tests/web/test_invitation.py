import httpx
import ifaddr
import pytest
from ifaddr import IP, Adapter

from tableside.cli.serve import greeting
from tableside.web import Reach
from tableside.web.invitation import lan_address


def adapters(**addresses):
    return [Adapter(name, name, [IP(address, 24, name)]) for name, address in addresses.items()]


@pytest.fixture
def laptop(monkeypatch):
    found = adapters(lo="127.0.0.1", docker0="172.17.0.1", wlan0="10.0.0.7")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_a_real_adapter_is_preferred_to_a_virtual_one():
    assert lan_address(adapters(vboxnet0="192.168.56.1", en0="172.20.10.2")) == "172.20.10.2"
    assert lan_address(adapters(eth0="10.1.1.1", wlan0="192.168.1.4")) == "192.168.1.4"
    assert lan_address(adapters(lo="127.0.0.1", eth0="169.254.3.3")) is None


@pytest.mark.parametrize(
    ("reach", "browsing", "address"),
    [
        (Reach("0.0.0.0", 8000), "http://localhost:8000", "http://10.0.0.7:8000"),
        (Reach("0.0.0.0", 8000), "http://[::1]:8000", "http://10.0.0.7:8000"),
        (Reach("0.0.0.0", 8000), "http://0.0.0.0:8000", "http://10.0.0.7:8000"),
        (Reach("0.0.0.0", 8000), "http://[", "http://10.0.0.7:8000"),
        (Reach("0.0.0.0", 8000, "https://a.example"), "http://10.0.0.7:8000", "https://a.example"),
        (Reach("127.0.0.1", 8000), "https://tunnel.example", "https://tunnel.example"),
        (Reach("127.0.0.1", 8000), "http://127.0.0.1:8000", None),
    ],
)
def test_an_invitation_has_an_address_that_phones_can_reach(laptop, reach, browsing, address):
    assert reach.for_friends(browsing) == address


def test_on_the_lan_the_terminal_shows_the_address_and_its_qr_code(laptop):
    said = greeting(Reach("0.0.0.0", 8000), "tables.db")
    assert "http://10.0.0.7:8000" in said
    assert "█ ▄▄▄▄▄ █" in said


def test_with_no_such_address_the_lobby_says_what_to_do(server):
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
        lobby = browser.post("/", data={"game": "ladder", "name": "Ann"})
        assert "<code>--lan</code>" in lobby.text
        assert "QR code" not in lobby.text
        tunnelled = browser.get(
            lobby.url, headers={"X-Forwarded-Host": "t.example", "X-Forwarded-Proto": "https"}
        )
        assert f'value="https://t.example{lobby.url.path}"' in tunnelled.text
