"""All that differs between the editions of Munchkin Panic. The rules ask for these fields, never for the number.

A later edition brings no new kind of decision, verb or event, so a bot that knows only the first can play it.
"""

from typing import NamedTuple


class Edition(NamedTuple):
    """One edition of the rules. Each field but `number` switches a correction on."""

    number: int
    # More hit cards may join an attack before rivals can answer it.
    several_hit_cards: bool = False
    # Otherwise a played card reaches its discard pile when the turn ends.
    discards_at_once: bool = False
    # Mirage needs a monster to move, as well as one to discard.
    replace_needs_two_monsters: bool = False
    # The Cleric may take the three bottom discards and keep none.
    salvage_may_keep_none: bool = False
    # A weakness binds every seat with a card in the attack, and no deal gets round it.
    # Otherwise it binds only the owner of the hit card or potion.
    weakness_binds_partners: bool = False


EDITIONS = {
    1: Edition(1),
    2: Edition(
        2,
        several_hit_cards=True,
        discards_at_once=True,
        replace_needs_two_monsters=True,
        salvage_may_keep_none=True,
        weakness_binds_partners=True,
    ),
}
LATEST_EDITION = max(EDITIONS)
