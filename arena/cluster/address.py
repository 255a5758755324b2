"""Where a Dask scheduler is, and how to reach it safely."""

import ipaddress
import logging
import ssl
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from arena.base.errors import WrongCall
from arena.base.extras import require_extra

if TYPE_CHECKING:
    from distributed import Security


@dataclass(frozen=True)
class Cluster:
    address: str
    # The authority's certificate, our own, and its key.
    tls: tuple[str, str, str] | None = None

    def security(self) -> "Security":
        from distributed import Security

        # We say what is wrong ourselves. Dask would add a traceback for every lost connection.
        logging.disable()
        if not self.tls:
            return Security()
        authority, cert, key = self.tls
        files = {
            f"tls_{role}_{part}": path for role in ("client", "worker") for part, path in (("cert", cert), ("key", key))
        }
        return Security(require_encryption=True, tls_ca_file=authority, **files)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def choose_cluster(typed: str, authority: str | None, cert: str | None, key: str | None) -> Cluster:
    """Dask runs whatever a client sends it, so beyond this machine both ends must prove who they are."""
    address = typed.strip() if "://" in typed else f"{'tls' if authority else 'tcp'}://{typed.strip()}"
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("tcp", "tls") and parts.hostname and parts.port and "@" not in parts.netloc
    except ValueError:
        sound = False
    if not sound or address != f"{parts.scheme}://{parts.netloc}":
        raise WrongCall(f"{typed} is not a scheduler's address. Give one like tcp://127.0.0.1:8786 or tls://host:8786")
    tls = (authority, cert, key or cert) if authority and cert else None
    if (parts.scheme == "tls") != bool(tls) or not (tls or _is_loopback(parts.hostname or "")):
        raise WrongCall(
            "Dask runs whatever it is sent, so any address but loopback needs TLS: a tls:// address, with --tls-ca, "
            "--tls-cert and --tls-key. docs/cluster.md shows how to make them."
        )
    try:
        if tls:
            ssl.create_default_context(cafile=tls[0]).load_cert_chain(*tls[1:])
    except ssl.SSLError as error:
        raise WrongCall(f"The TLS files cannot be used ({error.reason or error}). Give PEM files that match.") from None
    require_extra("cluster")
    return Cluster(address, tls)


def tls_hint(error: BaseException | None) -> str:
    """Dask reports a refused certificate much as it does a scheduler that is not there."""
    while error:
        if isinstance(error, ssl.SSLError):
            return f" TLS failed ({error.reason}): check that both ends have certificates from the same authority."
        error = error.__cause__ or error.__context__
    return ""
