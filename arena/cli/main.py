"""The `arena` command. A subcommand's file is imported only when it is needed, and its work only when it runs."""

import os
import sys
from importlib import import_module

import click

from arena.base.errors import ArenaError
from arena.base.plain_text import plain_lines
from arena.system.commands import prepare_streams

# In the order that --help lists them. Each is the `command` of the module of that name.
_COMMANDS = (
    "demo",
    "play",
    "new",
    "check",
    "match",
    "duel",
    "tune",
    "replay",
    "report",
    "requests",
    "compare",
    "ladder",
    "watch",
    "serve",
    "submit",
    "entry",
    "join",
    "tournament",
    "worker",
    "rate",
    "cards",
    "doctor",
)


class _Commands(click.Group):
    """Imports a subcommand's module only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"arena.cli.{cmd_name}").command if cmd_name in _COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="honey-arena", prog_name="Honey Arena")
def arena() -> None:
    """Honey Arena: a referee, Elo ladder and dashboard for board-game bots."""


def main() -> None:
    """Runs the command, and turns every error that a user can mend into a message and an exit status."""
    prepare_streams()
    try:
        try:
            arena(prog_name="arena")
        finally:
            sys.stdout.flush()
    except ArenaError as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        # Python flushes stdout again on its way out, which would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}. Check the path, its permissions and the free disk space.", 1)
    except Exception as error:
        from ladder.database import StoreError

        if not isinstance(error, StoreError):
            raise
        _fail(str(error), 1)


def _fail(message: str, status: int) -> None:
    click.echo(f"Error: {plain_lines(message)}", err=True)
    sys.exit(status)
