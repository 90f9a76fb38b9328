"""A game that is a file of Python. Only the operator names one: nothing uploaded is ever run."""

import traceback
from pathlib import Path

from tableside.engine.game import AnyGame, Game
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.loading import slips
from tableside.loading.importing import MODULE, Package, as_written
from tableside.loading.vetting import mistakes
from tableside.loading.watchdog import Loop, watched

FAULTS = (Exception, SystemExit)
"""What a game's code can raise, and be blamed for."""
_tried: dict[Path, Package] = {}
_loaded: dict[Path, tuple[Package, type[AnyGame]]] = {}


def game_in(file: Path) -> type[AnyGame]:
    """The last game that the file defines, as it and its parts are now."""
    if file not in _loaded or not _loaded[file][0].is_current:
        package = _tried[file] = Package(file)
        try:
            _loaded[file] = package, _run(package)
        except Malformed:
            package.forget()
            raise
    _tried[file], game = _loaded[file]
    return game


def last_read(file: Path) -> dict[Path, bytes | None]:
    """What the latest try at loading it depended on, whether or not that went well."""
    return dict(_tried[file].sources) if file in _tried else {}


def run_again(file: Path) -> None:
    """For what its code does as it loads. Nothing is kept, and no error is caught."""
    package = Package(file)
    try:
        exec(*package.main())
    finally:
        package.forget()


def _run(package: Package) -> type[AnyGame]:
    file = package.file
    try:
        code, names = package.main()
        with watched():
            exec(code, names)
        classes = (it for it in names.values() if isinstance(it, type))
        games = [
            it for it in classes if it.__module__ == names["__name__"] and issubclass(it, Game)
        ]
        found = mistakes(games[-1], package) if games else []
    except FAULTS as error:
        if isinstance(error, OSError) and not package.read:
            raise Malformed(f"Cannot read {quoted(file.name)}: {error.strerror}.") from None
        raise Malformed(blamed(error, file)) from None
    if not games:
        raise Malformed(f"{file.name} has no game: a subclass of Game. `tableside new` writes one.")
    if found:
        raise Malformed("\n".join(found))
    return games[-1]


def blamed(error: BaseException, file: Path) -> str:
    """The error, with the last line of the game's that it came through, or else of anyone's."""
    if isinstance(error, SyntaxError):
        broken = Path(error.filename or "")
        name = broken.name if broken.suffix == ".py" else file.name
        return f"{name}, line {error.lineno or 1}: {error.msg}"
    if isinstance(error, Loop):
        return str(error)
    last = traceback.extract_tb(error.__traceback__)[-1]
    where = line_in(error, file) or f"{Path(last.filename).name}, line {last.lineno}"
    if isinstance(error, SystemExit):
        return f"{where}: SystemExit: a game must not exit the program. self.finish() ends a game."
    return as_written(slips.explained(error, where) or f"{where}: {type(error).__name__}: {error}")


def line_in(error: BaseException, file: Path) -> str:
    """The last line of this file or its parts that the error came through, if there is one."""
    found, is_packaged = "", file.with_name("__init__.py").is_file()
    for frame, line in traceback.walk_tb(error.__traceback__):
        source, module = Path(frame.f_code.co_filename), frame.f_globals.get("__name__", "")
        is_a_part = module.startswith(MODULE) or (is_packaged and source.parent == file.parent)
        if source == file or (is_a_part and source.suffix == ".py"):
            found = f"{source.name}, line {line}"
    return found
