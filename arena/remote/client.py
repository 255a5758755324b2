"""Calls a server's JSON API."""

import http.client
import json
import urllib.error
import urllib.request
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from arena.errors import ArenaError, WrongCall
from engine.game import Json

MAX_ANSWER_BYTES = 32 << 20


class Unreachable(ArenaError):
    pass


class NotFound(ArenaError):
    pass


class _StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        """A redirect would carry the token to wherever it leads."""


class Client:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = (url if "://" in url else f"http://{url}").strip().rstrip("/")
        with suppress(ValueError):
            parts = urlsplit(self.url)
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                token = (token or "").strip()
                if not (token.isascii() and token.isprintable()):
                    raise WrongCall("That is not a token. Copy it whole from the organizer's message.")
                self._headers = {"Authorization": f"Bearer {token}"} if token else {}
                return
        raise WrongCall(f"{url} is not a server's address. Give one like http://127.0.0.1:8000")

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
        try:
            with urllib.request.build_opener(_StayPut).open(request, timeout=patience) as answer:
                return json.loads(answer.read(MAX_ANSWER_BYTES))
        except urllib.error.HTTPError as refusal:
            words = f"{self.url} answered {refusal.code} {refusal.reason}. Check the address."
            with refusal, suppress(OSError, ValueError, KeyError, TypeError, http.client.HTTPException):
                words = str(json.loads(refusal.read(1 << 16))["error"])
            raise (NotFound if refusal.code == 404 else Unreachable if refusal.code > 500 else ArenaError)(
                words
            ) from None
        except (OSError, http.client.HTTPException) as error:
            why = getattr(error, "reason", error)
            raise Unreachable(f"Cannot reach {self.url}: {why}. Check the address, and that it is running.") from None
        except (ValueError, RecursionError):
            raise ArenaError(f"{self.url} is not a Honey Arena server. Check the address.") from None
