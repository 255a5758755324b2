"""The question on screen, and how far the person has come with it."""

import math
from collections.abc import Callable


class Turn:
    def __init__(self, seat: int, question: int, actions: list[str], menu_of: Callable[[str], str]) -> None:
        self.seat, self.id = seat, question
        self.deadline = math.inf
        self.hint = ""
        self._menus: dict[str, list[str]] = {}
        for action in actions:
            self._menus.setdefault(menu_of(action), []).append(action)
        self._open(None)

    def _open(self, menu: str | None) -> None:
        self.menu, self.picked = menu, 0
        # What can be picked now: actions, and menus of several.
        self.options = self._menus[menu] if menu else list(self._menus)

    def confirm(self) -> str | None:
        """The action, or None if the pick was a menu, which is now open."""
        option = self.options[self.picked]
        if self.menu or self._menus[option] == [option]:
            return option
        self._open(option)
        return None

    def back(self) -> None:
        if menu := self.menu:
            self._open(None)
            self.picked = self.options.index(menu)

    def point_at(self, action: str) -> None:
        self._open(next((name for name, actions in self._menus.items() if action in actions and name != action), None))
        self.picked = self.options.index(action)
