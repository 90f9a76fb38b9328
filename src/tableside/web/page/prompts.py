"""The moments that a viewer is asked to tell."""

from collections.abc import Iterator

from tableside.table import View
from tableside.web.page.forms import Form
from tableside.web.page.fragments import FeedPassage, Prompt
from tableside.web.page.scroll import heading_of


def prompts(view: View, chapters: list[list[FeedPassage]], tell: Form | None) -> list[Prompt]:
    found = {prompt.moment: prompt for prompt in _untold(view, chapters)}
    if asked := view.cue:
        moment = asked.moment
        seq = next((event.seq for event in view.story if event.id == moment), view.seq)
        told = next((e.text for e in view.story if (e.about, e.seat) == (moment, view.seat)), "")
        found[moment] = Prompt(moment, seq, asked.cue, tell, told)
    return [found[moment] for moment in sorted(found)]


def _untold(view: View, chapters: list[list[FeedPassage]]) -> Iterator[Prompt]:
    """From the latest chapter that has a cue for this viewer, unless that was long ago."""
    room, seat = view.room, view.seat
    recent = chapters[-1 if room.traits.open_ended or room.status == "over" else -2 :]
    cued = [it for it in recent if any(p.moment.cues and p.moment.cue_for(seat) for p in it)]
    if not cued or seat in room.bots:
        return
    chapter = cued[-1]
    heading = heading_of(chapter)
    earlier = heading.text if heading and chapter is not recent[-1] else ""
    has_cards = view.scene.front is not None and not (room.traits.has_sheets or room.is_plain)
    for passage in chapter:
        moment = passage.moment
        # Beside cards there is room only for a prompt that is this player's alone.
        if not moment.cues or (has_cards and len(moment.cues) > 1):
            continue
        if (cue := moment.cue_for(seat)) and all(it.seat != seat for it in passage.tellings):
            yield Prompt(moment.id, moment.seq, cue, earlier=earlier)
