"""What the GM prepares: tone, frame, scenario, the boss and adversaries (M18, M20 to M22)."""

from collections.abc import Callable
from typing import Annotated, Any

from tableside.engine import Group, Number, OneOf, Refusal, Seat, Text, counted, guard
from tableside.engine.moves import Guard, Method
from tableside.engine.text import alike
from tableside.games.minion import stats
from tableside.games.minion.sheets import Sheets
from tableside.games.minion.state import Adversary
from tableside.props.campaign import gm_move, lists
from tableside.props.campaign.campaign import FROM_THE_START
from tableside.props.campaign.ledger import because, sentence

MOST_ADVERSARIES = 60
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
ADVERSARY = {
    "name": Text("Name", 60),
    "rank": Number("Rank", 1, 20),
    "stats": stats.FIELD,
    "wounds": Number("Wounds", 0, 999),
    "powers": lists.as_text("Three to five powers"),
    "resembles": Text("Which well-known hero or villain are they like?", 100, erasable=True),
}


def misgivings(adversary: Adversary) -> list[str]:
    """M20: where a sketch strays from the guides, which never refuse it."""
    found, total = [], sum(adversary.stats.values())
    if not 3 <= len(adversary.powers) <= 5:
        found.append(
            f"It has {counted(len(adversary.powers), 'power')}, and three to five is usual."
        )
    if adversary.rank == 2 and not 16 <= total <= 18:
        found.append(f"Its stats add up to {total}, and Rank Two has about 16 to 18.")
    return found


def preparing(label: str, *guards: Guard, **how: Any) -> Callable[[Method], Method]:
    return gm_move(label, *guards, when=FROM_THE_START, kind="table", **how)


class Lair(Sheets):
    random_tables = {"seeds": "Scenario seeds"}

    @preparing("Set the tone")
    def set_tone(
        self, seat: Seat, dials: Annotated[dict[str, str], Group("How it feels", DIALS, DIALS)]
    ) -> None:
        self.state.tone = dials
        self.say(
            "The tone is {tone}, death is {death}, and morality is {morality}.".format(**dials)
        )

    @preparing("Pick a frame")
    def pick_frame(
        self,
        seat: Seat,
        frame: Annotated[str, OneOf("You are all", list(FRAMES), FRAMES.__getitem__)],
    ) -> None:
        self.write_frame(seat, FRAMES[frame])

    @preparing("Use this frame")
    def write_frame(self, seat: Seat, frame: Annotated[str, Text("Your own frame", 500)]) -> None:
        self.state.frame = frame
        self.say(f"The frame{because(frame)}", mark="frame")

    @preparing("Save")
    def set_staff(
        self,
        seat: Seat,
        boss: Annotated[str | None, Text("The boss", 200, erasable=True)] = None,
        mood: Annotated[str | None, Text("Their present mood", 100, erasable=True)] = None,
        co_workers: Annotated[str | None, lists.as_text("Co-workers")] = None,
    ) -> None:
        state = self.state
        was = state.boss, state.mood
        state.boss = state.boss if boss is None else boss
        state.mood = state.mood if mood is None else mood
        state.co_workers = state.co_workers if co_workers is None else lists.read(co_workers)
        if state.boss and state.boss != was[0]:
            self.say(f"The boss{because(state.boss)}")
        if state.mood and state.mood != was[1]:
            self.say(f"The boss’s mood{because(state.mood)}")

    # Scenario seeds, which are the GM's secret until they tell the crew

    @preparing("Pick a seed", public=False)
    def pick_seed(
        self,
        seat: Seat,
        seed: Annotated[str, OneOf("What goes on?", list(SEEDS), SEEDS.__getitem__)],
    ) -> None:
        self.state.seed = SEEDS[seed]

    @preparing("Roll a seed", public=False)
    def roll_seed(self, seat: Seat) -> None:
        own = self.own_tables.get("seeds")
        self.state.seed = own(self.chance) if own else self.chance.choose(list(SEEDS.values()))

    @preparing("Use this seed", public=False)
    def write_seed(self, seat: Seat, seed: Annotated[str, Text("Your own seed", 500)]) -> None:
        self.state.seed = seed

    @guard("There is no seed to tell of.")
    def has_a_seed(self, seat: Seat) -> bool:
        return bool(self.state.seed)

    @preparing("Tell the crew", has_a_seed, public=False)
    def tell_seed(self, seat: Seat) -> None:
        self.state.scenario, self.state.seed = self.state.seed, ""
        self.say(sentence(self.state.scenario), mark="frame")

    # Adversaries

    @property
    def rogues(self) -> dict[str, Adversary]:
        return {it.name: it for it in self.state.adversaries + self.state.hidden_adversaries}

    def an_adversary(self, seat: Seat) -> OneOf:
        return OneOf("Which adversary?", list(self.rogues), otherwise="There is no such adversary.")

    def a_hidden_one(self, seat: Seat) -> OneOf:
        names = [adversary.name for adversary in self.state.hidden_adversaries]
        return OneOf("Which adversary?", names, otherwise="That adversary is not hidden.")

    def _is_sound(self, seat: Seat, sketch: dict[str, Any], adversary: str | None = None) -> None:
        stats.read(sketch.get("stats", ""))
        others = [name for name in self.rogues if name != adversary]
        if any(alike(sketch.get("name", ""), name) for name in others):
            raise Refusal("There is already an adversary of that name.")
        if len(others) >= MOST_ADVERSARIES:
            raise Refusal(f"A campaign keeps {MOST_ADVERSARIES} adversaries. Remove one first.")

    def _a_new_one(self, seat: Seat) -> list[dict[str, Any]]:
        names = (f"Captain {n}" for n in range(MOST_ADVERSARIES))
        return [{"sketch": {"name": name}} for name in names if name not in self.rogues][:1]

    @preparing("Add the adversary", check=_is_sound, candidates=_a_new_one, public=False)
    def sketch_adversary(
        self,
        seat: Seat,
        sketch: Annotated[dict[str, Any], Group("Hidden until you show them", ADVERSARY, ["name"])],
    ) -> None:
        self.state.hidden_adversaries.append(_redrawn(Adversary(""), sketch))

    @preparing(
        "Save the adversary",
        check=_is_sound,
        candidates=lambda game, seat: [
            {"adversary": name, "sketch": {"wounds": 2}} for name in game.rogues
        ],
        public=False,
    )
    def edit_adversary(
        self,
        seat: Seat,
        adversary: Annotated[str, an_adversary],
        sketch: Annotated[dict[str, Any], Group("The adversary", ADVERSARY)],
    ) -> None:
        found = self.rogues[adversary]
        wounds = found.wounds
        if _redrawn(found, sketch) in self.state.adversaries and found.wounds != wounds:
            self.say(f"{found.name} now has {counted(found.wounds, 'wound')}.", minor=True)

    @preparing("Show", public=False)
    def show_adversary(self, seat: Seat, adversary: Annotated[str, a_hidden_one]) -> None:
        found = self.rogues[adversary]
        self.state.hidden_adversaries.remove(found)
        self.state.adversaries.append(found)
        self.say(f"Enter {sentence(found.name)}", mark="adversary")

    @preparing("Remove", public=False, confirm="Remove this adversary from the campaign?")
    def remove_adversary(self, seat: Seat, adversary: Annotated[str, an_adversary]) -> None:
        found, state = self.rogues[adversary], self.state
        if found in state.adversaries:
            state.adversaries.remove(found)
            self.say(f"Exit {sentence(found.name)}", mark="adversary")
        else:
            state.hidden_adversaries.remove(found)


def _redrawn(adversary: Adversary, sketch: dict[str, Any]) -> Adversary:
    readers: dict[str, Any] = {"stats": stats.read, "powers": lists.read}
    for entry, given in sketch.items():
        setattr(adversary, entry, readers[entry](given) if entry in readers else given)
    return adversary
