import json

import jsonpatch
import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.web.patches import add_difference

DOCUMENTS = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 2, "", "a"]),
    lambda parts: (
        st.lists(parts, max_size=6)
        | st.dictionaries(st.sampled_from(["", "a", "-", "0", "a/b", "~1"]), parts)
    ),
    max_leaves=12,
)


def patch_between(old, new):
    add_difference(patch := [], "", old, new, True)
    return msgspec.to_builtins(patch)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(DOCUMENTS, DOCUMENTS)
def test_a_patch_turns_any_document_into_any_other(old, new):
    old, new = {"it": old}, {"it": new}
    patched = jsonpatch.apply_patch(old, patch_between(old, new))
    assert json.dumps(patched, sort_keys=True) == json.dumps(new, sort_keys=True)


def test_a_list_of_the_latest_takes_two_steps_however_long_it_is():
    assert patch_between([*range(50, 0, -1)], [*range(51, 1, -1)]) == [
        {"op": "remove", "path": "/49"},
        {"op": "add", "path": "/0", "value": 51},
    ]
