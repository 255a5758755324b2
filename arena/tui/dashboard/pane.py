"""One tab of the dashboard."""

from textual.containers import Vertical

from arena.base.plain_text import plain
from arena.tui.dashboard.source import TROUBLES
from arena.tui.dashboard.watch import Watch
from ladder.standing import Entry


class Pane(Vertical):
    """Only the pane in sight is kept up to date."""

    def __init__(self, ladder: Watch) -> None:
        super().__init__()
        self.ladder = ladder

    async def after_refit(self) -> None:
        """There are new ratings, or the pane has come into sight."""

    def refresh_soon(self) -> None:
        """A newer call replaces one that is still waiting for its answer."""
        self.run_worker(self._refit_or_complain, exclusive=True)  # type: ignore[arg-type]

    async def _refit_or_complain(self) -> None:
        try:
            await self.after_refit()
        except TROUBLES as error:
            self.notify(plain(str(error)), severity="error", markup=False)

    def on_input_changed(self) -> None:
        self.refresh_soon()

    async def tick(self) -> None:
        """Ten times a second."""

    def matching(self, typed: str) -> list[Entry]:
        """The entries whose names hold any of the comma-separated texts. A whole name picks only itself."""
        entries = self.ladder.entries or []
        parts = {part.strip().casefold() for part in typed.split(",")} - {""}
        names = [entry.standing.bot.casefold() for entry in entries]
        pieces = parts.difference(names)
        return [
            entry
            for entry, name in zip(entries, names, strict=True)
            if not parts or name in parts or any(piece in name for piece in pieces)
        ]
