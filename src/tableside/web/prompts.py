"""The moments that a viewer is asked to tell."""

from collections.abc import Iterator
from dataclasses import dataclass

from tableside.engine import Cue
from tableside.engine.mover import Offer
from tableside.story import Chapter
from tableside.table import View


@dataclass(frozen=True)
class Prompt:
    moment: int
    seq: int
    cue: Cue
    tell: Offer | None = None
    """On offer while the table waits for it."""
    told: str = ""
    """What the story has already, which a new telling would replace."""
    earlier: str = ""
    """The heading of its chapter, if that is not the present one."""


def prompts(view: View, chapters: list[Chapter], tell: Offer | None) -> list[Prompt]:
    found = {prompt.moment: prompt for prompt in _untold(view, chapters)}
    if asked := view.cue:
        moment = asked.moment
        seq = next((event.seq for event in view.story if event.id == moment), view.seq)
        told = next((e.text for e in view.story if (e.about, e.seat) == (moment, view.seat)), "")
        found[moment] = Prompt(moment, seq, asked.cue, tell, told)
    return [found[moment] for moment in sorted(found)]


def _untold(view: View, chapters: list[Chapter]) -> Iterator[Prompt]:
    """From the latest chapter that has a cue for this viewer, unless that was long ago."""
    recent = chapters[-1 if view.traits.open_ended or view.status == "over" else -2 :]
    cued = [c for c in recent if any(p.moment.cue_for(view.seat) for p in c.passages)]
    if not cued or view.seat in view.bots:
        return
    chapter = cued[-1]
    earlier = chapter.heading.text if chapter.heading and chapter is not recent[-1] else ""
    has_cards = view.scene.front is not None and not (view.traits.has_sheets or view.is_plain)
    for passage in chapter.passages:
        moment = passage.moment
        # Beside cards there is room only for a prompt that is this player's alone.
        crowds = has_cards and len(moment.cues) > 1
        if (cue := moment.cue_for(view.seat)) and not crowds and not passage.telling_by(view.seat):
            yield Prompt(moment.id, moment.seq, cue, earlier=earlier)
