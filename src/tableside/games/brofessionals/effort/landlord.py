"""What a person does as Landlord: calls Works, rewards jokes, and keeps the scores and goals."""

from typing import Annotated

from tableside.engine import Moment, OneOf, Seat, Text, guard
from tableside.games.brofessionals.chair import Player, landlords_move
from tableside.games.brofessionals.effort import work
from tableside.games.brofessionals.effort.state import Flat, ShownTo
from tableside.games.brofessionals.effort.wrath import between_works

SHOWN_TO = {
    "everyone": "Everyone",
    "owner": "Only their owner",
    "others": "Only the other players",
    "nobody": "Nobody",
}
RULINGS = {"achieved": "Achieved", "not-achieved": "Not achieved", "exposed": "Exposed to all"}
Trouble = Annotated[
    str, Text("What are they trying?", 200, example="Leave blank for their own scheme")
]
Targets = Annotated[int, OneOf("How many targets?", range(1, 6))]
Amount = Annotated[int, OneOf("How much?", (1, 2, 3))]
Audience = Annotated[ShownTo, OneOf("Who may see them?", SHOWN_TO)]
Ruling = Annotated[str, OneOf("It is…", RULINGS)]


@landlords_move("Call a Work", between_works)
def call_work(
    game: Flat, seat: Seat, *, trouble: Trouble = "", targets: Targets = 1, worker: Player
) -> None:
    """B3: when a player tries something hard, they face one to five targets."""
    work.call(game, worker, targets, trouble)


@guard("The worker has named no Vice.")
def a_vice_is_named(game: Flat, seat: Seat) -> bool:
    return game.state.work is not None and bool(game.work.vice)


@landlords_move(
    "Strike the Vice",
    a_vice_is_named,
    public=True,
    likely=False,
    hint=lambda game, seat: f"If “{game.work.vice}” is no help here.",
)
def strike_vice(game: Flat, seat: Seat) -> None:
    """B6: a Vice that is struck earns no Effort, and no other can be named."""
    game.say(f"The Landlord does not see how “{game.work.vice}” helps.", mark="landlord")
    game.work.vice, game.work.vice_struck = "", True


@landlords_move("Give Effort for a laugh", public=True)
def give_effort(game: Flat, seat: Seat, amount: Amount, player: Player) -> None:
    """B10: 1 to 3 Effort for making the table laugh, at any time."""
    game.score(player, effort=amount)
    game.report(player, f"makes the Landlord laugh, and gains {amount} Effort.", "laugh")


def whose_scores(game: Flat, seat: Seat) -> OneOf:
    names = {player: f"{game.players[player]}’s" for player in game.playing}
    return OneOf("Whose?", {"all": "Everyone’s"} | names)


@landlords_move("Show or hide scores")
def show_scores(
    game: Flat, seat: Seat, player: Annotated[Seat | str, whose_scores], to: Audience
) -> None:
    """B2: the Landlord keeps Drudgery and Blame, and decides who sees each player's."""
    for bro in game.state.bros.values():
        if player in ("all", bro.seat):
            bro.shown_to = to
    whose = "everyone’s" if player == "all" else whose_scores(game, seat).wording(player)
    game.say(f"{SHOWN_TO[to]} can now see {whose} Drudgery and Blame.", minor=True)


@landlords_move("Judge a Secret Goal")
def judge_goal(game: Flat, seat: Seat, player: Player, ruling: Ruling) -> None:
    """B19: a goal is marked in private, or exposed to all if its owner was careless."""
    bro = game.state.bros[player]
    if ruling == "exposed":
        bro.goal_is_out = True
        shown = Moment("Exposed!", bro.goal, seconds=5, sound="lose", seat=player)
        game.report(player, f"has been careless, and now everyone knows: {bro.goal}", "goal", shown)
    else:
        bro.achieved, bro.judged = ruling == "achieved", True
        told = f"The Landlord marks {game.players[player]}’s goal as {RULINGS[ruling].lower()}."
        game.say(told, minor=True, mark="secret", audience=(seat, player))
