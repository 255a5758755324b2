"""All that differs between the editions of Proper Honey. The same moves give the same events and result in each."""

from typing import NamedTuple


class Edition(NamedTuple):
    """One edition of the rules. Each field but `number` switches a correction on."""

    number: int
    # A view's `draws_left` is never more than the cards that are left in the decks.
    draws_left_fits_the_decks: bool = False


EDITIONS = {
    1: Edition(1),
    2: Edition(2, draws_left_fits_the_decks=True),
    # Its rules are those of edition 2. It marks the retuned cards in `cards.toml`.
    3: Edition(3, draws_left_fits_the_decks=True),
}
LATEST_EDITION = max(EDITIONS)
