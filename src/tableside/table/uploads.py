"""Games that people have uploaded as sheets. None is listed: its id is its link."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from tableside import games
from tableside.engine import Refusal
from tableside.engine.game import AnyGame
from tableside.engine.refusal import NotYours
from tableside.sheet_games import Cells, id_from
from tableside.store import Store
from tableside.table.errors import reaching_the_store
from tableside.table.keys import hashed

_ID = re.compile(r"[a-z0-9_.-]{1,40}-[0-9a-f]{20}")


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__("No game has this link. It may be cut short, or its maker has removed it.")


def is_an_uploads(game_id: str) -> bool:
    """Whether it has the shape of one."""
    return bool(_ID.fullmatch(game_id))


@dataclass(frozen=True)
class Upload:
    game: type[AnyGame]
    maker: str
    """The hash of the token that can revise or remove it."""

    def token_among(self, tokens: Iterable[str]) -> str | None:
        return next((token for token in tokens if hashed(token) == self.maker), None)

    def must_be_theirs(self, tokens: Iterable[str]) -> None:
        if not self.token_among(tokens):
            raise NotYours(
                "Only whoever uploaded this game can do that. If that is you, open your private "
                "link on this device first."
            )


class Uploads:
    """Each of these may wait for the disk."""

    def __init__(self, store: Store) -> None:
        self._rows = store.uploads

    def add(self, cells: Cells, token: str) -> str:
        """Gives its id."""
        title = games.from_sheet("", cells.encoded()).title
        game_id = f"{id_from(title).lower()[:30].rstrip('-')}-{secrets.token_hex(10)}"
        with reaching_the_store():
            self._rows.put(game_id, hashed(token), title, cells.encoded())
        return game_id

    def find(self, game_id: str) -> Upload:
        with reaching_the_store():
            if not (row := is_an_uploads(game_id) and self._rows.find(game_id)):
                raise NoSuchGame
        return Upload(games.from_sheet(game_id, row[1]), row[0])

    def revise(self, game_id: str, cells: Cells, tokens: Iterable[str]) -> None:
        """Each table has its own copy of the version that it was made with."""
        (upload := self.find(game_id)).must_be_theirs(tokens)
        title = games.from_sheet(game_id, cells.encoded()).title
        with reaching_the_store():
            self._rows.put(game_id, upload.maker, title, cells.encoded())

    def remove(self, game_id: str, tokens: Iterable[str]) -> None:
        self.find(game_id).must_be_theirs(tokens)
        with reaching_the_store():
            self._rows.remove(game_id)

    def made_by(self, tokens: Iterable[str]) -> dict[str, str]:
        """Titles by id."""
        with reaching_the_store():
            return {k: v for it in tokens for k, v in self._rows.made_by(hashed(it)).items()}
