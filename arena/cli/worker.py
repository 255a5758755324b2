from typing import Any

import click

from arena.cli import options


@click.command("worker", short_help="Play matches for a ladder on another machine.")
@click.argument("scheduler", metavar="ADDRESS")
@options.jobs
@options.tls
@options.readable
def command(readable: tuple[str, ...], **flags: Any) -> None:
    """Join the Dask scheduler at ADDRESS, and play what it sends until stopped."""
    from arena.base.signals import run_until_stopped

    # By default, a core for each seat of a table of four.
    places = options.chosen_places(flags, 4)
    assert places.cluster
    from arena.cluster.worker import work

    cluster = places.cluster
    run_until_stopped(lambda: work(cluster, places.jobs, readable))
