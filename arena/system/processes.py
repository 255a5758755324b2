"""Chooses the side that runs bots and builds on this system. Each side is imported only where it is used."""

import os
import sys
from typing import IO, Literal, NamedTuple

from arena.system.bot_process import BotStarter, Command
from arena.system.launch import Launch
from arena.system.which import is_portable

if sys.platform == "linux":
    import select


class Abilities(NamedTuple):
    """What this system can enforce."""

    # "fair" leaves out the time in which a bot waited for a core, and "cpu" can count only the time in which it ran.
    clocks: Literal["fair", "cpu", "wall"]
    measures_memory: bool
    finds_every_descendant: bool = True
    filters_system_calls: bool = False
    counts_processes_apart: bool = False
    # AppArmor keeps this user from making the namespaces that bubblewrap needs.
    restricts_namespaces: bool = False
    is_root: bool = False


def new_bot_starter() -> BotStarter:
    if sys.platform == "linux" and not is_portable():
        from arena.system.linux.launching import LinuxStarter

        return LinuxStarter()
    from arena.system.portable.starter import PortableStarter

    return PortableStarter()


def start_command(launch: Launch, output: IO[bytes]) -> Command:
    """Starts a build with no input, and with both its streams going to that file. Raises OSError if it cannot."""
    if sys.platform == "linux" and not is_portable():
        from arena.system.linux.command import LinuxCommand

        return LinuxCommand(launch, output)
    from arena.system.portable.command import PortableCommand

    return PortableCommand(launch, output)


def abilities() -> Abilities:
    if sys.platform == "linux" and not is_portable():
        from arena.system.linux import cpu_times, monitor, procfs, seccomp, starting

        is_root = os.getuid() == 0
        is_restricted = procfs.read_proc("sys/kernel/apparmor_restrict_unprivileged_userns").strip() == b"1"
        return Abilities(
            clocks="fair" if cpu_times.scheduler_times("self") else "cpu",
            measures_memory=monitor.kilobytes_in_use(os.getpid()) is not None,
            filters_system_calls=seccomp.compiled_filter() is not None,
            counts_processes_apart=starting.counts_processes_apart(),
            restricts_namespaces=is_restricted and not is_root,
            is_root=is_root,
        )
    return Abilities(clocks="wall", measures_memory=True, finds_every_descendant=sys.platform == "win32")


def any_readable(descriptors: list[int | None], milliseconds: int) -> bool:
    """Blocks until one is readable, for at most that long. Where that cannot be asked, it returns False at once."""
    if sys.platform == "linux":
        poller = select.poll()
        for descriptor in descriptors:
            if descriptor is None:
                return False
            poller.register(descriptor, select.POLLIN)
        return bool(poller.poll(milliseconds))
    return False
