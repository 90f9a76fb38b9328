from tableside.engine import Chance


def test_chance_with_no_seed_shows_every_face_and_does_not_repeat_itself():
    # More than it takes from the system at a time.
    first, second = ([Chance().roll(6).face for _ in range(1024)] for _ in range(2))
    assert set(first) == set(range(1, 7))
    assert first != second
