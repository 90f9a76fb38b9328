import json

import jsonpatch
import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.web.patches import between_objects
from tableside.web.state_parts import Parts, StateChange, between_states

DOCUMENTS = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 2, "", "a"]),
    lambda parts: (
        st.lists(parts, max_size=6)
        | st.dictionaries(st.sampled_from(["", "a", "-", "0", "a/b", "~1"]), parts)
    ),
    max_leaves=12,
)
BALLAST = "." * 500


def weighted(it):
    if isinstance(it, list):
        return [*map(weighted, it), BALLAST] if it[::2] != [0] else [BALLAST, *map(weighted, it)]
    if isinstance(it, dict):
        return {key: weighted(value) for key, value in it.items()} | {"ballast": BALLAST}
    return it


def patch_between(old, new):
    steps = between_objects("", msgspec.json.encode(old), msgspec.json.encode(new))
    return json.loads(b"[%b]" % steps[:-1])


@settings(derandomize=True, max_examples=400, deadline=None)
@given(DOCUMENTS, DOCUMENTS)
def test_a_patch_turns_any_document_into_any_other(old, new):
    # With ballast, or small documents would always be replaced whole.
    old, new = {"it": weighted(old), "-": BALLAST}, {"it": weighted(new), "-": BALLAST}
    patched = jsonpatch.apply_patch(old, patch_between(old, new))
    assert json.dumps(patched, sort_keys=True) == json.dumps(new, sort_keys=True)


def test_a_list_of_the_latest_takes_two_steps_however_long_it_is():
    assert patch_between({"a": [*range(99, 49, -1)]}, {"a": [*range(100, 50, -1)]}) == [
        {"op": "remove", "path": "/a/49"},
        {"op": "add", "path": "/a/0", "value": 100},
    ]


def test_a_part_is_replaced_where_that_is_shorter_than_its_changes():
    assert patch_between({"a": [1, 2, 3], "b": BALLAST}, {"a": [4, 5, 6], "b": BALLAST}) == [
        {"op": "replace", "path": "/a", "value": [4, 5, 6]}
    ]


class Seat(msgspec.Struct):
    hand: list[int]


class State(msgspec.Struct, rename="camel"):
    all_seats: list[Seat] | None
    turn: int | msgspec.UnsetType


STATES = st.builds(
    State,
    st.none() | st.lists(st.builds(Seat, st.lists(st.integers(0, 1), max_size=2)), max_size=2),
    st.sampled_from([msgspec.UNSET, 1, True]),
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(STATES, STATES, st.none() | STATES, st.none() | STATES)
def test_a_seats_state_is_patched_to_the_same_document_whatever_a_spectator_sees(
    public_before, public, own_before, own
):
    old, new = own_before or public_before, own or public
    before, after = Parts(public_before), Parts(public)
    steps = StateChange(before, after).seen_with(before.own(old), after.own(new))
    steps = between_states(old, new) if steps is None else steps
    was, now = ({"state": msgspec.to_builtins(it)} for it in (old, new))
    patched = jsonpatch.apply_patch(was, json.loads(b"[%b]" % steps[:-1]))
    assert json.dumps(patched, sort_keys=True) == json.dumps(now)
