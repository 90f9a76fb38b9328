"""Satisfaction, which is earned after each Wrath, and wins the game."""

from tableside.engine import Counters, Moment, Seat, Tally
from tableside.games.brofessionals import moments, words
from tableside.games.brofessionals.panic.state import Flat
from tableside.props.cards import named


def settle_up(game: Flat) -> None:
    """P23: the most Money earns 1, as does the least Responsibility. Then both are wiped.

    All who tie earn it. By a house rule only leading in both earns, and earns 1.
    """
    state = game.state
    richest, freest = game.most(lambda bro: bro.money), game.most(lambda bro: -bro.responsibility)
    awards = {
        f"{'tying on' if len(seats) == len(state.bros) else best} {score}": seats
        for best, score, seats in (
            ("the most", "Money", richest),
            ("the least", "Responsibility", freest),
        )
    }
    if game.rules.satisfaction == "both":
        awards = {"leading in both": [seat for seat in richest if seat in freest]}
    game.narrate(tell_awards, awards)
    state.wrath = None
    for seat, bro in state.bros.items():
        bro.satisfaction += sum(seat in seats for seats in awards.values())
        bro.money = bro.responsibility = 0
        # A Work that an unlucky set broke into goes on, and so does its round.
        if not state.work:
            bro.attempted = False
    if state.panic >= game.rules.panic_limit:
        game.finish()
        game.narrate(reckoning)


def winners(game: Flat) -> list[Seat]:
    """P3: the one player with the most Satisfaction. If the lead is tied, the Landlord wins."""
    leaders = game.most(lambda bro: bro.satisfaction)
    return [] if leaders[1:] else leaders


def tell_awards(game: Flat, awards: dict[str, list[Seat]]) -> None:
    earned = "; and to ".join(f"{game.names(to)}, for {why}" for why, to in awards.items() if to)
    told = f"Satisfaction goes to {earned}." if earned else "Nobody is satisfied."
    stars = {s: "★" * sum(s in to for to in awards.values()) for s in game.playing}
    earners = moments.lined_up(game, {s: stars[s] for s in stars if stars[s]}) if earned else None
    line = f"A star for {', and one for '.join(awards)}."
    wiped = "Money and Responsibility are wiped." if earned else told
    shown = Moment("Satisfaction", line, earners, wiped, 6, "win", "satisfaction")
    game.say(told, mark="award", show=shown)


def reckoning(game: Flat) -> None:
    game.say("The reckoning", chapter=True, mark="reckoning")
    for seat, bro in game.state.bros.items():
        if bro.hand:
            game.report(seat, f"is left holding {named(bro.hand)}.", "reveal")
    dust = Moment("The dust settles", widget=final_scores(game), seconds=5)
    game.say("The dust settles.", mark="landlord", widget=dust.widget, show=dust)
    words.endings(game, verdict(game), winners(game))


def verdict(game: Flat) -> str:
    leaders = game.names(game.most(lambda bro: bro.satisfaction))
    if winners(game):
        return f"{leaders} is the most satisfied, and wins."
    return f"{leaders} tie for the lead, so the Landlord wins."


def final_scores(game: Flat) -> Counters:
    marks = dict.fromkeys(winners(game), "won")
    rows = [
        Tally(game.players[seat], seat, [bro.satisfaction], mark=marks.get(seat, ""))
        for seat, bro in sorted(game.state.bros.items(), key=lambda item: -item[1].satisfaction)
    ]
    return Counters("Final scores", ["Satisfaction"], rows)
