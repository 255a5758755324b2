"""Runs the server, and beside it the referee, as a process of its own that no crowd can slow."""

import resource
import socket
import ssl
from contextlib import closing
from functools import partial
from pathlib import Path

import hypercorn.trio
import trio
from hypercorn.config import Config

from arena.children import ended, start_module
from arena.errors import ArenaError, WrongCall
from arena.ladders.contest import Contest
from arena.ladders.folder import Ladder
from arena.ladders.layout import PLAN
from arena.protocol import MAX_LINE_BYTES
from arena.reports.terminal import say, warn
from arena.runner.stopping import run_until_stopped
from arena.server.app import make_app
from arena.server.books import Books
from arena.server.connections import SEND_PATIENCE, guard_connections
from arena.server.intake import Intake
from arena.server.relay import Relay

_RESTART_AFTER = 5
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def serve(folder: Path, host: str, port: int, tls: tuple[Path, Path] | None, run_flags: list[str]) -> None:
    with Ladder(folder) as ladder:
        contest, sandboxed = ladder.settings.contest, ladder.confinement.sandbox
        with ladder.sole_server(), closing(Books(folder.resolve())) as books:
            config, address = _listen(host, port, tls)
            say(f"Serving {folder} at {address}")
            if not sandboxed:
                warn("The sandbox is off, so submissions are refused.")
            if host not in _LOOPBACK and not tls:
                warn("Without TLS, tokens cross the network in the clear. Give --cert, or put a proxy in front.")
            run_until_stopped(lambda: _serve(books, contest, config, run_flags))


def _listen(host: str, port: int, tls: tuple[Path, Path] | None) -> tuple[Config, str]:
    config = Config()
    if tls:
        config.certfile, config.keyfile = map(str, tls)
        try:
            config.create_ssl_context()
        except ssl.SSLError as error:
            raise WrongCall(
                f"{tls[0]}: {error.reason or 'not a certificate with its key'}. Give PEM files that match."
            ) from None
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise ArenaError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Give another --port or --host."
        ) from None
    # The kernel would otherwise hold megabytes for each spectator that does not read.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 << 10)
    # So that an unanswered ping ends a line whose other end has vanished.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * SEND_PATIENCE)
    address = f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    config.bind, config.backlog = [f"fd://{listener.detach()}"], 1024
    config.websocket_max_message_size, config.websocket_ping_interval = MAX_LINE_BYTES, 20
    config.loglevel, config.include_server_header, config.alpn_protocols = "WARNING", False, ["http/1.1"]
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (65536 if most < 0 else min(most, 65536), most))
    return config, address


async def _serve(books: Books, contest: Contest, config: Config, run_flags: list[str]) -> None:
    intake, relay = Intake(books), Relay(books.folder)
    intake.take_up_the_unfinished()
    async with trio.open_nursery() as nursery:
        app = make_app(books, intake, relay, contest, nursery)
        for work in (intake.examine_all, relay.follow_feed, partial(_keep_playing, books.folder, run_flags)):
            nursery.start_soon(work)
        guard_connections()
        await hypercorn.trio.serve(app, config)


async def _keep_playing(folder: Path, flags: list[str]) -> None:
    words = ["tournament", "run"] if (tournament := (folder / PLAN).exists()) else ["ladder", "run", "--wait"]
    while await ended(start_module("arena", *words, "--json", *flags, folder)) or not tournament:
        warn(f"The referee has stopped. It starts again in {_RESTART_AFTER} seconds.")
        await trio.sleep(_RESTART_AFTER)
