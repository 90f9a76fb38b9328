import pytest
from typer.testing import CliRunner

from tableside.cli import app
from tests.support.server import Server, eventually

pytestmark = pytest.mark.slow


def test_a_designer_sits_in_every_seat_and_sees_each_save(new_phone, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(app, ["new", "Last Orders"], catch_exceptions=False)
    file = tmp_path / "last_orders.py"
    source = file.read_text(encoding="utf-8")
    with Server(tmp_path, "--game", file) as server:
        assert "stop before they pass the limit" in server.http.get("/rules/last-orders").text
        designer = new_phone(server)
        designer.page.goto("/")
        designer.unfold("Test it alone")
        designer.tap("2")
        designer.connected()
        designer.tap_dock("Begin the game")
        designer.tap_dock("Draw a card")
        designer.tap_dock("Sit as Player 2")
        designer.sees("Player 1 1 Player 2your turn 0", "#board")
        designer.is_accessible()
        new_phone(server).watches(designer.code).sees("This is a test table")

        file.write_text(source.replace("def stop(", "def stop(("), encoding="utf-8")
        eventually(lambda: "last_orders.py, line" in server.output)
        assert "has a mistake" in server.http.get("/").text
        file.write_text(source.replace('"Stop"', '"Stick"'), encoding="utf-8")
        designer.tap("Stick")
        designer.tap_dock("Sit as Player 1")
        designer.tap("Stick")
        designer.sees("Player 1 wins.", ".headline")

        designer.page.goto("/lab/last-orders")
        designer.page.get_by_label("Games").select_option("100")
        designer.tap("Run it")
        designer.sees("tableside simulate last_orders.py")
