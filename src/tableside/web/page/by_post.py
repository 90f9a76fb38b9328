"""By post nobody can be heard, so a telling is laid out to be written."""

from collections.abc import Sequence

from msgspec import structs

from tableside.engine import Game
from tableside.web.page.forms import Form
from tableside.web.page.fragments import Dock, Fragment, Prompt, Send, Thumbed, Tips
from tableside.web.page.screen import Screen

_ALOUD = str(Game.moves["skip"].label)


def for_writing(screen: Screen, regions: dict[str, Sequence[Fragment]]) -> None:
    """Opens the box, and makes Send the big button."""
    # One that can wait gives way to whatever else this player is asked.
    is_free = screen.room.status == "playing" and not screen.is_awaited
    optional = screen.prompts[-1:] if is_free else []
    prompt = next((it for it in screen.prompts if it.tell), next(iter(optional), None))
    if prompt is None:
        return
    for name in ("you", "dock", "dock.taps", "tips"):
        regions[name] = [_second_to(prompt, it) for it in regions[name]]
    if not screen.room.paused:
        regions["dock"] = [Send(prompt.moment), *regions["dock"]]


def _second_to(prompt: Prompt, it: Fragment) -> Fragment:
    match it:
        case Prompt() if it.moment == prompt.moment:
            return structs.replace(it, is_open=True, skip=_unspoken(it.skip))
        case Dock():
            return structs.replace(it, telling=None, likeliest=_unspoken(it.likeliest))
        case Thumbed(press=press):
            tap = structs.replace(press.tap, label=_skipping(press.tap.label))
            return structs.replace(it, press=structs.replace(press, tap=tap))
        case Tips():
            # It would say that a telling can be spoken.
            return Tips({name: tip for name, tip in it.tips.items() if name != "tell"})
    return it


def _unspoken(form: Form | None) -> Form | None:
    return form and structs.replace(form, label=_skipping(form.label))


def _skipping(label: str) -> str:
    return label.replace(_ALOUD, "Skip")
