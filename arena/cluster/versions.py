"""Dask's parts must have one version. Where they differ, its calls fail in ways that look like a lost connection."""

import asyncio
from concurrent.futures import CancelledError
from importlib.metadata import version

import trio
from distributed.core import rpc

from arena.base.errors import WrongCall
from arena.cluster.address import Cluster

# What Dask raises for a connection that is down. Anything else is worth telling.
CONNECTION_TROUBLE = (OSError, CancelledError, trio.TooSlowError)
_SECONDS_TO_CONNECT = 3
_SECONDS_TO_ANSWER = 30


class MixedVersions(WrongCall):
    """The scheduler runs another version of Dask than this machine."""


async def require_same_dask(cluster: Cluster, role: str) -> None:
    """Runs on asyncio. It asks without a `Client`, which cannot even connect to some other versions."""
    arguments = cluster.security().get_connection_args(role)
    async with rpc(cluster.address, connection_args=arguments, timeout=_SECONDS_TO_CONNECT) as scheduler:
        versions = await asyncio.wait_for(scheduler.versions(), _SECONDS_TO_ANSWER)
    theirs = versions["packages"]["distributed"]
    ours = version("distributed")
    if theirs != ours:
        raise MixedVersions(
            f"The scheduler at {cluster.address} runs Dask {theirs}, and this machine {ours}. Install one version on "
            f"every machine, for example with: pip install distributed=={max(ours, theirs, key=_numbers)}"
        )


def _numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(".") if part.isdecimal()]
