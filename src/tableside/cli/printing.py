"""`tableside print`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from tableside import games, loading
from tableside.cli.files import write_file
from tableside.cli.options import GameName
from tableside.cli.output import prints_aside
from tableside.engine.refusal import Malformed


class PaperSize(Enum):
    A4 = "a4"
    LETTER = "letter"


def print_(
    game: GameName,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The page to write, in place of printing it."),
    ] = None,
    paper: Annotated[PaperSize, typer.Option(case_sensitive=False)] = PaperSize.A4,
) -> None:
    """Lay a game's cards and rules out for paper, as an HTML page to print from a browser."""
    from tableside.story import printing

    if output and (games.is_a_sheet(output.name) or output.suffix.lower() == ".pdf"):
        raise Malformed("This writes a page for a browser, so name a file that ends in .html.")
    with prints_aside():
        kind = games.load(game)
        try:
            page = printing.as_html(kind, paper.value)
        except loading.FAULTS as error:
            raise Malformed(loading.blamed(error, kind)) from None
    write_file(output, page.encode())
