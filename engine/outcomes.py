"""The outcomes of a game in which the whole table succeeds or fails, and the words that reports use for them."""

from dataclasses import dataclass, fields

_LONGEST_WORDS = 60


@dataclass(frozen=True)
class Outcomes:
    """A game's two outcomes, as `Result.outcome` gives them, with the words for them.

    Only `success` and `failure` are needed. Each text that is left out is made from those two. All of them are shown as
    plain text. The examples are from a game about a prison break.
    """

    # "escaped" and "caught". Replays and result lines store these, so they must never change.
    success: str
    failure: str
    # The title of the standings' column for the share of successes: "Gang escaped".
    column: str = ""
    # What goes before "in 40% of the matches": "the gang escaped".
    succeeded: str = ""
    # What goes after "the share of": "escapes".
    successes: str = ""
    # How the end of one match is announced: "the gang is free" and "the gang is behind bars".
    after_success: str = ""
    after_failure: str = ""

    def __post_init__(self) -> None:
        for field in fields(self):
            words = getattr(self, field.name)
            if not isinstance(words, str) or not words.isprintable() or len(words) > _LONGEST_WORDS:
                raise ValueError(f"Outcomes.{field.name} must be one line of up to {_LONGEST_WORDS} characters")
        if not self.success or not self.failure or self.success == self.failure:
            raise ValueError("Outcomes needs two different words for success and failure")

        fall_backs = {
            "column": self.short_column,
            "succeeded": f"the outcome was {self.success}",
            "successes": f"matches with the outcome {self.success}",
            "after_success": f"the outcome is {self.success}",
            "after_failure": f"the outcome is {self.failure}",
        }
        for name, words in fall_backs.items():
            if not getattr(self, name):
                # A frozen dataclass refuses ordinary assignment, even from itself.
                object.__setattr__(self, name, words)

    @property
    def short_column(self) -> str:
        """The column's title where there is room for only one word."""
        return capitalized(self.success)

    def announcement(self, outcome: str) -> str:
        """Says how one match ended, as a clause with no capital and no full stop."""
        return self.after_success if outcome == self.success else self.after_failure


def capitalized(words: str) -> str:
    """Makes the first letter a capital. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


# A game that states no outcomes may still return these two. Published plug-ins do, and stored results hold them.
DEFAULT_OUTCOMES = Outcomes(success="held", failure="fallen")
