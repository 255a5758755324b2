"""The feed on each side, and what guards its port on the portable one. Every socket here is the test's own."""

import asyncio
import json
import os
import shutil
import socket
import stat
from contextlib import ExitStack, contextmanager, suppress

import pytest
import trio

from arena.competition.feed import admission, publisher, viewing
from arena.competition.feed.backlog import MAX_BACKLOG_BYTES
from arena.model.playback import Frame, Progress
from arena.system.locks import locked
from tests.support import HONEY, arena, descendants, eventually, make_ladder, request, started
from tests.support.driving import connect_to_feed
from tests.support.terminal import in_terminal

MATCH = request("random", "random")


async def first_line_under_trio(folder):
    async with viewing.feed_for_trio(folder) as connection:
        received = b""
        while b"\n" not in received:
            received += await connection.recv(1 << 16)
    return json.loads(received.split(b"\n")[0])


async def first_line_under_asyncio(folder):
    async def read():
        async with viewing.feed_for_asyncio(folder) as reader:
            return json.loads(await reader.readline())

    return await trio.to_thread.run_sync(asyncio.run, read())


each_reader = pytest.mark.parametrize("first_line", [first_line_under_trio, first_line_under_asyncio])


def address_in(folder):
    return json.loads((folder / "feed.json").read_text())


def stranger_at(folder):
    return socket.create_connection(("127.0.0.1", address_in(folder)["port"]), timeout=30)


async def all_that_comes(connection):
    """Reads until the other end has closed."""

    def read():
        received = b""
        with suppress(ConnectionResetError):
            while chunk := connection.recv(1 << 20):
                received += chunk
        return received

    return await trio.to_thread.run_sync(read)


@contextmanager
def another_program_named_in(folder, **changes):
    """Listens on a port, and writes the file of a run that had that port before."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        port = listener.getsockname()[1]
        document = {"version": 1, "port": port, "client_secret": "11" * 32, "server_secret": "22" * 32, **changes}
        (folder / "feed.json").write_text(json.dumps(document))
        yield listener


@each_reader
async def test_a_viewer_is_greeted_and_the_file_goes_with_the_feed(side, first_line, tmp_path):
    folder = tmp_path / ("a long name " * 10).strip()
    folder.mkdir()
    async with publisher.open_feed(folder, HONEY):
        assert os.listdir(folder) == ["feed.json" if side == "portable" else "feed.sock"]
        assert (await first_line(folder))["type"] == "hello"
    assert os.listdir(folder) == []
    with pytest.raises((FileNotFoundError, ConnectionRefusedError)):
        await first_line(folder)


async def test_each_run_has_secrets_of_its_own_in_a_private_file(portable, tmp_path):
    seen = set()
    for _ in range(2):
        async with publisher.open_feed(tmp_path, HONEY):
            assert stat.S_IMODE((tmp_path / "feed.json").stat().st_mode) == 0o600
            seen |= {address_in(tmp_path)["client_secret"], address_in(tmp_path)["server_secret"]}
            with stranger_at(tmp_path) as connection:
                assert connection.getpeername()[0] == "127.0.0.1"
    assert len(seen) == 4


@pytest.mark.parametrize("says", ["nothing", "half of the secret", "a wrong secret", "the referee's secret"])
async def test_a_stranger_gets_nothing_and_is_closed(says, portable, tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "SECONDS_TO_GIVE_SECRET", 0.1)
    async with publisher.open_feed(tmp_path, HONEY) as feed:
        feed.started(MATCH)
        words = {
            "nothing": b"",
            "half of the secret": bytes.fromhex(address_in(tmp_path)["client_secret"])[:16],
            "a wrong secret": b"GET / HTTP/1.1\r\n" * 100,
            "the referee's secret": bytes.fromhex(address_in(tmp_path)["server_secret"]),
        }
        with stranger_at(tmp_path) as stranger:
            stranger.sendall(words[says])
            assert await all_that_comes(stranger) == b""


async def test_a_secret_may_come_in_pieces(portable, tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "SECONDS_TO_GIVE_SECRET", 600)
    async with publisher.open_feed(tmp_path, HONEY):
        secret = bytes.fromhex(address_in(tmp_path)["client_secret"])
        with stranger_at(tmp_path) as viewer:
            viewer.sendall(secret[:5])
            # The referee has read the first piece by the time that it greets a later viewer.
            await first_line_under_trio(tmp_path)
            viewer.sendall(secret[5:])
            answer = await trio.to_thread.run_sync(viewer.recv, 32, socket.MSG_WAITALL)
        assert answer.hex() == address_in(tmp_path)["server_secret"]


async def test_silent_strangers_do_not_keep_a_viewer_out(portable, tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "SECONDS_TO_GIVE_SECRET", 600)
    monkeypatch.setattr(admission, "MOST_WAITING", 3)
    monkeypatch.setattr(publisher, "MAX_VIEWERS", 3)
    with ExitStack() as stack:
        async with publisher.open_feed(tmp_path, HONEY):
            strangers = [stack.enter_context(stranger_at(tmp_path)) for _ in range(6)]
            assert (await first_line_under_trio(tmp_path))["type"] == "hello"
            assert await all_that_comes(strangers[0]) == b""
        assert await all_that_comes(strangers[-1]) == b""


async def test_a_viewer_on_a_port_that_never_reads_is_dropped(portable, tmp_path):
    bulky = Progress(MATCH.match, [Frame({"filler": "x" * 100_000}, [], [], None, [])], [])
    async with publisher.open_feed(tmp_path, HONEY) as feed:
        with await trio.to_thread.run_sync(connect_to_feed, tmp_path) as viewer:
            viewer.settimeout(30)
            feed.started(MATCH)
            for _ in range(60):
                await feed.progressed(bulky)
            # The referee has judged the first viewer by the time that it greets a second.
            await first_line_under_trio(tmp_path)
            assert len(await all_that_comes(viewer)) < MAX_BACKLOG_BYTES


@each_reader
async def test_a_stale_file_leads_to_no_connection_and_the_next_run_replaces_it(first_line, portable, tmp_path):
    with another_program_named_in(tmp_path) as other:
        with pytest.raises(ConnectionRefusedError):
            await first_line(tmp_path)
        with pytest.raises(BlockingIOError):
            other.accept()
        async with publisher.open_feed(tmp_path, HONEY):
            assert (await first_line(tmp_path))["type"] == "hello"


@each_reader
@pytest.mark.parametrize("does", ["echoes", "sends a feed", "hangs up", "says nothing"])
async def test_another_program_on_the_port_is_not_trusted(does, first_line, portable, tmp_path, nursery, monkeypatch):
    """The referee may die, and its port be taken, just after the viewer has found the file locked."""
    monkeypatch.setattr(viewing, "SECONDS_FOR_REFEREE_TO_ANSWER", 0.2 if does == "says nothing" else 60)
    hello = b'{"type":"hello","version":1,"game":"honey","mode":"standard"}\n'

    async def answer(listener):
        await trio.lowlevel.wait_readable(listener)
        with trio.socket.from_stdlib_socket(listener.accept()[0]) as connection:
            heard = await connection.recv(32)
            if does == "hangs up":
                return
            if does != "says nothing":
                await connection.send(heard + hello if does == "echoes" else hello * 2)
            await trio.sleep_forever()

    with another_program_named_in(tmp_path) as other, locked(tmp_path / "feed.json", ""):
        nursery.start_soon(answer, other)
        with pytest.raises((ConnectionError, TimeoutError)):
            await first_line(tmp_path)


@pytest.mark.parametrize(
    "damage", [{"version": 2}, {"port": 70_000}, {"port": "80"}, {"server_secret": ""}, {"client_secret": None}]
)
async def test_a_damaged_file_is_refused(damage, portable, tmp_path):
    with (
        another_program_named_in(tmp_path, **damage),
        locked(tmp_path / "feed.json", ""),
        pytest.raises(OSError, match="damaged"),
    ):
        await first_line_under_trio(tmp_path)


@pytest.mark.slow
def test_the_dashboard_follows_a_killed_run_and_the_next_and_no_copy_leads_to_it(portable, tmp_path):
    folder = make_ladder(tmp_path / "ladder", ["random", "greedy"])
    with in_terminal("watch", folder) as terminal:
        with started("ladder", "run", folder, "-j", 1, "--pace", "50ms") as run:
            terminal.wait_for("1 in play")
            arena("ladder", "backup", folder, tmp_path / "backup")
            assert not list((tmp_path / "backup").glob("feed*"))
            shutil.copy(folder / "feed.json", tmp_path / "backup")
            with pytest.raises(ConnectionRefusedError):
                connect_to_feed(tmp_path / "backup")
            run.kill()
        terminal.wait_for("the referee has stopped")
        assert (folder / "feed.json").exists()
        with started("ladder", "run", folder, "-j", 1, "--pace", "50ms"):
            terminal.wait_for("running, ")
    eventually(lambda: not descendants())
