import json
import random
from pathlib import Path

import jsonschema
import pytest
from websockets.exceptions import ConnectionClosed

from tableside.engine.events import Cue, Event, Line
from tableside.engine.traits import traits_of
from tableside.games import installed
from tableside.table.presence import Absence
from tableside.web.shapes import OfferJson, ViewJson
from tests.support.server import Client


def next_message(socket):
    return json.loads(socket.recv(timeout=15))


def fitting(schema, pick):
    """A value made from a schema alone, as a script that knows no game would make it."""
    if "enum" in schema:
        return pick.choice(schema["enum"])
    if schema["type"] == "object":
        return {name: fitting(schema["properties"][name], pick) for name in schema["required"]}
    if schema["type"] == "array":
        return pick.sample(
            schema["items"]["enum"], min(schema["minItems"], len(schema["items"]["enum"]))
        )
    return schema.get("minimum", "Some words")


@pytest.mark.parametrize("game", installed())
def test_a_script_that_knows_only_the_interface_can_finish_a_game(server, game):
    pick = random.Random(1)
    ann = server.create(game)
    campaign = traits_of(installed()[game]).open_ended
    clients = [ann, ann.invite("Bo"), *[ann.invite("Cy") for _ in range(campaign)]]
    view = ann.call("POST", "/start").json()
    for n in range(5000):
        if campaign and view["state"]["evening"] > 2 and not view["state"]["underway"]:
            view = ann.do("end_campaign")
            break
        client = pick.choice(clients)
        offers = [offer for offer in client.view()["offers"] if offer["kind"] == "game"]
        if offers:
            offer = pick.choice(offers)
            args = fitting(offer["params"], pick)
            reply = client.send(
                {"id": n, "move": offer["move"], "prompt": offer["prompt"], "args": args}
            )
            # A move may still refuse a combination: these cards make no 7.
            assert reply.status_code in (200, 400, 409), reply.text
            view = reply.json() if reply.is_success else view
        if view["status"] == "over":
            break
    assert view["status"] == "over"
    assert view["events"][-1]["text"][:10] in ann.call("GET", "/story?format=md").text


def test_a_view_has_the_published_shape(pair):
    ann, _ = pair
    view = ann.view()
    assert view.keys() >= {"seq", "status", "state", "offers", "events"}
    for offer in view["offers"]:
        assert offer.keys() == {"move", "prompt", "label", "kind", "params"}
        jsonschema.Draft202012Validator.check_schema(offer["params"])
    assert "$ref" not in json.dumps(view)
    assert {o["move"] for o in view["offers"] if o["kind"] == "game"} == {"tell", "skip"}
    assert ann.spectator().view() | {"seat": 0, "offers": view["offers"]} == view


def test_health_and_openapi(server):
    assert server.http.get("/healthz").status_code == 200
    paths = server.http.get("/api/openapi.json").json()["paths"]
    assert {"/api/tables", "/api/tables/{code}/moves"} <= paths.keys()


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"game": "chess", "name": "Ann"}, f"Choose {next(iter(installed()))}"),
        ({"game": "ladder", "name": " "}, "Your name is empty"),
        ({"game": "ladder", "name": "x" * 31}, "the most is 30"),
        ({"game": "ladder"}, "name"),
        (
            {"game": "ladder", "name": "Ann", "options": {"speed": 1}},
            "telling, real_dice, dice and throws",
        ),
        (
            {"game": "ladder", "name": "Ann", "options": {"telling": []}},
            "Choose written, in-turn or aloud",
        ),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(server, body, reason):
    reply = server.http.post("/api/tables", json=body)
    assert reply.status_code == 400
    assert reason in reply.json()["error"]


def test_a_house_rule_takes_a_boolean_for_on(server):
    assert server.create(real_dice=True).view()["options"]["real_dice"] == "on"


def test_bad_moves_get_a_reason_and_change_nothing(pair):
    ann, bo = pair
    before, tell = ann.view(), bo.message("tell", text="Hello")
    stranger = Client(ann.server, ann.code, "not-a-token")
    refusals = [
        (bo.send(tell | {"move": "fly"}), 400, "no move called “fly”"),
        (bo.send(tell | {"prompt": "old"}), 409, "Too late"),
        (bo.send(tell | {"args": {"text": 5}}), 400, "must be text"),
        (bo.send(tell | {"args": {"text": "x" * 4001}}), 400, "the most is 4,000"),
        (bo.send(tell | {"args": []}), 400, "args"),
        (bo.send({"move": "skip"}), 400, "id"),
        (
            bo.send(tell | {"move": "roll", "prompt": "0.0", "args": {}}),
            409,
            "must have their say",
        ),
        (bo.send(ann.message("skip_for")), 403, "Only the host"),
        (bo.call("POST", "/start"), 403, "Only the host"),
        (ann.call("POST", "/start"), 409, "while the game is being played"),
        (ann.spectator().send(tell), 401, "Take a seat"),
        (stranger.send(tell), 401, "opens no seat"),
        (stranger.call("GET"), 401, "opens no seat"),
        (Client(ann.server, "NOPE").call("GET"), 404, "No table has the code"),
        (bo.call("GET", "/story?format=pdf"), 400, "format"),
        (bo.call("POST", "/moves", content=b"x" * 200_000), 413, "too much"),
    ]
    for body in (
        b"",
        b"{",
        b"null",
        b'{"id": "\xff"}',
        b'{"id": "\\ud800"}',
        b'{"args": {"a": ' + b"[" * 50_000,
    ):
        refusals.append((bo.call("POST", "/moves", content=body), 400, "cannot be read"))
    for reply, status, reason in refusals:
        assert (reply.status_code, reason in reply.json()["error"]) == (status, True), reply.text
    assert ann.view() == before


def test_a_repeat_gets_the_same_reply(pair):
    _, bo = pair
    sent = bo.message("tell", text="Once")
    assert bo.send(sent).json() == bo.send(sent).json()


def test_earlier_events_are_paged(pair):
    ann, _ = pair
    for n in range(70):
        view = ann.do("talk", text=str(n))
    earlier = ann.call("GET", f"/events?before={view['events'][0]['id']}").json()["events"]
    assert [event["id"] for event in earlier + view["events"]] == list(
        range(1, view["events"][-1]["id"] + 1)
    )


def test_the_story_downloads_in_both_formats(pair):
    ann, bo = pair
    bo.do("tell", text="<i>Polly</i> hopes.")
    markdown, html = (ann.spectator().call("GET", f"/story?format={f}") for f in ("md", "html"))
    assert markdown.headers["content-type"] == "text/markdown; charset=utf-8"
    assert r"\<i\>Polly\</i\> hopes." in markdown.text
    assert html.headers["content-disposition"] == f'attachment; filename="ladder-{ann.code}.html"'
    assert "&lt;i&gt;Polly&lt;/i&gt; hopes." in html.text


def test_the_socket_gives_a_view_now_and_after_every_change(pair):
    ann, bo = pair
    with bo.socket() as playing, bo.socket() as watching:
        playing.send(json.dumps({"token": bo.token}))
        watching.send("{}")
        assert next_message(playing) == bo.view()
        assert next_message(watching)["offers"] == []

        for junk in ("nonsense", b"\xff", "[" * 50_000):
            playing.send(junk)
            assert "cannot be read" in next_message(playing)["error"]
        sent = bo.message("skip")
        playing.send(json.dumps(sent))
        assert next_message(playing) == bo.view() | {"id": sent["id"]}
        assert next_message(watching)["awaited"] == [0]

        watching.send(json.dumps(sent))
        assert "Take a seat" in next_message(watching)["error"]
        seq = ann.do("skip")["seq"]
        assert next_message(playing)["seq"] == next_message(watching)["seq"] == seq


def test_a_sockets_refusal_says_whether_the_move_was_late(pair):
    _, bo = pair
    sent = bo.message("skip")
    with bo.following() as live:
        for change, late in (({"prompt": "old"}, True), ({"move": "fly"}, False)):
            live.send(json.dumps(sent | change))
            reply = next_message(live)
            assert (set(reply), reply["late"]) == ({"id", "error", "late"}, late)


@pytest.mark.parametrize("shape", [ViewJson, OfferJson, Absence, Event, Cue, Line])
def test_the_docs_name_every_key(shape):
    docs = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    keys = shape.__annotations__
    assert [key for key in keys if f"`{key}`" not in docs and f'"{key}"' not in docs] == []


def test_giving_a_seat_back_ends_the_old_token_and_its_socket(pair):
    ann, bo = pair
    claim = ann.spectator().call("POST", "/claims", json={"seat": 1}).json()
    with bo.socket() as old:
        old.send(json.dumps({"token": bo.token}))
        next_message(old)
        ann.do("give_back", number=claim["number"])
        assert "opens no seat" in next_message(old)["error"]
        with pytest.raises(ConnectionClosed):
            next_message(old)
    assert bo.call("GET").status_code == 401
    assert Client(ann.server, ann.code, claim["token"]).view()["seat"] == 1
