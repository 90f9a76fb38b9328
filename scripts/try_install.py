"""Installs Tableside as a user would, and plays it: scripts/uv run python -m scripts.try_install

It does so from the wheel, and from this repository's last commit by its git URL.
"""

import re
import subprocess
import tempfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
SHEETS = ("aunt-odile", "night-mail")


def uv(*words: object) -> None:
    subprocess.run([ROOT / "scripts" / "uv", "--quiet", *map(str, words)], check=True)


def install_and_play(source: str, folder: Path) -> None:
    uv("venv", folder / "venv")
    uv("pip", "install", "--python", folder / "venv", source)
    tableside = folder / "venv" / "bin" / "tableside"

    def run(*words: str, typed: str = "") -> str:
        how = {"cwd": folder, "check": True, "text": True, "stdout": subprocess.PIPE}
        return subprocess.run([tableside, *words], input=typed, **how).stdout

    played = run("play", "ladder", "--players", "Ann", "--save", "play.db", typed="1\n" * 5000)
    assert "The world ended in year" in played, played[-2000:]
    run("new", "Last Orders")
    run("simulate", "last_orders.py", "--games", "300", "--report", "report.html")
    assert "<svg" in (folder / "report.html").read_text(encoding="utf-8")

    command = [tableside, "serve", "--port", "0", "--db", "serve.db"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(
                base_url=url, trust_env=False, follow_redirects=True, timeout=30
            ) as http:
                games = re.findall(r'href="./rules/([^"]+)"', http.get("/").text)
                assert len(games) == 8, games
                for game in games:
                    # Our own sheets have no designer's text to rule on.
                    words = "How it goes" if game in SHEETS else "Our ruling"
                    assert words in http.get(f"/rules/{game}").text, game
                    assert "Table code" in http.post("/", data={"game": game, "name": "Ann"}).text
                of_sheets = ("/make/templates/secrets.csv", f"/print/{SHEETS[0]}")
                for path in ("/static/table.js", "/look.css", "/report.css", *of_sheets):
                    http.get(path).raise_for_status()
        finally:
            server.kill()
    print(f"Installed and played from {source.rpartition('/')[2]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        uv("build", "--wheel", "--out-dir", name, ROOT)
        sources = {"wheel": str(next(Path(name).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for kind, source in sources.items():
            (Path(name) / kind).mkdir()
            install_and_play(source, Path(name) / kind)
