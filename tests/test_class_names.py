"""A class can be found by its name alone."""

import ast
from collections import defaultdict
from pathlib import Path

import tableside

SOURCE = Path(tableside.__file__).parent


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(file.name)
    assert "Table" in files
    assert {name: each for name, each in files.items() if len(each) > 1} == {}
