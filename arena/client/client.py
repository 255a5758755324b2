"""Calls a server's JSON API."""

import http.client
import json
import re
import ssl
import urllib.error
import urllib.request
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from websockets.exceptions import InvalidProxyStatus, InvalidStatus, InvalidURI

from arena.base.errors import ArenaError, WrongCall
from arena.client.proxies import proxy_for
from arena.client.refusals import TOO_LARGE, NotFound, Route, Unreachable
from engine.game import Json

__all__ = ["MAX_ANSWER_BYTES", "Client", "NotFound", "Unreachable"]

MAX_ANSWER_BYTES = 32 << 20
# A smaller body is sent whole before a proxy can hang up on it.
_LARGE_BODY = 1 << 16


class _StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        """A redirect would carry the token to wherever it leads."""


def _is_address(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        return bool(parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)
    return False


class Client:
    def __init__(self, url: str, token: str | None = None) -> None:
        scheme, _, rest = (url if "://" in url else f"http://{url}").strip().rstrip("/").partition("://")
        self.url = f"{scheme.lower()}://{rest}"
        if not _is_address(self.url):
            raise WrongCall(f"{url} is not a server's address. Give one like http://127.0.0.1:8000")
        token = (token or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise WrongCall("That is not a token. Copy it whole from the organizer's message.")
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._route = Route(self.url, proxy_for(self.url))
        # Every WebSocket must be given this, or its library would choose a proxy by rules of its own.
        self.proxy = self._route.proxy.url if self._route.proxy else None

    def socket_failure(self, error: Exception) -> ArenaError:
        """Why a WebSocket did not open. It is `Unreachable` if trying again may help."""
        if isinstance(error, InvalidProxyStatus):
            return self._route.tunnel_refused(error.response.status_code)
        if isinstance(error, InvalidStatus):
            answer = error.response
            location = next(iter(answer.headers.get_all("Location")), None)
            return self._route.refused(answer.status_code, bytes(answer.body or b""), location, is_websocket=True)
        if isinstance(error, InvalidURI):
            # The library follows a redirect, and fails on one to an http or https address.
            return self._route.redirected(error.uri)
        return self._route.unreachable(str(error) or type(error).__name__)

    def socket_url(self, path: str, **query: object) -> str:
        return f"ws{self.url[4:]}/api/{path}?{urlencode(query)}"

    def get(self, path: str, **query: object) -> Any:
        return self._call(f"{path}?{urlencode(query, doseq=True)}", None, "", 60)

    def post(self, path: str, document: Json, patience: float = 60) -> Any:
        return self._call(path, json.dumps(document).encode(), "application/json", patience)

    def upload(self, path: str, archive: bytes, **query: object) -> Any:
        return self._call(f"{path}?{urlencode(query)}", archive, "application/gzip", 120)

    def _call(self, path: str, body: bytes | None, kind: str, patience: float) -> Any:
        headers = self._headers | ({"Content-Type": kind} if kind else {})
        request = urllib.request.Request(f"{self.url}/api/{path}", body, headers)
        proxies = urllib.request.ProxyHandler({request.type: self.proxy} if self.proxy else {})
        try:
            with urllib.request.build_opener(proxies, _StayPut).open(request, timeout=patience) as answer:
                return json.loads(answer.read(MAX_ANSWER_BYTES))
        except urllib.error.HTTPError as refusal:
            said = b""
            with refusal, suppress(OSError, http.client.HTTPException):
                said = refusal.read(1 << 16)
            raise self._route.refused(refusal.code, said, refusal.headers.get("Location")) from None
        except (OSError, http.client.HTTPException) as error:
            raise self._line_failure(getattr(error, "reason", error), len(body or b"")) from None
        except (ValueError, RecursionError):
            raise ArenaError(f"{self._route} is not a Honey Arena server. Check the address.") from None

    def _line_failure(self, why: object, bytes_sent: int) -> ArenaError:
        # http.client gives the status of a refused tunnel only in words.
        if tunnel := re.match(r"Tunnel connection failed: (\d{3})", str(why)):
            return self._route.tunnel_refused(int(tunnel[1]))
        hung_up = isinstance(why, BrokenPipeError | ConnectionResetError | ssl.SSLEOFError)
        if hung_up and bytes_sent > _LARGE_BODY:
            return Unreachable(
                f"{self._route} hung up during the upload of {bytes_sent / 2**20:.1f} MB, as a proxy does when it "
                f"finds one too large. {TOO_LARGE}"
            )
        return self._route.unreachable(why)
