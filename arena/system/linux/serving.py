"""The calls with which a server prepares for many connections."""

import socket
import sys

_MOST_DESCRIPTORS = 65536


def drop_unanswering_peers(listener: socket.socket, seconds: int) -> None:
    """Has each accepted connection end when something that was sent on it stays unacknowledged for so long."""
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * seconds)


def allow_many_descriptors() -> None:
    """Raises this process's limit on open files, which is often only 1,024, since each connection takes one."""
    if sys.platform == "linux":
        import resource

        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        is_unlimited = hard_limit == resource.RLIM_INFINITY
        wanted = _MOST_DESCRIPTORS if is_unlimited else min(hard_limit, _MOST_DESCRIPTORS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard_limit))
