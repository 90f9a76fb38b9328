"""In a sheet of secrets, each player takes a role, and reads only its column."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat, move
from tableside.sheet_games.state import Role

if TYPE_CHECKING:
    from tableside.sheet_games.game import SheetGame


def role_of(game: "SheetGame", seat: Seat | None) -> Role | None:
    return next((role for role in game.state.roles if role.seat == seat), None)


def without_one(game: "SheetGame") -> list[Seat]:
    return [seat for seat in game.players if not role_of(game, seat)] if game.playbook.roles else []


def _free(game: "SheetGame") -> list[str]:
    taken = [role.name for role in game.state.roles]
    return [name for name in game.playbook.roles if name not in taken]


def a_role(game: "SheetGame", seat: Seat) -> OneOf:
    return OneOf("Your role", _free(game), otherwise="Someone has taken that role.")


def give_up(game: "SheetGame", seat: Seat) -> None:
    game.state.roles = [role for role in game.state.roles if role.seat != seat]


@move(
    lambda game, seat: "Change your role" if role_of(game, seat) else "Take a role",
    when=["lobby"],
    decision="role",
    hint="Anyone who has none is dealt one when the game begins.",
)
def take_role(game: "SheetGame", seat: Seat, role: Annotated[str, a_role]) -> None:
    give_up(game, seat)
    game.state.roles.append(Role(seat, role))


def deal(game: "SheetGame") -> None:
    for seat in without_one(game):
        game.state.roles.append(Role(seat, game.chance.choose(_free(game))))
    game.state.roles.sort(key=lambda role: role.seat)
