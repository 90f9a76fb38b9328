"""What the GM prepares: tone, frame, scenario and the boss (M18, M20 to M22).

A frame is the campaign's premise. A seed is an idea for one scenario. Adversaries are sketched
by the part `props.adversaries`, and only their guides are here.
"""

from typing import Annotated

from tableside.engine import Group, OneOf, Seat, Text, counted, guard
from tableside.games.minion.state import Crew, Rogue
from tableside.props.campaign import because, fill_in, gm_move, list_field, sentence

DIALS = {  # M18
    "tone": OneOf("Tone", ("absurd", "wry", "serious"), str.title),
    "death": OneOf("Death is", ("cheap", "uncommon", "final"), str.title),
    "morality": OneOf("Morality", ("cartoon", "pulp", "real"), str.title),
}
FRAMES = {  # M21
    "recruits": "New recruits, at the very bottom of a vast criminal bureaucracy",
    "temps": "Temps, whom an agency sends to one small-time villain after another",
    "robbers": "Temps, who rob each small-time villain that the agency sends them to",
    "start-up": "The first hires of a mastermind with no base, no theme and no uniforms yet",
}
SEEDS = {  # M22
    "intruder": "A hero in disguise has got in, and the boss keeps glancing at the self-destruct",
    "loot": "The job with the other gang went perfectly, until the loot disappeared",
    "tournament": "The boss is putting on a fighting tournament",
    "delivery": "Everything needed for tonight’s job has been delivered somewhere else",
    "payday": "One minion has been paid much, much too much",
    "island": "The boss has set their heart on a deserted island fortress, which may have tenants",
}
Dials = Annotated[dict[str, str], Group("How it feels", DIALS, DIALS)]
openly = gm_move.also(when=("lobby", "playing"), kind="table")
in_secret = openly.also(public=False)


@openly("Set the tone")
def set_tone(game: Crew, seat: Seat, dials: Dials) -> None:
    """A campaign records its tone, how cheap death is, and its morality, for all to see (M18)."""
    game.state.tone = dials
    game.say("The tone is {tone}, death is {death}, and morality is {morality}.".format(**dials))


@openly("Pick a frame")
def pick_frame(game: Crew, seat: Seat, frame: Annotated[str, OneOf("You are all", FRAMES)]) -> None:
    """A campaign starts from one of the designer's frames (M21)."""
    write_frame(game, seat, FRAMES[frame])


@openly("Use this frame")
def write_frame(game: Crew, seat: Seat, frame: Annotated[str, Text("Your own frame", 500)]) -> None:
    """Or it starts from the GM's own (M21)."""
    game.state.frame = frame
    game.say(f"The frame{because(frame)}", mark="frame")


@openly("Save")
def set_staff(
    game: Crew,
    seat: Seat,
    boss: Annotated[str | None, Text("The boss", 200, erasable=True)] = None,
    mood: Annotated[str | None, Text("Their present mood", 100, erasable=True)] = None,
    co_workers: Annotated[str | None, list_field("Co-workers")] = None,
) -> None:
    """The GM keeps the boss, their present mood, and the co-workers (M20)."""
    changed = fill_in(game.state, {"boss": boss, "mood": mood, "co_workers": co_workers})
    if boss and "boss" in changed:
        game.say(f"The boss{because(boss)}")
    if mood and "mood" in changed:
        game.say(f"The boss’s mood{because(mood)}")


@in_secret("Pick a seed")
def pick_seed(game: Crew, seat: Seat, seed: Annotated[str, OneOf("What goes on?", SEEDS)]) -> None:
    """The GM picks a scenario seed (M22)."""
    game.state.seed = SEEDS[seed]


@in_secret("Roll a seed")
def roll_seed(game: Crew, seat: Seat) -> None:
    """Or rolls one, on the group's own table if it has one (M22)."""
    own = game.own_tables.get("seeds")
    game.state.seed = own(game.chance) if own else game.chance.choose(list(SEEDS.values()))


@in_secret("Use this seed")
def write_seed(game: Crew, seat: Seat, seed: Annotated[str, Text("Your own seed", 500)]) -> None:
    """Or writes one (M22)."""
    game.state.seed = seed


@guard("There is no seed to tell of.")
def has_a_seed(game: Crew, seat: Seat) -> bool:
    return bool(game.state.seed)


@in_secret("Tell the crew", has_a_seed)
def tell_seed(game: Crew, seat: Seat) -> None:
    """A seed is the GM's secret until they tell the crew (M22)."""
    game.state.scenario, game.state.seed = game.state.seed, ""
    game.say(sentence(game.state.scenario), mark="frame")


def misgivings(adversary: Rogue) -> list[str]:
    """Where a sketch strays from the guides, which never refuse it (M20)."""
    found, powers, total = [], len(adversary.powers), sum(adversary.stats.values())
    if not 3 <= powers <= 5:
        found.append(f"It has {counted(powers, 'power')}, and three to five is usual.")
    if adversary.rank == 2 and not 16 <= total <= 18:
        found.append(f"Its stats add up to {total}, and Rank Two has about 16 to 18.")
    return found
