"""What a run is to play. It is small and plain, so that it can be sent to any worker."""

import secrets
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from msgspec import Struct

from tableside import games
from tableside.bots import Search, bot_named
from tableside.engine import OneOf, counted, house_rules, listed, presets
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.engine.traits import traits_of
from tableside.sheet_games import cells_of

AGame = str | PathLike[str] | type[AnyGame]
"""Its id or its file. The server also gives the class, of a sheet that was uploaded."""
STEP_LIMIT = 10_000
USUAL_PLAYERS, USUAL_GAMES = 4, 1000


@dataclass(frozen=True)
class Setup:
    """A game and how it is set."""

    game: str
    """Its id or its file, as it was given."""
    folder: str
    options: Mapping[str, Any]
    """The house rules and settings that were given, as people write them."""
    sheet: tuple[str, str] | None = None
    """If it is a sheet, its id and its cells. A worker needs no file, and none can change."""

    @staticmethod
    def of(game: AGame, options: Mapping[str, object], preset: str | None = None) -> "Setup":
        """Raises Malformed, listing what is valid."""
        if isinstance(game, type):
            is_a_file = game.id not in games.installed() or games.is_added(game)
            kind, name = game, f"{game.id}.csv" if is_a_file and cells_of(game) else game.id
        else:
            kind, name = games.load(fspath(game)), fspath(game)
        cells = cells_of(kind)
        usual = Setup(name, str(Path.cwd()), {}, (kind.id, cells.encoded()) if cells else None)
        return usual.changed(presets.options(usual.kind, preset, options))

    def changed(self, options: Mapping[str, object]) -> "Setup":
        choices = self.choices
        for name in options:
            if name not in choices:
                valid = f"Choose {listed(choices, 'or')}." if choices else "It has none."
                raise Malformed(
                    f"{self.kind.title} has no house rule called {quoted(name)}. {valid}"
                )
        wanted = replace(self, options={**self.options, **options})
        spelled = {name: field.current for name, field in wanted.choices.items()}
        return replace(self, options={name: spelled[name] for name in wanted.options})

    @property
    def kind(self) -> type[AnyGame]:
        if self.sheet:
            return games.from_sheet(*self.sheet)
        return games.load(self.game, Path(self.folder))

    @property
    def rules(self) -> Any:
        return self._set(self.kind.rules_type)

    @property
    def settings(self) -> Any:
        return self._set(self.kind.study.settings)

    def _set(self, struct: type[Struct]) -> Struct:
        own = {n: value for n, value in self.options.items() if n in struct.__struct_fields__}
        return house_rules.changed(struct(), own)

    @property
    def choices(self) -> dict[str, OneOf]:
        return house_rules.choices(self.rules) | house_rules.choices(self.settings)

    def command(self, verb: str, *flags: object) -> str:
        sets = [
            word for name, value in self.options.items() for word in ("--set", f"{name}={value}")
        ]
        return shlex.join(["tableside", verb, self.game, *map(str, flags), *sets])


@dataclass(frozen=True)
class Plan:
    setup: Setup
    players: int
    bots: tuple[str, ...]
    """One for each player. They move round a seat with each game."""
    seed: int
    step_limit: int
    alias: str = ""
    """What the state holds in two places. If anything, it is saved and loaded after each move."""

    idle_habit: str = ""
    """Says so, if one of its bots has a habit that never seems to arise."""

    @staticmethod
    def of(
        setup: Setup,
        players: int | None = None,
        bots: Sequence[str] = (),
        seed: int | None = None,
        step_limit: int = STEP_LIMIT,
    ) -> "Plan":
        kind = setup.kind
        least, most = kind.min_players, kind.max_players
        if players is None:
            players = min(max(USUAL_PLAYERS, least, len(bots)), most)
        if not least <= players <= most:
            span = f"{least} to {most}" if least < most else most
            raise Malformed(f"{kind.title} takes {span} players, not {players}.")
        for name in setup.options.keys() & kind.study.for_odds:
            raise Malformed(f"The setting {quoted(name)} is only for exact odds.")
        for name in bots:
            bot_named(kind, name)
        if len(bots) > players:
            raise Malformed(f"That is {len(bots)} bots for {counted(players, 'player')}.")
        if step_limit < 1:
            raise Malformed("The step limit must be at least 1.")
        if seed is not None and not 0 <= seed < 2**63:
            raise Malformed("The seed must be a whole number from 0 to 2^63 − 1.")
        names = list(bots) or [next(iter(kind.bots))]
        seated = tuple(names[n % len(names)] for n in range(players))
        return Plan(
            setup, players, seated, secrets.randbelow(10**6) if seed is None else seed, step_limit
        )

    @property
    def seats(self) -> range:
        """The players'. A GM who owns the table sits before them."""
        first = traits_of(self.setup.kind).first_player
        return range(first, first + self.players)

    @property
    def thinks(self) -> bool:
        """Whether any of its bots searches."""
        return any(isinstance(bot_named(self.setup.kind, it), Search) for it in set(self.bots))

    def flags(self, games: int | None, *, any_size: bool = False) -> list[object]:
        bots = self.bots
        if any_size or len(set(bots)) == 1:
            # As few as fill the seats in the same way.
            bots = next(bots[:n] for n in count(1) if (bots[:n] * len(bots))[: len(bots)] == bots)
        flags: list[object] = [] if games is None else ["--games", games]
        flags += [] if any_size else ["--players", self.players]
        flags += ["--seed", self.seed, "--bots", ",".join(bots)]
        if self.step_limit != STEP_LIMIT:
            flags += ["--step-limit", self.step_limit]
        return flags
