"""Opens the dashboard. The analyst starts first, and rates the ladder while the screen's libraries load."""

from collections.abc import Callable
from pathlib import Path

from arena.competition.analysis.analyst_link import start_analyst
from arena.competition.ladders.layout import database_in


def run_dashboard(folder: Path, keep_going: Callable[[], bool] = lambda: True) -> None:
    """Shows a ladder's folder until the user quits, or `keep_going` returns False."""
    with start_analyst(database_in(folder)) as analyst:
        from arena.tui.app import run_screen
        from arena.tui.dashboard.screen import DashboardScreen
        from arena.tui.dashboard.source import LadderSource

        source = LadderSource(folder, analyst)
        run_screen(lambda: DashboardScreen(source, keep_going))


def run_remote_dashboard(url: str) -> None:
    """Shows a server's ladder until the user quits."""
    from arena.client.client import Client
    from arena.tui.app import run_screen
    from arena.tui.dashboard.remote_source import RemoteSource
    from arena.tui.dashboard.screen import DashboardScreen

    source = RemoteSource(Client(url))
    run_screen(lambda: DashboardScreen(source))
