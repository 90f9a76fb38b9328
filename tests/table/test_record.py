from msgspec import Raw, Struct, structs

from tableside.table.record import Claim, Drawn, HeldMove, LastMove, OnShelf, Player, Record


def changeable_parts(value):
    if isinstance(value, Struct):
        own, parts = not value.__struct_config__.frozen, structs.astuple(value)
    else:
        own = isinstance(value, dict | list)
        parts = (value.values() if isinstance(value, dict) else value) if own else ()
    return ({id(value)} if own else set()).union(*map(changeable_parts, parts))


def test_a_copy_shares_nothing_that_a_draft_could_change():
    bare = Record(game="pig", options={}, position=Raw(b"{}"), players=[])
    full = structs.replace(
        bare,
        options={"goal": 50},
        players=[Player("Ann", "a")],
        claims=[Claim(0, "b", 1234, [1])],
        bot_votes={0: [1]},
        held_moves={0: HeldMove("roll", "0", {"dice": [1]}, [Drawn(1, 6)], [6])},
        last_move=LastMove(1, 0, "Roll"),
        shelf={1: OnShelf("Names", 0)},
        replacing={"names": 1},
    )
    for record in (bare, full):
        assert (twin := record.copy()) == record
        assert not changeable_parts(twin) & changeable_parts(record)
