"""The interval of a mean share covers the truth, in the unkind cases too."""

import random

import pytest

from arena.model.mean_share import MeanShare


def estimate(shares):
    mean = MeanShare()
    for share in shares:
        mean.add(share)
    return mean.estimate()


def test_an_interval_that_was_worked_out_on_paper():
    # 32 of 104, with a standard error of 0.04526, and Student's t of 1.983.
    assert estimate([1] * 30 + [0] * 70) == pytest.approx((0.3, 0.2179, 0.3974), abs=1e-4)


def test_a_few_wins_in_a_row_prove_little():
    assert estimate([1] * 5) == pytest.approx((1, 0.458, 1), abs=1e-3)


@pytest.mark.parametrize("matches", [3, 10, 60])
@pytest.mark.parametrize(
    "shares",
    [[0, 1], [1] * 19 + [0], [0, 0.25, 0.5, 0.75, 1], [0.75] * 9 + [0]],
    ids=["even", "lopsided", "five seats", "steady with rare forfeits"],
)
def test_the_interval_covers_the_truth(shares, matches):
    dice = random.Random(1)
    truth = sum(shares) / len(shares)
    estimates = [estimate(dice.choices(shares, k=matches)) for _ in range(1000)]
    assert sum(each.low <= truth <= each.high for each in estimates) >= 925
