"""A browser that has been to many tables, for a long time."""

import httpx

from tableside.web.cookies import MOST_TABLES


def test_each_visit_renews_the_seat(server):
    ann = server.create()
    cookie = f"tableside-{ann.code}={ann.token}"
    reply = httpx.get(f"{server.url}/t/{ann.code}", headers={"Cookie": cookie}, trust_env=False)
    (renewed,) = (it for it in reply.headers.get_list("set-cookie") if it.startswith(cookie))
    assert "Max-Age=31536000" in renewed


def test_the_seats_that_matter_least_are_forgotten_before_the_header_is_too_long(server):
    def finished():
        ann = server.create("ladder-48")
        ann.do("start")
        ann.do("call_collapse")
        return ann

    campaign, unfinished = server.create("minion"), server.create()
    played = [finished() for _ in range(MOST_TABLES - 5)]
    jar = {f"tableside-{it.code}": it.token for it in (campaign, unfinished, *played)}
    jar |= {f"tableside-GONE{n}": "x" * 32 for n in range(105)}

    for _ in range(8):
        header = "; ".join(f"{name}={value}" for name, value in jar.items())
        reply = server.http.get(f"/t/{played[-1].code}", headers={"Cookie": header})
        assert len(str(reply.headers.raw)) < 4000
        for cookie in reply.headers.get_list("set-cookie"):
            if "Max-Age=0" in cookie:
                del jar[cookie.partition("=")[0]]
    assert len(jar) <= MOST_TABLES
    assert not [name for name in jar if "GONE" in name]
    kept = [f"tableside-{it.code}" in jar for it in (campaign, unfinished, played[0], played[-2])]
    assert kept == [True, True, False, True]
