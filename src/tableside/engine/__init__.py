"""What a game is written with: moves, guards, chance, secrets, events and widgets."""

from tableside.engine.bots import Bot, Choice, at_random
from tableside.engine.chance import Chance, Die, Scripted
from tableside.engine.events import Cue, Event, Line
from tableside.engine.fields import Face, Field, Group, Number, OneOf, SomeOf, Text
from tableside.engine.game import Countdown, Game
from tableside.engine.house_rules import HouseRule
from tableside.engine.moves import Offer, guard, move
from tableside.engine.refusal import Refusal
from tableside.engine.seats import Seat
from tableside.engine.secrets import Hidden, Secret, known, nobody, owner
from tableside.engine.study import Metric, Outcome, Question, Study
from tableside.engine.text import counted, listed
from tableside.engine.widgets import (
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
    Place,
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
    "Bot",
    "CardFace",
    "Cards",
    "Chance",
    "Choice",
    "Coin",
    "Coins",
    "Countdown",
    "Counters",
    "Cue",
    "Dice",
    "Die",
    "Dossier",
    "Event",
    "Face",
    "Field",
    "Figure",
    "Game",
    "Group",
    "Hidden",
    "HouseRule",
    "Lifeline",
    "Lifelines",
    "Line",
    "Metric",
    "Number",
    "Offer",
    "OneOf",
    "Outcome",
    "Place",
    "Question",
    "Ranking",
    "Refusal",
    "Roll",
    "Scene",
    "Scripted",
    "Seat",
    "Secret",
    "Sheet",
    "SomeOf",
    "Study",
    "Tally",
    "Tap",
    "Text",
    "Wait",
    "Widget",
    "at_random",
    "counted",
    "guard",
    "known",
    "listed",
    "move",
    "nobody",
    "owner",
]
