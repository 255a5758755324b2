"""Chooses the one proxy through which both the requests and the WebSockets reach a server."""

import os
import urllib.request
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from arena.base.errors import WrongCall


@dataclass(frozen=True)
class Proxy:
    """An HTTP proxy that the environment names."""

    url: str
    # For messages: its address without the password, and the variable that names it.
    name: str


def proxy_for(server_url: str) -> Proxy | None:
    """Reads `http_proxy` or `https_proxy`, as the server's address begins, unless `no_proxy` lists the server."""
    server = urlsplit(server_url)
    typed = urllib.request.getproxies().get(server.scheme, "").strip()
    if not typed or urllib.request.proxy_bypass(server.netloc):
        return None
    variable = f"{server.scheme}_proxy"
    if variable not in os.environ:
        variable = variable.upper()
    proxy = _parse(typed, variable, server)
    # urllib opens the tunnel to an https server in plain HTTP, however the proxy's address begins.
    scheme = "http" if server.scheme == "https" else proxy.scheme
    address = _host_and_port(proxy)
    credentials = f"{proxy.username}:{proxy.password}@" if proxy.username and proxy.password else ""
    return Proxy(f"{scheme}://{credentials}{address}", f"the proxy {address} ({variable})")


def _parse(typed: str, variable: str, server: SplitResult) -> SplitResult:
    """Splits a proxy's address, or raises `WrongCall` if it cannot be used."""
    cure = f"Give it one like http://proxy.example.org:3128, or go direct with: no_proxy={server.hostname}"
    try:
        proxy = urlsplit(typed if "://" in typed else f"http://{typed}")
        has_address = bool(proxy.hostname) and proxy.port != 0
    except ValueError:
        has_address = False
    if not has_address or not typed.isascii():
        raise WrongCall(f"{variable} is not a proxy's address. {cure}")
    if proxy.scheme not in ("http", "https"):
        kind = "SOCKS" if proxy.scheme.startswith("socks") else proxy.scheme
        raise WrongCall(f"{variable} names a {kind} proxy, and only an HTTP proxy can be used. {cure}")
    return proxy


def _host_and_port(proxy: SplitResult) -> str:
    """Always gives a port, since urllib and websockets would each guess another."""
    _credentials, _, address = proxy.netloc.rpartition("@")
    if proxy.port is not None:
        return address
    usual_port = 443 if proxy.scheme == "https" else 80
    return f"{address.rstrip(':')}:{usual_port}"
