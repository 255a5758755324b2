"""`arena serve`: serves a ladder or a tournament over HTTP."""

from pathlib import Path
from typing import Any

import click

from arena.cli import options


@click.command("serve", short_help="Keep a ladder playing, and serve it to entrants and spectators.")
@options.ladder_folder
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on. 0 takes any free one.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--cert", type=options.EXISTING_FILE, help="A TLS certificate chain, to serve HTTPS.")
@click.option("--key", type=options.EXISTING_FILE, help="Its private key, if that is a file of its own.")
@options.places
@options.pace
@options.accept_changes
def command(
    folder: Path, host: str, port: int, cert: Path | None, key: Path | None, accept_changes: bool, **flags: Any
) -> None:
    """Serve the ladder or tournament in DIR: web pages, a JSON API, submissions, spectators and guests."""
    from arena.base.extras import require_extra
    from arena.system.which import require_linux

    require_linux("arena serve", "To show a ladder from here, publish it as web pages: arena ladder publish DIR SITE")
    require_extra("server")
    from arena.server.connections.listening import TlsFiles
    from arena.server.serving import serve

    # The flags are for another process. They are checked here too, where a complaint is seen.
    options.chosen_places(flags, 2)
    run_flags = options.repeated_flags(click.get_current_context(), tuple(flags))
    tls = TlsFiles(cert, key or cert) if cert else None
    serve(folder, host, port, tls, run_flags, accept_changes)
