"""Works a draft's odds out again where its sets are in other orders.

The order of a set of strings is fixed as Python starts, so it takes a new process to try another.
"""

import ast
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tableside import loading
from tableside.engine import Refusal
from tableside.lab.plan import Setup
from tableside.lab.questions import FigureGroup, answered

ORDERS = 6
"""With this process's own, a set of two is in one order in them all once in 64 times."""


def confirm(setup: Setup, groups: list[FigureGroup]) -> None:
    kind = setup.kind
    file = loading.file_of(kind)
    if not (loading.is_a_draft(kind) and any(map(_has_sets, loading.sources_of(kind).values()))):
        return
    sent = pickle.dumps((setup, _figures(groups)))

    def agrees(order: int) -> bool:
        env = os.environ | {"PYTHONHASHSEED": str(order), "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-c", f"from {__name__} import again; again()"]
        return not subprocess.run(command, input=sent, env=env, capture_output=True).returncode

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if not all(pool.map(agrees, range(1, ORDERS + 1))):
            raise Refusal(
                f"The odds of {kind.title} would not be exact. {file.name}: Another process did "
                "not get the same figures. If a rule goes by the order of a set, sort it first."
            )


def again() -> None:
    setup, figures = pickle.load(sys.stdin.buffer)
    sys.exit(_figures(answered(setup)) != figures)


def _figures(groups: list[FigureGroup]) -> object:
    return {group.name: group.figures for group in groups}


def _has_sets(source: bytes) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp)
        or (isinstance(node, ast.Name) and node.id in ("set", "frozenset", "hash"))
        or (isinstance(node, ast.Attribute) and node.attr == "keys")
        for node in ast.walk(ast.parse(source))
    )
