"""Keeps the question on screen, and how far the person has come with it."""

import math
from collections.abc import Callable


class Turn:
    """One question. Where the game groups its actions into menus, the person first picks a menu and then an action."""

    def __init__(self, seat: int, question: int, actions: list[str], menu_of: Callable[[str], str]) -> None:
        self.seat = seat
        self.id = question
        # On `time.monotonic`.
        self.deadline = math.inf
        self.hint = ""
        # An action that belongs to no menu stands here alone, under its own name.
        self._menus: dict[str, list[str]] = {}
        for action in actions:
            self._menus.setdefault(menu_of(action), []).append(action)
        self._open(None)

    def _open(self, menu: str | None) -> None:
        """Lists a menu's actions. None lists the menus, and the actions that belong to none."""
        self.menu = menu
        self.options = self._menus[menu] if menu else list(self._menus)
        # An index into `options`.
        self.picked = 0

    @property
    def picked_option(self) -> str:
        return self.options[self.picked]

    def confirm(self) -> str | None:
        """Returns the picked action. If a menu is picked, it opens that menu and returns None."""
        option = self.picked_option
        if self.menu or self._menus[option] == [option]:
            return option
        self._open(option)
        return None

    def back(self) -> None:
        """Closes the open menu, and leaves it picked."""
        menu = self.menu
        if menu:
            self._open(None)
            self.picked = self.options.index(menu)

    def point_at(self, action: str) -> None:
        """Picks the action, and opens its menu if it has one."""
        self._open(self._menu_with(action))
        self.picked = self.options.index(action)

    def _menu_with(self, action: str) -> str | None:
        for menu, actions in self._menus.items():
            if action in actions and menu != action:
                return menu
        return None
