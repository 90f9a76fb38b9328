"""Lets a game's file import the parts that lie beside it.

Each loading of a file is a package of its own. So a part is read afresh when the game is, and two
games can each have a `voting.py`.
"""

import builtins
import re
import site
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

MODULE = "tableside_file_"
"""How the name of such a package begins."""
_numbers = count(1)


class Package(MetaPathFinder, Loader):
    def __init__(self, file: Path) -> None:
        self.file, self.name = file, f"{MODULE}{next(_numbers)}"
        self.sources: dict[Path, bytes | None] = {}
        """Each file as it was read. None is one that was looked for, and was not there."""
        self.outshone: set[str] = set()
        """Names of files beside the game, for which `import` gives a library's module."""
        self._builtins = {**vars(builtins), "__import__": self._import}
        spec = ModuleSpec(self.name, self, is_package=True)
        spec.submodule_search_locations = [str(file.parent)]
        # Registered, since type hints are looked up by their module's name.
        sys.modules[self.name] = module_from_spec(spec)
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)

    @staticmethod
    def of(module: str) -> "Package | None":
        top = module.partition(".")[0]
        loader = getattr(sys.modules.get(top), "__loader__", None)
        return loader if isinstance(loader, Package) else None

    @property
    def is_current(self) -> bool:
        return all(contents(file) == was for file, was in list(self.sources.items()))

    @property
    def read(self) -> dict[Path, bytes]:
        return {file: it for file, it in list(self.sources.items()) if it is not None}

    def main(self) -> tuple[CodeType, dict[str, Any]]:
        """The game's own file, and the globals to run it in."""
        name = f"{self.name}.{self.file.stem.replace('.', '_')}"
        module = sys.modules[name] = ModuleType(name)
        module.__file__, module.__package__ = str(self.file), self.name
        return self._prepared(module), vars(module)

    def forget(self) -> None:
        for name in list(sys.modules):
            if name.partition(".")[0] == self.name:
                del sys.modules[name]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        file = self._file_for(Path(path[0]), name.rpartition(".")[2]) if path else None
        if file is None:
            return None
        within = [str(file.parent)] if file.name == "__init__.py" else None
        return spec_from_file_location(name, file, loader=self, submodule_search_locations=within)

    def exec_module(self, module: ModuleType) -> None:
        exec(self._prepared(module), vars(module))

    def _prepared(self, module: ModuleType) -> CodeType:
        """Never from cached bytecode, which misses a second save within a second."""
        file = Path(module.__file__ or "")
        self.sources[file] = None
        source = self.sources[file] = file.read_bytes()
        vars(module)["__builtins__"] = self._builtins
        return compile(source, file, "exec")

    def _file_for(self, folder: Path, name: str) -> Path | None:
        for file in (folder / name / "__init__.py", folder / f"{name}.py"):
            if file.is_file():
                return file
            self.sources[file] = None
        return None

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if not level and self._is_beside(name.partition(".")[0]):
            globals, level = {"__package__": self.name}, 1
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _is_beside(self, name: str) -> bool:
        """A library comes first, so that a stray `random.py` in the folder does no harm."""
        folder = self.file.parent
        if _is_a_library(name):
            if (folder / f"{name}.py").is_file():
                self.outshone.add(name)
            return False
        return bool(self._file_for(folder, name)) or ((folder / name).is_dir() and _is_free(name))


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package = Package.of(name) if name.startswith(MODULE) else None
        return package.find_spec(name, path) if package else None


def _is_a_library(name: str) -> bool:
    if name in sys.stdlib_module_names or name == "tableside":
        return True
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return PathFinder.find_spec(name, installed) is not None


def _is_free(name: str) -> bool:
    """Whether a plain folder may have this name, as it may when no module has."""
    with suppress(ValueError):
        spec = find_spec(name)
        return spec is None or spec.origin is None
    return False


def contents(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None


def as_written(text: str) -> str:
    """With each module called what its author calls it."""
    return re.sub(rf"{MODULE}\d+\.", "", text)
