import click

from arena.cli import options
from arena.errors import ArenaError


@click.command("submit", short_help="Send a bot to a server.")
@click.argument("bot", shell_complete=options.complete_bot)
@options.entrant
@click.option(
    "--name", metavar="NAME", help="Its name on the ladder. By default, your own. The same name is a new version."
)
def command(bot: str, server: str, token: str, name: str | None) -> None:
    """Upload BOT, and wait while the server builds and checks it. The exit status is 1 if it is refused."""
    from arena.programs.finding import find_bot
    from arena.remote.client import Client
    from arena.remote.submitting import submit
    from arena.reports.terminal import say

    verdict = submit(Client(server, token), find_bot(bot), name)
    say(verdict["log"].rstrip())
    if verdict["state"] != "accepted":
        raise ArenaError("The bot was not accepted. Any earlier version plays on.")
    say(f"Accepted as {verdict['bot']}.", "bold green")
