from collections import Counter

from engine.dice import Dice


def test_every_order_is_equally_likely():
    dice = Dice("seed", "test")
    orders = Counter(tuple(dice.shuffled("abcd")) for _ in range(24_000))
    assert len(orders) == 24
    assert all(880 < count < 1120 for count in orders.values())


def test_every_face_is_equally_likely():
    dice = Dice("seed", "test")
    faces = Counter(dice.below(6) for _ in range(6000))
    assert sorted(faces) == [0, 1, 2, 3, 4, 5]
    assert all(880 < count < 1120 for count in faces.values())


def test_seed_and_purpose_both_matter():
    throws = [Dice(*key).below(2**60) for key in [("a", "x"), ("a", "x"), ("a", "y"), ("b", "x"), ("\udcff", "x")]]
    assert throws[0] == throws[1]
    assert len(set(throws)) == 4
