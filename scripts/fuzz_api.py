"""Runs Schemathesis on a server of our own: scripts/uv run python -m scripts.fuzz_api [EXAMPLES]

It goes once with made-up codes, and once as the GM of a real table. No reply may be a 5xx.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server


def fuzz(server: Server, folder: Path, examples: str, settings: str, *flags: str) -> None:
    (folder / "schemathesis.toml").write_text(settings, encoding="utf-8")
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/openapi.json",
    ]
    command += ["--url", server.url, "--checks", "not_a_server_error", "--seed", "1"]
    command += ["--max-examples", examples, "--phases", "coverage,fuzzing", *flags]
    subprocess.run(command, cwd=folder, check=True)


def main(examples: str) -> None:
    lifted = [f"--limit={name}=0" for name in ("moves", "tables", "guesses", "chores")]
    with tempfile.TemporaryDirectory() as name, Server(folder := Path(name), *lifted) as server:
        fuzz(server, folder, examples, "")
        gm = server.create("genre")
        gm.invite("Bo").do("make_character", name="Rei")
        gm.do("start")
        settings = f"[parameters]\ncode = {json.dumps(gm.code)}\n"
        as_the_gm = ["--header", f"Authorization: Bearer {gm.token}", "--exclude-method", "DELETE"]
        fuzz(server, folder, examples, settings, *as_the_gm)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "25")
