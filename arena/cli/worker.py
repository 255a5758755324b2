"""`arena worker`."""

from typing import Any

import click

from arena.cli import options

# A worker does not know the tables that it will be sent, so by default it keeps a core for each seat of four.
_USUAL_SEATS = 4


@click.command("worker", short_help="Play matches for a ladder on another machine.")
@click.argument("scheduler", metavar="ADDRESS")
@options.jobs
@options.tls
@options.readable
def command(scheduler: str, jobs: int | None, readable: tuple[str, ...], **flags: Any) -> None:
    """Join the Dask scheduler at ADDRESS, and play what it sends until stopped."""
    from arena.cluster.address import choose_cluster
    from arena.system.cores import default_jobs
    from arena.system.signals import run_until_stopped
    from arena.system.which import require_linux

    require_linux("arena worker", "To use more of this machine, give -j to the command that plays.")
    # This says so if Dask is not installed, so it comes before Dask is imported.
    cluster = choose_cluster(scheduler, flags["tls_ca"], flags["tls_cert"], flags["tls_key"])
    from arena.cluster.worker import work

    run_until_stopped(lambda: work(cluster, jobs or default_jobs(_USUAL_SEATS), readable))
