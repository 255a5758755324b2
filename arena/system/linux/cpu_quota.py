"""The share of the machine's CPU that this process is allowed, as a container or systemd's CPUQuota sets it."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def quota_in_cores(proc: Path = Path("/proc/self")) -> float | None:
    """The tightest quota on our control group and on every group above it. None if there is none."""
    try:
        folders = list(_cgroup_folders(proc))
    except (OSError, ValueError):
        return None
    quotas = [quota for quota in map(_quota_of, folders) if quota]
    return min(quotas, default=None)


def _own_groups(proc: Path) -> dict[str, PurePosixPath]:
    """Our group by the type of file system. Version 2 has one tree, and version 1 has one for each controller."""
    groups = {}
    for line in (proc / "cgroup").read_text(errors="replace").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:
            groups["cgroup2"] = PurePosixPath(group)
        elif "cpu" in controllers.split(","):
            groups["cgroup"] = PurePosixPath(group)
    return groups


def _cgroup_folders(proc: Path) -> Iterator[Path]:
    """Yields the folder of our group, and of each group above it, wherever those are mounted."""
    groups = _own_groups(proc)
    for line in (proc / "mountinfo").read_text(errors="replace").splitlines():
        mount, _, file_system = line.partition(" - ")
        kind = file_system.partition(" ")[0]
        options = file_system.rpartition(" ")[2].split(",")
        if kind not in groups or (kind == "cgroup" and "cpu" not in options):
            continue
        root, mount_point = map(_unescaped, mount.split()[3:5])
        # A container may be shown only its own group, as the top of the tree.
        below = groups[kind].relative_to(root) if groups[kind].is_relative_to(root) else PurePosixPath()
        for each in (below, *below.parents):
            yield Path(mount_point, each)


def _unescaped(field: str) -> str:
    """The kernel writes a space in a path as a backslash and three octal digits."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), field)


def _quota_of(folder: Path) -> float | None:
    """The quota of one group, in cores."""
    try:
        if (folder / "cpu.max").exists():
            quota, period = (folder / "cpu.max").read_text().split()
        else:
            quota = (folder / "cpu.cfs_quota_us").read_text()
            period = (folder / "cpu.cfs_period_us").read_text()
        # No quota is written as "max" in version 2, and as -1 in version 1.
        return int(quota) / int(period) if int(quota) > 0 else None
    except (OSError, ValueError):
        return None
