"""Tic-tac-toe, on squares numbered 0 to 8."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Game, NoRules, OneOf, Seat, Wait, guard, move

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
THROUGH = [[line for line in LINES if square in line] for square in range(9)]


class State(Struct):
    board: list[Seat | None] = []
    turn: Seat = 0
    winner: Seat | None = None


class TicTacToe(Game[State, NoRules]):
    id = "tic-tac-toe"
    title = "Tic-tac-toe"
    min_players = max_players = 2

    def begin(self) -> None:
        self.state.board = [None] * 9

    @guard("It is not your turn.")
    def is_next(self, seat: Seat) -> bool:
        return seat == self.state.turn

    def a_free_square(self, seat: Seat) -> OneOf:
        return OneOf("Which?", [n for n, mark in enumerate(self.state.board) if mark is None])

    @move("Mark a square", is_next)
    def mark(self, seat: Seat, square: Annotated[int, a_free_square]) -> None:
        state, board = self.state, self.state.board
        board[square], state.turn = seat, 1 - seat
        self.say(f"{self.players[seat]} marks square {square}.")
        for a, b, c in THROUGH[square]:
            if board[a] == board[b] == board[c]:
                state.winner = seat
        if state.winner is not None or None not in board:
            self.finish()

    def waits(self) -> list[Wait]:
        return [Wait([self.state.turn], "to mark a square")] if self.status == "playing" else []

    def winners(self) -> list[Seat]:
        return [] if self.state.winner is None else [self.state.winner]
