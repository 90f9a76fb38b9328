"""Posting whose turn it is. Every post goes to a stand-in on loopback."""

import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tableside.engine.refusal import Malformed, NotYours
from tableside.store import copy_database
from tableside.story import as_markdown
from tableside.table import Tables
from tableside.table.courier import MOST_IN_A_ROUND, TRIES, Courier
from tableside.table.discord import Discord, Webhook, read_stand_in
from tableside.web.messages import whole
from tests.support.server import eventually
from tests.table.conftest import Sitter
from tests.table.post import SECRET, WEBHOOK, StandIn
from tests.table.test_by_post import ladder, page_of

PATH = f"/webhooks/123456789012345678/{SECRET}"
GREETING = "This channel will be told when it is someone’s turn."


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def courier(club, discord):
    return lambda tables=None, public_url=None: Courier(
        tables or club.tables, Discord(discord.url), public_url, "http://192.168.0.2:8000"
    )


@pytest.fixture
def counting(club):
    sitters = club.seats("counting")
    sitters[0].do("start")
    sitters[0].do("set-webhook", address=WEBHOOK)
    return sitters


def too_many(seconds, everywhere=False):
    return 429, {"Retry-After": 999}, json.dumps({"retry_after": seconds, "global": everywhere})


@pytest.mark.parametrize(
    "start",
    [
        "https://discord.com/api",
        "https://discord.com/api/v10",
        "https://discordapp.com/api",
        "https://canary.discord.com/api",
        "https://ptb.discord.com/api",
    ],
)
def test_each_of_discords_addresses_comes_to_the_same_place(start):
    there = f"https://discord.com/api/v10{PATH}?wait=true"
    assert Discord().url_of(Webhook.read(start + PATH)) == there
    thread = "thread_id=876543210987654321"
    assert Discord().url_of(Webhook.read(f"{start}{PATH}?{thread}")) == f"{there}&{thread}"


@pytest.mark.parametrize(
    "pasted",
    [
        f"http://discord.com/api{PATH}",
        f"https://discord.com.example.org/api{PATH}",
        f"https://discord.com@example.org/api{PATH}",
        f"https://notdiscord.com/api{PATH}",
        f"https://discord.com:8443/api{PATH}",
        f"https://dıscord.com/api{PATH}",
        f"https://example.org/{WEBHOOK}",
        f"http://127.0.0.1:9000/api{PATH}",
        f"{WEBHOOK}/../../../users/@me",
        f"{WEBHOOK}/slack",
        f"{WEBHOOK}?other=1",
        f"{WEBHOOK}\n",
        "https://discord.com/channels/123456789012345678/123456789012345678",
    ],
)
def test_any_other_address_is_refused_without_being_quoted(pasted):
    with pytest.raises(Malformed, match="not the address of a Discord webhook") as refusal:
        Webhook.read(pasted)
    assert SECRET not in str(refusal.value)


def test_a_stand_in_must_be_on_loopback():
    assert read_stand_in("http://127.0.0.1:9000/") == "http://127.0.0.1:9000"
    for elsewhere in ("http://192.0.2.1:9000", "http://example.org:80", "127.0.0.1", "http://["):
        with pytest.raises(Malformed, match="loopback"):
            read_stand_in(elsewhere)


def test_each_wait_is_posted_once_with_the_link_even_across_a_restart(club, courier, discord):
    ann, bo, cy = ladder(club)
    with pytest.raises(NotYours):
        bo.table.use(bo.token, "set-webhook", address=WEBHOOK)
    ann.do("set-webhook", address=WEBHOOK, site="https://tunnel.example.org")
    first = courier()
    first.do_a_round()
    assert (discord.heard[0].path, discord.heard[0].body) == (
        f"/api/v10{PATH}?wait=true",
        {
            "content": "**The Ladder**\nWaiting for Ann\\, Bo and Cy to make introductions\\.\n"
            f"<https://tunnel.example.org/t/{ann.table.code}>",
            "allowed_mentions": {"parse": []},
            "flags": 4,
        },
    )
    for move, args in (("tell", {"text": "Hi."}), ("pause", {}), ("resume", {})):
        ann.do(move, **args)
        first.do_a_round()
    club.restart(ann, bo, cy)
    courier().do_a_round()
    assert len(discord.heard) == 1

    bo.do("skip")
    cy.do("skip")
    club.restart()
    last = courier(public_url="https://games.example.org/play")
    last.open_the_tables()
    last.do_a_round()
    assert discord.news[1:] == ["It is up to Ann, Bo or Cy."]
    assert (
        f"<https://games.example.org/play/t/{ann.table.code}>" in discord.heard[1].body["content"]
    )


def test_nobody_is_told_of_a_turn_that_their_own_move_began(club, courier, discord):
    (ann,) = club.seats("ladder", [])
    ann.do("become", name="Rich", rung="rich")
    ann.do("set-webhook", address=WEBHOOK)
    for move in ("start", "skip", "roll", "talk"):
        courier().do_a_round()
        ann.do(move, **{"text": "Hm."} if move == "talk" else {})
    assert discord.news == [GREETING]


def test_a_whole_game_and_the_next_are_posted(club, courier, discord, counting):
    rounds, ann = courier(), counting[0]
    for n in range(10):
        rounds.do_a_round()
        counting[n % 3].do("count_on")
    ann.do("play_again")
    rounds.do_a_round()
    sequel = Sitter(club.tables.find(ann.view.room.next_table), ann.token)
    rounds.do_a_round()
    names = ["Ann", "Bo", "Cy"] * 4
    turns = [f"It is up to {name}." for name in names[:10]]
    assert discord.news == [*turns, "The game is over.", GREETING]
    assert f"<http://192.168.0.2:8000/t/{sequel.table.code}>" in discord.heard[-1].body["content"]


def test_nothing_is_posted_while_the_table_plays_live(courier, discord, counting):
    counting[0].do("by-post", days=0)
    courier().do_a_round()
    assert (discord.heard, "forget-webhook" in counting[0].offers) == ([], True)


def test_only_what_a_spectator_may_see_is_posted(club, courier, discord, counting):
    ann, *_ = club.seats("whodunnit")
    ann.do("start")
    ann.do("set-webhook", address=WEBHOOK)
    counting[0].do("bar_spectators")
    courier().do_a_round()
    counting[0].do("count_on")
    courier().do_a_round()
    assert discord.news == [
        GREETING,
        "It is up to Ann, Bo or Cy.",
        "The table has moved on. See whether it is your turn.",
    ]


def test_names_stay_text_and_a_post_fits(club, courier, discord):
    ann, *_ = club.seats("minion", ["@everyone <@1> [a](http://b.c)", "**||`~_#>:x:\\"])
    ann.do("set-webhook", address=WEBHOOK)
    courier().do_a_round()
    assert discord.heard[0].body["content"].split("\n")[1] == (
        r"Waiting for \@everyone \<\@1\> \[a\]\(http\:\/\/b\.c\) and "
        r"\*\*\|\|\`\~\_\#\>\:x\:\\ to make a character\."
    )


def test_the_longest_post_is_within_discords_limit(club, courier, discord, monkeypatch):
    monkeypatch.setattr("tests.table.post.Whodunnit.max_players", 60)
    monkeypatch.setattr("tests.table.post.Whodunnit.title", "*" * 500)
    ann, *_ = club.seats("whodunnit", [f"{n:*>30}" for n in range(50)])
    ann.do("start")
    ann.do("set-webhook", address=WEBHOOK, site="https://" + "a" * 192)
    courier().do_a_round()
    assert 1500 < len(discord.heard[0].body["content"]) <= 2000


def test_a_429_is_waited_out_even_across_a_restart(club, courier, discord, counting, calendar):
    discord.answers = [too_many(12.5)]
    courier().do_a_round()
    club.restart(*counting)
    calendar.passes(seconds=12)
    courier().do_a_round()
    assert len(discord.heard) == 1
    calendar.passes(seconds=0.5)
    for _ in range(2):
        courier().do_a_round()
    assert discord.news == ["It is up to Ann."] * 2
    assert not counting[0].view.room.webhook_fault


@pytest.mark.parametrize("answer", [too_many(40, True), (429, {"Retry-After": 40}, "<html>")])
def test_a_global_429_holds_every_table(club, courier, discord, counting, calendar, answer):
    club.seats("egg")[0].do("set-webhook", address=WEBHOOK.replace("123", "321"))
    rounds, discord.answers = courier(), [answer]
    rounds.do_a_round()
    calendar.passes(seconds=39)
    rounds.do_a_round()
    assert len(discord.heard) == 1
    assert "less often" in counting[0].view.room.webhook_fault
    calendar.passes(seconds=1)
    rounds.do_a_round()
    assert (len(discord.heard), counting[0].view.room.webhook_fault) == (3, "")


def test_a_spent_allowance_is_not_drawn_on(courier, discord, counting, calendar):
    discord.answers = [(200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 2}, "{}")]
    rounds = courier()
    for sitter in counting[:2]:
        rounds.do_a_round()
        sitter.do("count_on")
    calendar.passes(seconds=2)
    rounds.do_a_round()
    assert discord.news == ["It is up to Ann.", "It is up to Cy."]


def test_tables_that_share_a_webhook_share_its_wait(club, courier, discord, counting, calendar):
    club.seats("egg")[0].do("set-webhook", address=WEBHOOK)
    club.seats("egg")[0].do("set-webhook", address=WEBHOOK.replace("123", "321"))
    discord.answers = [too_many(5)]
    courier().do_a_round()
    assert [it.path.split("/")[4][:3] for it in discord.heard] == ["123", "321"]


def test_a_round_has_only_so_many_posts(club, courier, discord):
    for _ in range(MOST_IN_A_ROUND + 1):
        club.seats("egg", [])[0].do("set-webhook", address=WEBHOOK)
    (rounds := courier()).do_a_round()
    assert len(discord.heard) == MOST_IN_A_ROUND
    rounds.do_a_round()
    assert len(discord.heard) == MOST_IN_A_ROUND + 1


@pytest.mark.parametrize(
    ("status", "words"), [(307, "did not follow"), (500, "(500)"), (None, "did not answer")]
)
def test_a_failed_post_is_not_repeated_and_only_the_host_is_told(
    courier, discord, counting, calendar, status, words
):
    ann, bo, _ = counting
    discord.answers = [status and (status, {"Location": f"{discord.url}/elsewhere"}, "")]
    for _ in range(2):
        courier().do_a_round()
        calendar.passes(seconds=3600)
    assert len(discord.heard) == 1
    assert words in ann.view.talk[-1].text
    assert words in page_of(ann)["now"]
    assert words not in str(page_of(bo)) + whole(bo.view, {}).decode()
    ann.do("count_on")
    courier().do_a_round()
    assert (len(discord.heard), ann.view.room.webhook_fault) == (2, "")


def test_a_server_that_cannot_connect_tries_again_and_then_gives_up(club, counting, calendar):
    # Bound, so that it stays ours, and refusing, since it does not listen.
    with closing(socket.socket()) as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord, tries = Discord(f"http://127.0.0.1:{deaf.getsockname()[1]}"), []
        post = discord.post
        discord.post = lambda *args: tries.append(args) or post(*args)
        rounds = Courier(club.tables, discord, None, "")
        for _ in range(TRIES + 2):
            rounds.do_a_round()
            rounds.do_a_round()
            calendar.passes(seconds=60)
    assert len(tries) == TRIES
    told = [it.text for it in counting[0].view.talk if it.audience]
    assert told == ["Not posted. The server cannot reach Discord."]


def test_a_webhook_that_discord_has_dropped_is_never_used_again(courier, discord, counting):
    ann, discord.answers = counting[0], [(404, {}, '{"code": 10015}')]
    courier().do_a_round()
    ann.do("count_on")
    courier().do_a_round()
    assert (len(discord.heard), ann.view.room.has_webhook) == (1, False)
    assert "Make a new one" in page_of(ann)["menu"]


def test_moves_go_on_while_discord_hangs(courier, discord, counting):
    discord.may_answer.clear()
    with ThreadPoolExecutor(1) as pool:
        posting = pool.submit(courier().do_a_round)
        eventually(lambda: discord.heard)
        for sitter in counting:
            sitter.do("count_on")
        assert not posting.done()
        discord.may_answer.set()


def holds_the_secret(database):
    return any(SECRET.encode() in it.read_bytes() for it in Path(database).parent.glob("tables*"))


def test_the_address_is_in_no_view_log_export_or_backup(courier, discord, counting, database):
    ann, table = counting[0], counting[0].table
    courier().do_a_round()
    copy_database(database, copy := str(Path(database).with_name("copy.db")))
    with closing(sqlite3.connect(database)) as db:
        stored = [row for row in db.iterdump() if SECRET in row]
    given = [whole(ann.view, {}), page_of(ann), table.backup(), as_markdown(table.story(ann.token))]
    assert SECRET not in str([*given, Path(copy).read_bytes()])
    assert [row.split()[2] for row in stored] == ['"notes"']

    with closing(Tables.open(copy, None)) as restored:
        ann.table = restored.find(table.code)
        ann.do("count_on")
        courier(restored).do_a_round()
        assert "Paste it again" in ann.view.room.webhook_fault
    assert len(discord.heard) == 1


@pytest.mark.parametrize("how", ["forgotten", "handed", "taken", "appointed", "deleted"])
def test_the_address_is_erased(courier, discord, counting, database, calendar, how):
    ann, bo, _ = counting
    assert holds_the_secret(database)
    calendar.passes(ann, days=7)
    {
        "forgotten": lambda: ann.do("forget-webhook"),
        "handed": lambda: ann.do("hand_hosting", player=1),
        "taken": lambda: bo.do("take_over"),
        "appointed": lambda: ann.table.new_host_token("Cy"),
        "deleted": lambda: ann.table.delete(ann.token),
    }[how]()
    courier().do_a_round()
    assert (discord.heard, holds_the_secret(database)) == ([], False)


@pytest.mark.slow
def test_servers_on_one_postgresql_post_each_wait_once(postgres, club, courier, discord):
    url = postgres.new_database()
    with closing(Tables.open(url, None)) as one, closing(Tables.open(url, None)) as two:
        ann = Sitter(*one.create("counting", "Ann", {}))
        sitters = [ann, ann.invite("Bo")]
        ann.do("by-post", days=1)
        ann.do("start")
        ann.do("set-webhook", address=WEBHOOK)
        couriers = [courier(it) for it in (one, two, one, two)]
        with ThreadPoolExecutor(4) as pool:
            for n in range(8):
                # Half of the time, the second server has yet to hear of the last move.
                if n % 2 == 0:
                    two.find(ann.table.code).catch_up()
                list(pool.map(Courier.do_a_round, couriers))
                sitters[n % 2].do("count_on")
        ann.do("forget-webhook")
    assert discord.news == ["It is up to Ann.", "It is up to Bo."] * 4
