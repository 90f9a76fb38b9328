"""What a game is written with: moves, guards, chance, secrets, events and widgets."""

from tableside.engine.asked import Asked, Turns, asking
from tableside.engine.bots import Bot, Choice, at_random, described
from tableside.engine.cards import Card, Deck, Hand
from tableside.engine.chance import Chance, Die
from tableside.engine.choices import any_choice, legal_choices
from tableside.engine.events import Cue, Event
from tableside.engine.fields import Face, Field, Group, Number, OneOf, SomeOf, Text
from tableside.engine.game import Countdown, Game
from tableside.engine.house_rules import HouseRule, NoRules
from tableside.engine.moves import can_choose, guard, move, move_with, no_answer, unless
from tableside.engine.narration import notes, story_chance, story_so_far, telling_of
from tableside.engine.presets import Preset
from tableside.engine.prices import Currency, Price
from tableside.engine.refusal import Malformed, Refusal
from tableside.engine.seats import Seat
from tableside.engine.secrets import Hidden, Secret, known, nobody, owner, owner_until_the_end
from tableside.engine.study import Metric, Outcome, Question, Study
from tableside.engine.text import alike, counted, gist, listed, means_nothing, quoted
from tableside.engine.traits import CAMPAIGN, Traits
from tableside.engine.upgrades import Upgrade
from tableside.engine.widgets import (
    Badge,
    Board,
    CardFace,
    Cards,
    Coin,
    Coins,
    Counters,
    Dice,
    Dossier,
    Figure,
    Lifeline,
    Lifelines,
    Lineup,
    Moment,
    Named,
    Place,
    Portrait,
    Ranking,
    Roll,
    Scene,
    Sheet,
    Tally,
    Tap,
    Wait,
    Widget,
)

__all__ = [
    "CAMPAIGN",
    "Asked",
    "Badge",
    "Board",
    "Bot",
    "Card",
    "CardFace",
    "Cards",
    "Chance",
    "Choice",
    "Coin",
    "Coins",
    "Countdown",
    "Counters",
    "Cue",
    "Currency",
    "Deck",
    "Dice",
    "Die",
    "Dossier",
    "Event",
    "Face",
    "Field",
    "Figure",
    "Game",
    "Group",
    "Hand",
    "Hidden",
    "HouseRule",
    "Lifeline",
    "Lifelines",
    "Lineup",
    "Malformed",
    "Metric",
    "Moment",
    "Named",
    "NoRules",
    "Number",
    "OneOf",
    "Outcome",
    "Place",
    "Portrait",
    "Preset",
    "Price",
    "Question",
    "Ranking",
    "Refusal",
    "Roll",
    "Scene",
    "Seat",
    "Secret",
    "Sheet",
    "SomeOf",
    "Study",
    "Tally",
    "Tap",
    "Text",
    "Traits",
    "Turns",
    "Upgrade",
    "Wait",
    "Widget",
    "alike",
    "any_choice",
    "asking",
    "at_random",
    "can_choose",
    "counted",
    "described",
    "gist",
    "guard",
    "known",
    "legal_choices",
    "listed",
    "means_nothing",
    "move",
    "move_with",
    "no_answer",
    "nobody",
    "notes",
    "owner",
    "owner_until_the_end",
    "quoted",
    "story_chance",
    "story_so_far",
    "telling_of",
    "unless",
]
