import pytest

from tests.fuzz import TARGETS, try_one


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_is_read_or_refused_in_our_own_words(target, tmp_path):
    sound, *damaged = (try_one(target, number, tmp_path) for number in range(120))
    assert sound
    assert target == "reply" or not all(damaged)
