"""Where a Dask scheduler is, and how to reach it safely."""

import ipaddress
import logging
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from arena.base.errors import WrongCall
from arena.base.extras import require_extra

if TYPE_CHECKING:
    from distributed import Security


class TlsFiles(NamedTuple):
    """The paths of the authority's certificate, of our own, and of its key."""

    authority: str
    certificate: str
    key: str


@dataclass(frozen=True)
class Cluster:
    """A checked address of a scheduler. `choose_cluster` makes one."""

    address: str
    tls: TlsFiles | None = None

    def security(self) -> "Security":
        """Dask's settings for a connection to it, as a client or as a worker."""
        from distributed import Security

        # We say what is wrong ourselves. Dask would add a traceback for every lost connection.
        logging.disable()
        if not self.tls:
            return Security()
        return Security(
            require_encryption=True,
            tls_ca_file=self.tls.authority,
            tls_client_cert=self.tls.certificate,
            tls_client_key=self.tls.key,
            tls_worker_cert=self.tls.certificate,
            tls_worker_key=self.tls.key,
        )


def choose_cluster(typed: str, authority: Path | None, certificate: Path | None, key: Path | None) -> Cluster:
    """Checks what the user gave. Dask runs whatever it is sent, so beyond this machine both ends must use TLS."""
    address = typed.strip()
    if "://" not in address:
        address = f"{'tls' if authority else 'tcp'}://{address}"
    host = _host_in(address)
    if host is None:
        raise WrongCall(f"{typed} is not a scheduler's address. Give one like tcp://127.0.0.1:8786 or tls://host:8786")
    # One file may hold both the certificate and its key.
    tls = TlsFiles(str(authority), str(certificate), str(key or certificate)) if authority and certificate else None
    is_safe = address.startswith("tls://") if tls else address.startswith("tcp://") and _is_loopback(host)
    if not is_safe:
        raise WrongCall(
            "Dask runs whatever it is sent, so any address but loopback needs TLS: a tls:// address, with --tls-ca, "
            "--tls-cert and --tls-key. Make a certificate authority with openssl, and sign every machine's "
            "certificate with it."
        )
    if tls:
        _require_usable(tls)
    require_extra("cluster")
    return Cluster(address, tls)


def _host_in(address: str) -> str | None:
    """None unless the address is exactly a scheme that we allow, a host and a port."""
    try:
        parts = urlsplit(address)
        has_port = bool(parts.port)
    except ValueError:
        return None
    has_nothing_else = address == f"{parts.scheme}://{parts.netloc}" and "@" not in parts.netloc
    return parts.hostname if parts.scheme in ("tcp", "tls") and has_port and has_nothing_else else None


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _require_usable(tls: TlsFiles) -> None:
    try:
        ssl.create_default_context(cafile=tls.authority).load_cert_chain(tls.certificate, tls.key)
    except ssl.SSLError as error:
        raise WrongCall(f"The TLS files cannot be used ({error.reason or error}). Give PEM files that match.") from None


def tls_hint(error: BaseException | None) -> str:
    """A sentence if TLS is behind the error. Dask reports that much as it does a scheduler that is not there."""
    while error:
        if isinstance(error, ssl.SSLError):
            return f" TLS failed ({error.reason}): check that both ends have certificates from the same authority."
        error = error.__cause__ or error.__context__
    return ""
