"""Where friends can reach this server, and the link and QR code that take them there."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
import segno

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v",
    "bridge", "tun", "utun", "tap", "wg", "tailscale", "zt",
)  # fmt: skip


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_address(adapters: list[ifaddr.Adapter]) -> str | None:
    """The address of this computer that a phone on the same network is likeliest to reach."""
    ranked = []
    for adapter in adapters:
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not at_home, not address.is_private, str(address)))
    return min(ranked)[-1] if ranked else None


def read_public_url(typed: str) -> str:
    try:
        url = urlsplit(typed.strip())
        fit = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        fit = False
    if not fit or url.query or url.fragment:
        example = "https://games.example.org"
        raise Malformed(f"The public URL {quoted(typed)} must look like {example}.")
    return url.geturl().rstrip("/")


@dataclass(frozen=True)
class Reach:
    """How the server listens."""

    host: str
    port: int
    public_url: str | None = None

    @property
    def on_every_interface(self) -> bool:
        return self.host in _EVERY_INTERFACE

    @property
    def path(self) -> str:
        """The sub-path that Tableside is under, such as `/games`, or nothing."""
        return urlsplit(self.public_url or "").path

    @property
    def local_url(self) -> str:
        address = self._url("localhost" if self.on_every_interface else self.host)
        return f"{address}{self.path}/" if self.path else address

    def for_friends(self, browsing: str | None = None) -> str | None:
        """The address to hand out, if there is one. `browsing` is the one that this page is on."""
        if self.public_url:
            return self.public_url
        # A page that came by some other name than localhost came by a tunnel or over the network.
        with suppress(ValueError):
            name = urlsplit(browsing or "").hostname
            if name and not is_loopback(name) and name not in _EVERY_INTERFACE:
                return browsing
        host = lan_address(list(ifaddr.get_adapters())) if self.on_every_interface else self.host
        return self._url(host) if host and not is_loopback(host) else None

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


@lru_cache(maxsize=2000)
def qr_svg(link: str) -> str:
    # Black on white in either colour scheme: some cameras cannot read it the other way round.
    code = segno.make_qr(link, error="m")
    return str(
        code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    )


def seat_link(address: str, code: str, token: str) -> str:
    """Whoever opens it has the seat."""
    return f"{address}/t/{code}/seat/{token}"
