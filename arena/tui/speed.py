"""Holds the speed at which a match is shown."""

_FACTORS = (0.5, 1, 2, 4, 8)


class Speed:
    """One of a few fixed speeds, as a multiple of the normal one. It prints as "2x"."""

    def __init__(self) -> None:
        self._index = _FACTORS.index(1)

    @property
    def factor(self) -> float:
        return _FACTORS[self._index]

    def change(self, steps: int) -> None:
        """Goes that many speeds up, or down if `steps` is negative, and stops at either end."""
        self._index = max(0, min(len(_FACTORS) - 1, self._index + steps))

    def __str__(self) -> str:
        return f"{self.factor}x"
