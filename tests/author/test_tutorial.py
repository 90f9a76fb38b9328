"""The tutorial and the reference, run as they are written."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tableside import lab
from tableside.cli import app

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.slow
def test_the_tutorial_builds_a_game_and_finds_and_mends_its_flaw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, findings = "", []
    for language, text in blocks("writing-a-game.md"):
        if language == "python":
            old = re.search(rf"{re.escape(text.splitlines()[0])}\n.*?\n(?=\n)", source, re.DOTALL)
            gap = "\n" if text.startswith(" ") else "\n\n"
            source = source.replace(old[0], text) if old else (source + gap + text).lstrip()
            Path("biscuit.py").write_text(source, encoding="utf-8")
        elif language == "console":
            command, promised = text.split("\n", 1)
            ran = CliRunner().invoke(app, shlex.split(command)[2:])
            assert promised in ran.stdout, ran.stdout
            findings.append(promised)
    assert len(source.splitlines()) < 100
    assert ("unfair edge" in findings[1], "No seat has a clear edge" in findings[2]) == (True, True)

    (bold,) = (text for _, text in blocks("reference.md") if text.startswith("def bold"))
    source = source.replace(
        "class Biscuit", f"from tableside.engine import Choice, at_random\n{bold}class Biscuit"
    )
    source += '    bots = {"bold": bold, "random": at_random}\n'
    Path("biscuit.py").write_text(source, encoding="utf-8")
    assert "Always bids its highest" in lab.simulate("biscuit.py", 20).report()


def test_every_link_in_the_manual_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for link in re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in slugs, (page.name, link)
