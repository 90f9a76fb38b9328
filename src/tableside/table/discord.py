"""A Discord webhook: its address, and posting to it."""

import logging
import re
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from ipaddress import ip_address
from math import isfinite
from urllib.parse import urlsplit

import httpx
from msgspec import Struct

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

DISCORD = "https://discord.com"
TIMEOUT_SECONDS = 10
USUAL_WAIT = 60.0
"""In seconds, where Discord does not say how long."""
_NO_PREVIEWS = 1 << 2

_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(\d{17,20})/([\w-]{30,120})/?(?:\?thread_id=(\d{17,20}))?",
    re.ASCII,
)
_SITE = re.compile(r"https?://[\w.:\[\]~%/-]{1,200}", re.ASCII)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")

# Below this level it logs each address.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Webhook(Struct, frozen=True):
    """No host is kept, so that nothing which was pasted can say where a post goes."""

    id: str
    token: str
    thread: str = ""
    site: str = ""
    """The address of this server, as the table's host knows it."""

    @staticmethod
    def read(pasted: str, site: str = "") -> "Webhook":
        if not (found := _ADDRESS.fullmatch(pasted)):
            # It is not quoted, since it may be some other secret.
            raise Malformed(
                "That is not the address of a Discord webhook, which begins with "
                f"{DISCORD}/api/webhooks/. In Discord, choose Copy Webhook URL."
            )
        if site and not _SITE.fullmatch(site):
            raise Malformed(f"The site {quoted(site)} must look like https://games.example.org.")
        return Webhook(found[1], found[2], found[3] or "", site.rstrip("/"))


def as_text(words: str) -> str:
    """Nothing in it is then taken for Markdown, a mention, an emoji's name or a link."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(words.split()))


def read_stand_in(typed: str) -> str:
    with suppress(ValueError):
        url = urlsplit(typed)
        if url.scheme == "http" and url.port and ip_address(url.hostname or "").is_loopback:
            return f"http://{url.netloc.rpartition('@')[2]}"
    raise Malformed(
        f"The stand-in {quoted(typed)} must be on loopback, and look like http://127.0.0.1:9000."
    )


class Receipt(Struct, frozen=True):
    fault: str = ""
    """For the host. Empty if it was posted."""
    wait: float = 0
    """In seconds, before this webhook is used again."""
    is_unsent: bool = False
    """It was certainly not posted, and may be later."""
    is_global: bool = False
    """The wait is for every webhook."""
    is_dead: bool = False
    """Discord bans those who go on using such a webhook."""


class Discord:
    def __init__(self, stand_in: str | None = None) -> None:
        self._origin = stand_in or DISCORD

    @cached_property
    def _http(self) -> httpx.Client:
        return httpx.Client(
            follow_redirects=False,
            timeout=TIMEOUT_SECONDS,
            trust_env=self._origin == DISCORD,
            headers={"User-Agent": f"DiscordBot (Tableside, {version('tableside')})"},
        )

    def url_of(self, it: Webhook) -> str:
        # Without `wait`, a message that Discord drops is no error.
        thread = f"&thread_id={it.thread}" if it.thread else ""
        return f"{self._origin}/api/v10/webhooks/{it.id}/{it.token}?wait=true{thread}"

    def post(self, webhook: Webhook, content: str) -> Receipt:
        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        try:
            return _receipt(self._http.post(self.url_of(webhook), json=body))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            return Receipt("The server cannot reach Discord.", USUAL_WAIT, is_unsent=True)
        except httpx.HTTPError:
            return Receipt("Discord did not answer, so a post may be missing.")


def _receipt(reply: httpx.Response) -> Receipt:
    status, headers = reply.status_code, reply.headers
    if status == 429:
        said = None
        with suppress(ValueError):
            said = reply.json()
        # One that is not JSON comes from in front of Discord, and is about this whole server.
        said = said if isinstance(said, dict) else {"global": True}
        wait = _seconds(said.get("retry_after"), headers.get("retry-after"))
        is_global = bool(said.get("global")) or "x-ratelimit-global" in headers
        fault = "Discord has asked the server to post less often."
        return Receipt(fault, wait, is_unsent=True, is_global=is_global)
    is_spent = headers.get("x-ratelimit-remaining") == "0"
    wait = _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0
    if reply.is_success:
        return Receipt(wait=wait)
    if status in (401, 403, 404):
        fault = f"Discord does not accept that webhook ({status}). Make a new one, and paste it."
        return Receipt(fault, is_dead=True)
    if 300 <= status < 400:
        return Receipt("Discord sent a post elsewhere, and the server did not follow.", wait)
    return Receipt(f"Discord refused a post ({status}).", wait)


def _seconds(*said: object) -> float:
    """The first that makes sense."""
    for each in said:
        with suppress(ValueError):
            if isfinite(seconds := float(str(each))) and seconds >= 0:
                return seconds
    return USUAL_WAIT
