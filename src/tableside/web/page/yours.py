"""A viewer's moves that the scene has not put on a thing: prompts, forms, and the dock."""

from msgspec import structs

from tableside.engine import Tap
from tableside.web.page import fragments
from tableside.web.page.controls import as_form
from tableside.web.page.fragments import Fragment, Prompt, around
from tableside.web.page.presses import Press
from tableside.web.page.screen import Screen


def moves(screen: Screen) -> list[Fragment]:
    paused, prompts = screen.room.paused, screen.prompts and _prompts(screen)
    # With cards on the table, the moves stay next to them, and a telling that can wait comes after.
    later: list[Fragment] = []
    found: list[Fragment] = []
    for prompt in prompts:
        (later if screen.has_front and not prompt.tell else found).append(prompt)
    for form in screen.forms:
        found.append(fragments.Offered(form, screen.is_unfolded(form), paused))
    if groups := screen.groups:
        drawers: list[Fragment] = []
        for group, forms in groups.items():
            tucked = (fragments.Tucked(form, len(forms) > 1, paused) for form in forms)
            drawers += around(fragments.Drawer(group), *tucked)
        found += around(fragments.Drawers(), *drawers)
    if screen.view.scene.desk:
        return found + later
    for label, why in screen.view.too_dear:
        found.append(fragments.Thumbed(Press(Tap(label, ""), why_not=why), ""))
    found += later
    for offer in screen.view.take_back:
        found.append(fragments.Button(as_form(offer), "quiet"))
    return found


def _prompts(screen: Screen) -> list[Prompt]:
    room, likeliest = screen.room, screen.likeliest
    is_in_the_dock = "skip" in screen.view.terms or (likeliest and likeliest.move == "skip")
    skip = None if is_in_the_dock else screen.offer("skip")
    found = [
        structs.replace(it, is_open=True, paused=room.paused, skip=skip)
        if it.tell
        else structs.replace(it, is_open=room.status == "over" and it is screen.prompts[-1])
        for it in screen.prompts
    ]
    return [structs.replace(it, can_pass=screen.spot.can_pass_over(it.cue)) for it in found]


def dock(screen: Screen, has_taps: bool) -> fragments.Dock:
    view, room = screen.view, screen.room
    is_idle = room.status == "lobby" and room.seat not in view.awaited
    first = screen.forms[0] if screen.forms and not is_idle else None
    return fragments.Dock(
        screen.spot,
        view.cue.moment if view.cue and not room.paused else None,
        screen.next_up[0] if screen.next_up and not screen.is_awaited else None,
        screen.likeliest,
        screen.has_front,
        screen.has_front and screen.must_act_above,
        (first.move, first.label) if first else None,
        bool(view.awaited),
        has_taps,
        bool(view.cue and view.cue.cue.ideas),
    )
