"""What an organizer can do from the dashboard. Each goes through the ladder's store, as the commands do."""

import asyncio
import tempfile
from pathlib import Path

from arena.base.errors import ArenaError, WrongCall
from arena.base.plain_text import plain
from arena.human import setup
from arena.human.link import open_link
from arena.model.match import MatchRecord
from arena.system.children import Child
from arena.tui.app import ArenaScreen
from arena.tui.dashboard.source import LadderSource
from arena.tui.dashboard.watch import Watch
from arena.tui.dialogs import Ask, Confirm
from arena.tui.replay_viewer import ReplayScreen
from ladder.standing import Entry


def _own(ladder: Watch) -> LadderSource:
    if not isinstance(ladder.source, LadderSource):
        raise WrongCall("Only the organizer can do that, on the ladder's own machine.")
    return ladder.source


async def toggle_pause(ladder: Watch) -> None:
    source = _own(ladder)
    if not ladder.on_air.running:
        raise WrongCall("The referee is not running. Start it with: arena ladder run DIR")
    await source.with_ladder(lambda folder: folder.store.set_paused(not folder.store.paused()))


async def add_bot(screen: ArenaScreen, ladder: Watch) -> None:
    source = _own(ladder)
    words = "A bundled bot's name, a folder with a bot.toml, a script or a command."
    typed = await screen.app.push_screen_wait(Ask("Add a bot", words, "bot", "name on the ladder (optional)"))
    if not typed or not typed[0]:
        return
    bot, name = typed
    screen.notify(f"Adding {plain(bot)}…", markup=False, timeout=2)
    said = await _add_in_a_process(source.folder, bot, name)
    screen.notify(plain(said), markup=False)


async def _add_in_a_process(folder: Path, bot: str, name: str) -> str:
    """Runs `arena ladder add`, and returns what it printed. A build may take minutes, and writes to the terminal."""
    flags = [f"--name={name}"] if name else []
    with (
        tempfile.TemporaryFile("w+", errors="replace") as said,
        tempfile.TemporaryFile("w+", errors="replace") as complaints,
        Child("arena.cli.main", "ladder", "add", *flags, "--", folder, bot, stdout=said, stderr=complaints) as adding,
    ):
        while adding.status() is None:
            await asyncio.sleep(0.05)
        if adding.status():
            complaints.seek(0)
            raise ArenaError(complaints.read().strip()[:800])
        said.seek(0)
        return said.read().strip()


async def retire(screen: ArenaScreen, ladder: Watch, entry: Entry | None) -> None:
    source = _own(ladder)
    if entry is None:
        raise WrongCall("Mark a bot in the standings first.")
    name, retired = entry.standing.bot, entry.listing.retired
    title = f"Let {name} play again?" if retired else f"Retire {name}?"
    words = (
        "It is paired again from the next match."
        if retired
        else "It plays no more matches. Its results and rating stay."
    )
    if await screen.app.push_screen_wait(Confirm(title, words)):
        await source.with_ladder(lambda folder: folder.retire(name, not retired))


async def challenge(screen: ArenaScreen, ladder: Watch) -> None:
    source = _own(ladder)
    words = "An unrated match, by this ladder's rules. Name a bot for each seat."
    seats = await source.with_ladder(lambda folder: folder.ruleset.load().table_sizes[-1])
    typed = await screen.app.push_screen_wait(Ask("Challenge", words, *(f"seat {seat}" for seat in range(seats))))
    if not (names := list(filter(None, typed or []))):
        return
    game_setup = await asyncio.to_thread(setup.challenge, source.folder, names)
    screen.notify("The challenge is on. Its replay opens when it is over.", timeout=3)
    async with open_link(game_setup) as link:
        while not isinstance(record := await link.receive(), MatchRecord):
            pass
    screen.app.push_screen(ReplayScreen(record, source.folder))
