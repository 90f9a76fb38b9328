from pathlib import Path

import pytest
from typer.testing import CliRunner

from tableside.cli import app


@pytest.fixture
def draft(tmp_path, monkeypatch):
    """Writes the starter game, with each piece of text replaced by the next."""
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(app, ["new", "Last Orders"], catch_exceptions=False)
    file = Path("last_orders.py")
    starter = file.read_text(encoding="utf-8")

    def edited(*changes):
        source = starter
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in source
            source = source.replace(old, new, 1)
        file.write_text(source, encoding="utf-8")
        return file

    return edited
