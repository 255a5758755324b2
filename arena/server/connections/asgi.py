"""The types of ASGI, which is Python's standard for how a server calls a web application.

The server calls the application once for each request or WebSocket, with a `Scope` that describes it. The two then
exchange messages, each a dict with a `type`. The specification is at https://asgi.readthedocs.io.
"""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import unquote

import h11

from arena.server.connections.peer import Peer

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def scope_of(request: h11.Request, peer: Peer) -> Scope:
    """Returns the fields that the scopes of a request and of a WebSocket share."""
    path, _, query = request.target.partition(b"?")
    return {
        "asgi": {"version": "3.0", "spec_version": "2.3"},
        "http_version": request.http_version.decode(),
        # h11 lets only printable ASCII into a request's target.
        "path": unquote(path.decode("ascii")),
        "raw_path": path,
        "query_string": query,
        "root_path": "",
        "headers": list(request.headers),
        "client": peer.address,
        "server": peer.our_address,
    }
