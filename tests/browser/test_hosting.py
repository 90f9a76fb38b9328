"""On a home network, and behind nginx."""

import os
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support.server import Server, eventually, free_port

LOCATION = (Path(__file__).parents[2] / "docs" / "nginx.conf").read_text(encoding="utf-8")
# A shorter limit than the manual's 60 s is a harder test, and a quicker one.
IDLE = int(os.environ.get("NGINX_IDLE", "4"))


def test_plain_http_on_a_home_network(new_phone, server):
    address = f"http://laptop.test:{server.port}"
    ann = new_phone(address).hosts("Ann")
    assert ann.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    ann.page.locator("#welcome").get_by_role("button", name="Copy the link").tap()
    ann.sees("Copied")
    name = ann.page.get_by_label("Character’s name")
    name.focus()
    ann.page.keyboard.press("Control+V")
    assert name.input_value() == f"{address}/t/{ann.code}"
    ann.becomes("Polly", "poor")


@pytest.mark.parametrize("path", ["", "/screen"])
def test_a_first_visit_to_a_table_loads_under_100_kb(new_phone, server, path):
    phone = new_phone().watches(server.create("brofessionals").code + path)
    loaded = "performance.getEntries().map(each => each.transferSize ?? 0)"
    sizes = list(filter(None, phone.page.evaluate(loaded)))
    assert len(sizes) > 10
    assert sum(sizes) < 100_000


@pytest.fixture
def behind_nginx(needs, tmp_path):
    nginx = needs(shutil.which("nginx"), "nginx is not installed.")
    port = free_port()
    public = f"http://127.0.0.1:{port}/games"
    with Server(tmp_path, TABLESIDE_PUBLIC_URL=public, TABLESIDE_PASSWORD="sesame") as server:
        location = LOCATION.replace(":8000", f":{server.port}").replace("60s", f"{IDLE}s")
        folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{name}_temp_path {name};" for name in folders)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} "
            f"http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        with subprocess.Popen(
            [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
        ) as proxy:
            eventually((tmp_path / "nginx.pid").exists)
            yield server, public
            proxy.kill()


@pytest.mark.slow
def test_behind_nginx_under_a_sub_path_a_quiet_table_stays_connected(behind_nginx, new_phone):
    server, public = behind_nginx
    ann, sockets, astray = new_phone(f"{public}/"), [], []
    ann.page.on("websocket", lambda socket: sockets.append(socket))
    ann.page.on("response", lambda reply: reply.status >= 400 and astray.append(reply.url))
    ann.page.goto(public)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("password").fill("sesame")
    ann.page.locator('[data-game="ladder"]').get_by_role("button", name="Start a table").tap()
    ann.connected()
    code = ann.code
    assert ann.page.get_by_label("Invitation link").first.input_value() == f"{public}/t/{code}"
    cookies = ann.context.cookies()
    assert {(c["path"], c["httpOnly"], c["sameSite"]) for c in cookies} == {("/games", True, "Lax")}

    ann.page.wait_for_timeout(1000 * IDLE + 1000)
    new_phone(f"{public}/").joins(code, "Bo").becomes("Polly", "poor")
    ann.sees("Polly", "#board")
    assert (len(sockets), astray) == (1, [])

    # A proxy that leaves the sub-path on is answered too.
    assert httpx.get(f"{server.url}/games/t/{code}", trust_env=False).status_code == 200
    assert not any(
        secret in server.output for secret in ("sesame", code, *(c["value"] for c in cookies))
    )
