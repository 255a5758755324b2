"""Prints the points of `arena check` as they come."""

from textwrap import indent

from arena.base.terminal import say, show_point
from arena.workshop.conformance import Point


class CheckReport:
    """One fault often fails several points, so its evidence is shown only the first time."""

    def __init__(self) -> None:
        self._details_shown: set[str] = set()

    @property
    def conforms(self) -> bool:
        return not self._details_shown

    def show(self, point: Point) -> None:
        failure = point.failure
        if failure and failure.fault.detail in self._details_shown:
            show_point(point.mark, point.name, f"{point.words}, as above")
            return
        show_point(point.mark, point.name, point.words)
        if failure:
            self._details_shown.add(failure.fault.detail)
            say(indent(failure.explanation(), " " * 6))

    def show_verdict(self, bot: str) -> None:
        say(f"\n{bot} {'conforms' if self.conforms else 'does not conform'}.", "bold")
