"""Which edition of a game's rules a document asks for.

A replay is recomputed from the rules, so a rule that has been played never changes. A correction is a new edition.
"""

from engine.fields import FieldError, value_under, whole_number
from engine.game import Json

FIRST_EDITION = 1


class LaterEdition(FieldError):
    """Nothing is wrong with the document. It needs a later release."""


def read_edition(document: Json, latest: int) -> int:
    """Reads the edition from a card file or from `rules`.

    Call it before reading the cards, since a later edition may have other keys.
    """
    typed = value_under(document, "edition", FIRST_EDITION)
    if type(typed) is int and typed > latest:
        problem = f"these rules are edition {typed}, and we play up to edition {latest}. Upgrade Honey Arena."
        raise LaterEdition("edition", problem)
    return whole_number(typed, range(FIRST_EDITION, latest + 1), "edition")


def with_edition(rules: Json, edition: int) -> Json:
    """Returns the rules with their edition named.

    The first edition goes unnamed, because replays, ladders and proofs know its rules by their digest.
    """
    rest = {key: value for key, value in rules.items() if key != "edition"}
    return rest if edition == FIRST_EDITION else {"edition": edition, **rest}
