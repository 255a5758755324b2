"""HTTP and WebSockets over real sockets on loopback, in front of a small application."""

import http.client
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest
import trio
from quart import request, websocket
from quart_trio import QuartTrio
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from arena.model.protocol import MAX_LINE_BYTES
from arena.server.connections import peer, requests
from arena.server.connections.listening import listen

GET = b"GET /echo HTTP/1.1\r\nHost: x\r\n\r\n"
HANDSHAKE = (
    b"GET /%b HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n%b\r\n"
)


@pytest.fixture
async def site(nursery):
    app = QuartTrio(__name__)
    site = SimpleNamespace(began=trio.Event(), ended=trio.Event())

    @app.route("/echo", methods=["GET", "POST"])
    async def echo():
        return b"<" + await request.get_data() + b">"

    @app.get("/wait")
    async def wait():
        site.began.set()
        try:
            await trio.sleep_forever()
        finally:
            site.ended.set()

    @app.websocket("/socket")
    async def echo_messages():
        while True:
            await websocket.send(await websocket.receive())

    @app.websocket("/flood")
    async def flood():
        try:
            for _ in range(1000):
                await websocket.send("x" * 50_000)
        except trio.Cancelled:
            site.ended.set()
            raise

    async def application(scope, receive, send):
        if scope["path"] == "/bug":
            raise RuntimeError("a bug")
        await app(scope, receive, send)

    listener = listen("127.0.0.1", 0, None)
    site.port = listener.bound.getsockname()[1]
    nursery.start_soon(listener.serve, application)
    return site


async def read_all(stream):
    with trio.fail_after(30):
        return b"".join([chunk async for chunk in stream])


async def answer_to(site, data):
    async with await trio.open_tcp_stream("127.0.0.1", site.port) as stream:
        await stream.send_all(data)
        return await read_all(stream)


def closing_after(head):
    return head.replace(b"Host: x", b"Host: x\r\nConnection: close")


async def test_one_connection_carries_requests_of_every_shape(site):
    def talk():
        answers = []
        with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as client:
            client.connect()
            first_socket = client.sock
            for method, body in (("GET", None), ("HEAD", None), ("POST", b"x" * 200_000), ("POST", iter([b"a", b"b"]))):
                client.request(method, "/echo", body)
                answers.append(client.getresponse().read())
            assert client.sock is first_socket
        return answers

    assert await trio.to_thread.run_sync(talk) == [b"<>", b"", b"<" + b"x" * 200_000 + b">", b"<ab>"]


async def test_requests_that_are_sent_together_are_all_answered(site):
    assert (await answer_to(site, GET * 3 + closing_after(GET))).count(b"HTTP/1.1 200 ") == 4


async def test_a_client_that_asks_first_is_told_to_send_its_body(site):
    head = b"POST /echo HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
    async with await trio.open_tcp_stream("127.0.0.1", site.port) as stream:
        await stream.send_all(closing_after(head))
        assert (await stream.receive_some()).startswith(b"HTTP/1.1 100 ")
        await stream.send_all(b"hi")
        assert (await read_all(stream)).endswith(b"<hi>")


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"\0\r\n\r\n", 400),
        (b"GET /echo HTTP/1.1\r\nX: " + b"x" * 20_000, 431),
        (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 505),
        (b"POST /echo HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nnonsense\r\n", 400),
        (HANDSHAKE % (b"socket", b"Sec-WebSocket-Protocol: \xff\r\n"), 400),
        (HANDSHAKE % (b"socket", b"Sec-WebSocket-Extensions: permessage-deflate; server_max_window_bits=x\r\n"), 400),
        (HANDSHAKE.replace(b"Version: 13", b"Version: 12") % (b"socket", b""), 400),
    ],
    ids=["garbage", "long head", "HTTP/2", "bad chunk", "odd header", "odd compression", "old version"],
)
async def test_a_malformed_request_is_refused_and_not_logged(site, capsys, data, status):
    assert (await answer_to(site, data)).startswith(b"HTTP/1.1 %d " % status)
    assert not capsys.readouterr().err


async def test_a_bug_in_the_application_ends_only_its_own_connection(site, capsys):
    assert (await answer_to(site, GET.replace(b"echo", b"bug"))).startswith(b"HTTP/1.1 500 ")
    assert (await answer_to(site, closing_after(GET))).endswith(b"<>")
    assert "RuntimeError: a bug" in capsys.readouterr().err


async def test_a_client_that_never_finishes_its_head_is_dropped(site, monkeypatch):
    monkeypatch.setattr(requests, "HEAD_SECONDS", 0.1)
    assert await answer_to(site, GET[:-2]) == b""


async def test_work_for_a_client_that_hangs_up_is_cancelled(site):
    with trio.fail_after(30):
        async with await trio.open_tcp_stream("127.0.0.1", site.port) as stream:
            await stream.send_all(GET.replace(b"echo", b"wait"))
            await site.began.wait()
        await site.ended.wait()


async def test_a_client_that_does_not_read_is_dropped(site, monkeypatch):
    monkeypatch.setattr(peer, "SEND_PATIENCE", 0.1)
    with socket.create_connection(("127.0.0.1", site.port)) as client, trio.fail_after(15):
        client.sendall(HANDSHAKE % (b"flood", b""))
        await site.ended.wait()


@pytest.mark.parametrize("compression", ["deflate", None])
async def test_a_websocket_carries_messages_up_to_the_limit(site, compression):
    def talk():
        with connect(f"ws://127.0.0.1:{site.port}/socket", compression=compression, proxy=None) as client:
            for message, echo in (("é", "é"), (b"\xff", b"\xff"), (["a", "b"], "ab"), ("x" * MAX_LINE_BYTES,) * 2):
                client.send(message)
                assert client.recv(30) == echo
            assert client.ping().wait(30)
            client.send("x" * (MAX_LINE_BYTES + 1))
            with pytest.raises(ConnectionClosed, match="1009"):
                client.recv(30)
        with pytest.raises(InvalidStatus, match="404"):
            connect(f"ws://127.0.0.1:{site.port}/nowhere", proxy=None)

    await trio.to_thread.run_sync(talk)
