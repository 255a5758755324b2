"""Measures a whole process tree against its limits. The standard library only: the launcher imports this.

The kernel's own limits need root or count what is merely reserved, which for a JVM or Node is gigabytes.
So this reads what is really in use, the more often the nearer the limit is.
"""

from arena.referee.family import Family, read_proc
from arena.sandbox.starting import Order

# MB a second that a program can fill, at the very most.
_FASTEST_GROWTH = 4000
_SHORTEST_REST, _LONGEST_REST = 0.01, 0.1


def _total(path: str, *names: bytes) -> int | None:
    numbers = [int(line.split()[1]) for line in read_proc(path).splitlines() if line.startswith(names)]
    return sum(numbers) if numbers else None


class Gauge:
    def __init__(self, root: int, order: Order, *, count_root: bool = True) -> None:
        self._family, self._order = Family(root), order
        self._left_out = set() if count_root else {root}
        # Seconds until the next look is due.
        self.rest = _SHORTEST_REST

    def excess(self) -> str | None:
        """What it has done, if it is over a limit."""
        order, members = self._order, self._family.members() - self._left_out
        # Not program files, which the kernel shares and can drop.
        sizes = {pid: _total(f"{pid}/status", b"RssAnon:", b"RssShmem:", b"VmSwap:") or 0 for pid in members}
        used = sum(sizes.values()) / 1024
        if order.memory and used > order.memory:
            # After a fork, pages are shared. Counting them once is slower, so it is done only now.
            shares = (_total(f"{pid}/smaps_rollup", b"Pss_Anon:", b"Pss_Shmem:") for pid in members)
            swapped = sum(_total(f"{pid}/smaps_rollup", b"SwapPss:") or 0 for pid in members)
            used = (
                swapped + sum(sizes[pid] if kb is None else kb for pid, kb in zip(members, shares, strict=True))
            ) / 1024
            if used > order.memory:
                return f"used {used:,.0f} MB of memory, over the limit of {order.memory:,} MB"
        # Two of them are bubblewrap's.
        if order.processes and sum(_total(f"{pid}/status", b"Threads:") or 0 for pid in members) > order.processes + 2:
            return f"ran more processes and threads than the limit of {order.processes}"
        room = (order.memory - used) / _FASTEST_GROWTH if order.memory else _LONGEST_REST
        self.rest = max(_SHORTEST_REST, min(_LONGEST_REST, room))
        return None
