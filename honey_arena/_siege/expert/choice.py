"""What the parts of `expert` hand back."""

from typing import NamedTuple


class Choice(NamedTuple):
    """An action, with its reason."""

    action: str
    reason: str
    # The actions that are meant to follow it, such as a card's target. Any of them may turn out to be forced.
    then: tuple[str, ...] = ()
