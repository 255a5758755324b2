"""Runs the server, and beside it the referee, as a process of its own that no crowd can slow."""

import resource
import shlex
import socket
import ssl
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import hypercorn.trio
import trio
from hypercorn.config import Config

from arena.base.errors import ArenaError, WrongCall
from arena.base.signals import run_until_stopped
from arena.base.terminal import say, warn
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN
from arena.competition.tournament.folder import as_it_stands, read_charter
from arena.competition.tournament.sealed import check_settings
from arena.model.protocol import MAX_LINE_BYTES
from arena.server.app import make_app
from arena.server.connections import SEND_PATIENCE, guard_connections
from arena.server.ladder_reader import LadderReader
from arena.server.refereeing import RefereeProcess
from arena.server.relay import Relay
from arena.server.submissions import Intake
from ladder.database import StoreError

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def serve(
    folder: Path, host: str, port: int, tls: tuple[Path, Path] | None, run_flags: list[str], accept_changes: bool
) -> None:
    with Ladder(folder) as ladder, ladder.sole_server(accept_changes=accept_changes):
        sandboxed = ladder.confinement.sandbox
        if (folder / PLAN).exists():
            # The referee would refuse these too, but only in the log, and again and again.
            charter = read_charter(folder)
            if not as_it_stands(charter, ladder.store).over:
                check_settings(ladder, charter)
        with closing(LadderReader(folder.resolve())) as reader:
            config, address = _listen(host, port, tls)
            say(f"Serving {folder} at {address}")
            if not sandboxed:
                warn("The sandbox is off, so submissions are refused.")
            if host not in _LOOPBACK and not tls:
                warn("Without TLS, tokens cross the network in the clear. Give --cert, or put a proxy in front.")
            if ladder.store.paused():
                warn(f"It is paused. To resume it, press p in: arena watch {shlex.quote(str(folder))}")
            run_until_stopped(lambda: _serve(ladder, reader, config, run_flags))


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


async def _serve(ladder: Ladder, reader: LadderReader, config: Config, run_flags: list[str]) -> None:
    intake = Intake(reader)
    relay = Relay(reader.folder)
    referee = RefereeProcess(reader.folder, run_flags)
    intake.take_up_the_unfinished()
    async with trio.open_nursery() as nursery:
        app = make_app(reader, intake, relay, ladder.settings, nursery, referee.problem)
        for work in (intake.examine_all, relay.follow_feed, referee.keep_running, partial(_watch_settings, ladder)):
            nursery.start_soon(work)
        guard_connections()
        await hypercorn.trio.serve(app, config)


async def _watch_settings(ladder: Ladder) -> None:
    while ladder.settings_watch:
        await trio.sleep(0.5)
        with suppress(StoreError):  # The routes and the referee report that.
            ladder.settings_watch.look()
