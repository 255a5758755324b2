"""A server behind proxies, all of them on loopback."""

import os
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest

from arena.base.errors import ArenaError
from arena.client.client import Client
from arena.client.guest import Guest
from arena.competition.replay_source import one_replay
from tests.support import arena, eventually, make_ladder
from tests.support.serving import serving
from tests.support.terminal import in_terminal


class MockProxy(socketserver.ThreadingTCPServer):
    """Passes requests on to one port, whatever host they name, unless it has a `refusal` for their method."""

    daemon_threads = True

    def __init__(self, port, refusals):
        super().__init__(("127.0.0.1", 0), Passing)
        self.port, self.refusals = port, refusals
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.methods = []
        self.tunnels = []

    def cut_tunnels(self):
        while self.tunnels:
            with suppress(OSError):
                self.tunnels.pop().shutdown(socket.SHUT_RDWR)


class Passing(socketserver.BaseRequestHandler):
    def handle(self):
        head = b""
        while b"\r\n\r\n" not in head and (chunk := self.request.recv(1 << 16)):
            head += chunk
        method, target, rest = head.split(b" ", 2)
        self.server.methods.append(method.decode())
        if refusal := self.server.refusals.get(method.decode()):
            self.request.sendall(f"HTTP/1.1 {refusal}\r\nContent-Length: 13\r\n\r\n<html></html>".encode())
            return
        with socket.create_connection(("127.0.0.1", self.server.port)) as upstream, suppress(OSError):
            if method == b"CONNECT":
                self.server.tunnels.append(self.request)
                self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                upstream.sendall(b" ".join([method, urlsplit(target)._replace(scheme=b"", netloc=b"").geturl(), rest]))
            other = {upstream: self.request, self.request: upstream}
            while chunk := (ready := select.select(other, [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(chunk)


@contextmanager
def proxy(port=None, **refusals):
    with MockProxy(port, refusals) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(autouse=True)
def no_proxy_of_the_machine(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def server(tmp_path):
    with serving(make_ladder(tmp_path / "club", ["random", "greedy"]), pace="50ms") as running:
        yield running


@pytest.mark.slow
def test_requests_and_websockets_take_the_same_way(server, tmp_path, monkeypatch):
    with proxy(server.port) as right, proxy(server.port) as wrong:
        monkeypatch.setenv("http_proxy", right.url.removeprefix("http://"))
        monkeypatch.setenv("https_proxy", wrong.url)
        monkeypatch.setenv("socks_proxy", wrong.url.replace("http", "socks5"))
        arena("join", server.url, "--bot", "random", "--replay", tmp_path / "replay")
        assert [seat.fault for seat in one_replay(tmp_path / "replay", None).seats] == [None, None]
        assert set(right.methods) == {"GET", "POST", "CONNECT"}
        with in_terminal("watch", server.url) as terminal:
            terminal.wait_for("running, ")
        assert right.methods.count("CONNECT") > 1
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert Client(server.url).proxy is None
    assert wrong.methods == []


@pytest.mark.slow
def test_a_guest_sees_the_line_drop_and_come_back(server, monkeypatch):
    with proxy(server.port) as between:
        monkeypatch.setenv("http_proxy", between.url)
        with in_terminal("join", server.url, "--against", "random") as terminal:
            terminal.wait_for(" s left")
            between.refusals["CONNECT"] = "502 Bad Gateway"
            between.cut_tunnels()
            terminal.wait_for("reconnecting…")
            between.refusals.clear()
            eventually(lambda: "reconnecting" not in (text := terminal.text()) and " s left" in text)


@pytest.mark.slow
def test_the_dashboard_says_why_it_has_no_live_matches(server, monkeypatch):
    with proxy(server.port, CONNECT="403 Forbidden") as between:
        monkeypatch.setenv("http_proxy", between.url)
        with in_terminal("watch", server.url, columns=200) as terminal:
            terminal.wait_for("no live matches")
            terminal.wait_for("403 Forbidden")


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("socks5h://ann:secret@127.0.0.1:1", "names a SOCKS proxy"),
        ("http://127.0.0.1:port", "is not a proxy's address"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_named(monkeypatch, address, complaint):
    monkeypatch.setenv("HTTP_PROXY", address)
    said = arena("join", "http://127.0.0.1:1", "--bot", "random", status=2).stderr
    assert f"HTTP_PROXY {complaint}" in said
    assert "secret" not in said


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        ("413 Request Entity Too Large", "client_max_body_size"),
        ("407 Proxy Authentication Required", "a name and a password"),
        ("403 Forbidden", "does not let you through"),
        ("429 Too Many Requests", "how often"),
        ("502 Bad Gateway", "may be restarting"),
        ("504 Gateway Time-out", "gave up waiting"),
        ("301 Moved\r\nLocation: https://127.0.0.1:1/api/me", "points to https://127.0.0.1:1. "),
    ],
)
def test_a_proxys_refusal_has_its_own_cure(refusal, advice):
    with proxy(GET=refusal) as front:
        client = Client(front.url)
        for call in (lambda: client.get("me"), Guest(client, "Ann", is_bot=True, table="t").receive):
            with pytest.raises(ArenaError, match=advice):
                call()


def test_a_proxy_that_hangs_up_on_a_large_upload_or_drops_the_upgrade():
    with proxy(POST="413 Request Entity Too Large", GET="400 Bad Request") as front:
        with pytest.raises(ArenaError, match="client_max_body_size"):
            Client(front.url).upload("submissions", bytes(9 << 20))
        with pytest.raises(ArenaError, match="does not pass WebSockets on"):
            Guest(Client(front.url), "Ann", is_bot=True, table="t").receive()


def test_a_refused_tunnel_names_the_proxy_without_its_password(monkeypatch):
    with proxy(CONNECT="407 Proxy Authentication Required") as between:
        monkeypatch.setenv("https_proxy", between.url.replace("//", "//ann:secret@"))
        client = Client("https://127.0.0.1:1")
        for call in (lambda: client.get("me"), Guest(client, "Ann", is_bot=True, table="t").receive):
            with pytest.raises(ArenaError, match=r"the proxy 127\.0\.0\.1:\d+ \(https_proxy\) answered 407"):
                call()
