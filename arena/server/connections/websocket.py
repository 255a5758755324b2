"""Serves one WebSocket, from its handshake to its close."""

from collections import deque

import h11
import trio
from wsproto import WSConnection, events
from wsproto.connection import ConnectionState, ConnectionType
from wsproto.extensions import PerMessageDeflate
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import RemoteProtocolError

from arena.model.protocol import MAX_LINE_BYTES
from arena.server.connections.asgi import Application, Message, scope_of
from arena.server.connections.peer import Peer

_PING_EVERY = 20
# Compressed bytes can grow a thousandfold before a message's size is checked, so few are read at a time.
_READ_BYTES = 4096
_BAD_REQUEST = b"HTTP/1.1 400 \r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


def wants_websocket(request: h11.Request) -> bool:
    headers = dict(request.headers)
    options = [option.strip() for option in headers.get(b"connection", b"").lower().split(b",")]
    protocol = headers.get(b"upgrade", b"").lower()
    return request.method == b"GET" and b"upgrade" in options and protocol == b"websocket"


async def serve_websocket(application: Application, peer: Peer, request: h11.Request, early_bytes: bytes) -> None:
    """Returns when the WebSocket is closed. `early_bytes` are any that came behind the request's head."""
    protocol = WSConnection(ConnectionType.SERVER)
    try:
        protocol.initiate_upgrade_connection(list(request.headers), request.target)
    except (RemoteProtocolError, h11.ProtocolError, ValueError):
        await peer.send(_BAD_REQUEST)
        return
    if early_bytes:
        # A client must wait for the handshake's answer before it sends anything.
        await peer.send(_BAD_REQUEST)
        return
    scope = scope_of(request, peer)
    scope["type"] = "websocket"
    scope["scheme"] = "wss" if peer.is_secure else "ws"
    scope["subprotocols"] = []
    # This lets the application refuse with a whole HTTP response, which can give the reason.
    scope["extensions"] = {"websocket.http.response": {}}
    socket = _WebSocket(protocol, peer)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(socket.keep_pinging)
        await application(scope, socket.receive, socket.send)
        nursery.cancel_scope.cancel()
    await socket.close(CloseReason.INTERNAL_ERROR)
    if protocol.state is ConnectionState.LOCAL_CLOSING:
        await peer.linger()


class _WebSocket:
    """Translates between the application's messages and the frames on the connection."""

    def __init__(self, protocol: WSConnection, peer: Peer) -> None:
        self._protocol = protocol
        self._peer = peer
        self._is_announced = False
        self._accepted = trio.Event()
        self._events: deque[events.Event] = deque()

    async def keep_pinging(self) -> None:
        """Keeps a quiet connection in use, so that proxies leave it open, and a dead one is noticed."""
        while True:
            await trio.sleep(_PING_EVERY)
            await self._write_if_open(events.Ping())

    async def close(self, code: int, reason: str | None = None) -> None:
        """Tells the client that we close, unless either end has said so already."""
        await self._write_if_open(events.CloseConnection(code, reason))

    async def receive(self) -> Message:
        """Gives the application the client's next whole message."""
        if not self._is_announced:
            self._is_announced = True
            return {"type": "websocket.connect"}
        await self._accepted.wait()
        content = bytearray()
        while True:
            piece = await self._next_piece()
            if piece is None:
                return {"type": "websocket.disconnect", "code": CloseReason.ABNORMAL_CLOSURE}
            content += piece.data.encode() if isinstance(piece.data, str) else piece.data
            if len(content) > MAX_LINE_BYTES:
                await self.close(CloseReason.MESSAGE_TOO_BIG)
                return {"type": "websocket.disconnect", "code": CloseReason.MESSAGE_TOO_BIG}
            if not piece.message_finished:
                continue
            if isinstance(piece, events.TextMessage):
                return {"type": "websocket.receive", "bytes": None, "text": content.decode()}
            return {"type": "websocket.receive", "bytes": bytes(content), "text": None}

    async def _next_piece(self) -> events.TextMessage | events.BytesMessage | None:
        """Returns the next piece of a message, or None once the connection is closed. Pings are answered on the way."""
        while True:
            while not self._events:
                data = await self._peer.receive(_READ_BYTES)
                if not data:
                    return None
                self._protocol.receive_data(data)
                self._events.extend(self._protocol.events())
            event = self._events.popleft()
            if isinstance(event, events.TextMessage | events.BytesMessage):
                return event
            if isinstance(event, events.Ping):
                await self._write_if_open(event.response())
            elif isinstance(event, events.CloseConnection):
                # wsproto reports a malformed frame in this way too, and then the connection is still open.
                if self._protocol.state in (ConnectionState.REMOTE_CLOSING, ConnectionState.OPEN):
                    await self._write(event.response())
                return None

    async def send(self, message: Message) -> None:
        """Takes a message from the application."""
        match message["type"]:
            case "websocket.accept":
                await self._accept()
            case "websocket.send" if message.get("bytes") is not None:
                await self._write_if_open(events.BytesMessage(message["bytes"]))
            case "websocket.send":
                await self._write_if_open(events.TextMessage(message["text"]))
            case "websocket.close" if not self._accepted.is_set():
                await self._write(events.RejectConnection(403))
            case "websocket.close":
                await self.close(message.get("code", CloseReason.NORMAL_CLOSURE), message.get("reason"))
            case "websocket.http.response.start":
                await self._write(events.RejectConnection(message["status"], list(message["headers"]), has_body=True))
            case "websocket.http.response.body":
                is_last = not message.get("more_body")
                await self._write(events.RejectData(message.get("body", b""), body_finished=is_last))

    async def _accept(self) -> None:
        try:
            answer = self._protocol.send(events.AcceptConnection(extensions=[PerMessageDeflate()]))
        except (ValueError, IndexError):
            # The client's offer of compression is malformed.
            await self._peer.send(_BAD_REQUEST)
            self._peer.lifetime.cancel()
            await trio.lowlevel.checkpoint()
        else:
            await self._peer.send(answer)
            self._accepted.set()

    async def _write_if_open(self, event: events.Event) -> None:
        if self._protocol.state is ConnectionState.OPEN:
            await self._write(event)

    async def _write(self, event: events.Event) -> None:
        await self._peer.send(self._protocol.send(event))
