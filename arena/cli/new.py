import shlex
from pathlib import Path

import click

from arena.cli import options
from arena.workshop.kits import LANGUAGES, create_bot
from engine.catalog import DEFAULT_GAME


@click.command("new", short_help="Start a bot from a kit, in one of five languages.")
@click.argument("folder", type=options.FOLDER)
@click.option(
    "-l", "--language", type=click.Choice(LANGUAGES, case_sensitive=False), default="python", show_default=True
)
@options.game_name
def command(folder: Path, language: str, game: str) -> None:
    """Make a working bot in FOLDER, with one function to edit."""
    from arena.base.terminal import say, warn
    from arena.programs.finding import bundled_names
    from arena.sandbox.toolchains import examine_toolchain

    create_bot(folder, language, game)
    source, _ = LANGUAGES[language]
    bot = shlex.quote(f"./{folder}" if str(folder).lower() in bundled_names() else str(folder))
    bot = bot if game == DEFAULT_GAME else f"--game {game} {bot}"
    say(f"Made a bot. Edit `choose` in {folder / source}, then:\n")
    say(f"  arena match {bot} greedy\n  arena check {bot}\n  arena duel {bot} greedy")
    toolchain = examine_toolchain(language, None)
    if not toolchain.works:
        warn(f"\nIt cannot play yet: {toolchain.words}.")
