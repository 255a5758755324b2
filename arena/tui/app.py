"""What every screen shares: themes, help, and the command palette."""

import gc
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import platformdirs
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen, Screen

from arena.base.errors import ArenaError
from arena.base.plain_text import plain_lines
from arena.tui.dialogs import Page
from arena.tui.palette import GOLD, ON_DARK, ON_LIGHT, THEMES
from arena.tui.terminal_guard import TerminalGuard, guarding_terminal


class ArenaScreen(Screen[Any]):
    def complain(self, problem: object) -> None:
        self.notify(plain_lines(str(problem)), severity="error", timeout=12, markup=False)

    def action_leave(self) -> None:
        """Back to the screen before, or out of the program."""
        if len(self.app.screen_stack) > 2:
            self.dismiss()
        else:
            self.app.exit()


class ArenaApp(App[None]):
    TITLE = "Honey Arena"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", key_display="?"),
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
    ]

    def __init__(self, first_screen: Callable[[], ArenaScreen], guard: TerminalGuard | None = None) -> None:
        super().__init__()
        self._guard = guard
        self._first_screen = first_screen
        self._theme_file = platformdirs.user_state_path("honey-arena") / "theme"

    def on_mount(self) -> None:
        for theme in THEMES:
            self.register_theme(theme)
        chosen = ""
        with suppress(OSError, ValueError):
            chosen = self._theme_file.read_text().strip()
        self.theme = chosen if chosen in self.available_themes else THEMES[0].name
        self.watch(self, "theme", self._remember_theme, init=False)
        self.push_screen(self._first_screen())
        if self._guard:
            self.set_interval(0.1, self._stop_if_told)

    def _stop_if_told(self) -> None:
        if self._guard and self._guard.must_stop:
            self.exit()

    def _remember_theme(self) -> None:
        with suppress(OSError):
            self._theme_file.parent.mkdir(parents=True, exist_ok=True)
            self._theme_file.write_text(self.theme)

    def get_css_variables(self) -> dict[str, str]:
        return {**super().get_css_variables(), **(ON_DARK if self.current_theme.dark else ON_LIGHT)}

    def _keys(self, screen: Screen[Any]) -> list[Binding]:
        active = {each.binding.action: each.binding for each in reversed(screen.active_bindings.values())}
        return [binding for binding in reversed(active.values()) if binding.tooltip]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for node, binding, _, _ in screen.active_bindings.values():
            if binding in self._keys(screen):
                yield SystemCommand(
                    binding.description, binding.tooltip, partial(self.run_action, binding.action, node)
                )
        yield from super().get_system_commands(screen)

    def action_help(self) -> None:
        if isinstance(self.screen, ModalScreen):
            return
        keys = [(self.get_key_display(binding), binding.tooltip) for binding in self._keys(self.screen)]
        keys += [("tab", "Move to the next panel. The mouse works too."), ("^p", "Every command, and the themes.")]
        lines = [
            Content.assemble((f"{key:>7}  ", f"bold {GOLD}"), ("\n" + " " * 9).join(textwrap.wrap(words, 58)))
            for key, words in keys
        ]
        self.push_screen(Page("Help", Content("\n").join([Content(f"{self.screen.HELP or ''}\n"), *lines])))

    async def action_quit(self) -> None:
        """A screen with a game on it asks first."""
        if ask_first := getattr(self.screen, "action_ask_to_quit", None):
            ask_first()
        else:
            self.exit()


def run_screen(first_screen: Callable[[], ArenaScreen]) -> bool:
    """Returns with the terminal restored. False if a signal or the terminal's closing ended it: open no other."""
    with guarding_terminal() as guard:
        app = ArenaApp(first_screen, guard)
        # A full collection that walks the libraries' objects holds a key up for a tenth of a second.
        gc.freeze()
        try:
            app.run()
        except OSError:
            if not guard.notice_hangup():
                raise
    if app.return_code and not guard.must_stop:
        raise ArenaError("The screen failed, as shown above. Please report it.")
    return not guard.must_stop
