"""`arena submit`: sends a bot to a server."""

import click

from arena.base.errors import ArenaError
from arena.cli import options


@click.command("submit", short_help="Send a bot to a server.")
@click.argument("bot", shell_complete=options.complete_bot)
@options.entrant
@click.option(
    "--name", metavar="NAME", help="Its name on the ladder. By default, your own. The same name is a new version."
)
def command(bot: str, server: str, token: str, name: str | None) -> None:
    """Upload BOT, and wait while the server builds and checks it. The exit status is 1 if it is refused."""
    from arena.base.terminal import say
    from arena.client.client import Client
    from arena.client.submitting import submit
    from arena.programs.finding import find_bot

    verdict = submit(Client(server, token), find_bot(bot), name)
    say(verdict.log.rstrip())
    if not verdict.is_accepted:
        raise ArenaError("The bot was not accepted. Any earlier version plays on.")
    say(f"Accepted as {verdict.bot}.", "bold green")
