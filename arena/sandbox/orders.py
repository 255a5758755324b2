"""Turns a command and its confinement into all that is needed to start it."""

import os
import shutil
from pathlib import Path

from arena.model.confinement import Confinement
from arena.sandbox.runtimes import find_runtimes, is_within
from arena.sandbox.starting import Order

# Where a bot finds its own folder, and where in that its Python requirements are.
HOME_INSIDE = "/bot"
REQUIREMENTS = ".requirements"
# A runtime's own needs take the rest.
_HEAP_SHARE = 0.65
# The user, the group and the host that a bot finds when it looks itself up.
_OWN_ETC = Path(__file__).with_name("etc")
_USER = "bot"
_PYTHON_STARTUP = Path(__file__).parents[2] / "honey_arena" / "_startup"
_OUR_PACKAGES = ("engine", "arena", "ladder", "bots")


def order_for(argv: list[str], folder: str, bounds: Confinement, *, writable: bool = False) -> Order:
    environment = _inside(bounds) if bounds.sandbox else dict(os.environ)
    if os.path.isdir(f"{folder}/{REQUIREMENTS}"):
        requirements = f"{HOME_INSIDE if bounds.sandbox else folder}/{REQUIREMENTS}"
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [requirements, environment.get("PYTHONPATH")]))
    if _has_bare_package_of_our_name(argv, folder):
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [environment.get("PYTHONPATH"), str(_PYTHON_STARTUP)]))
    if bounds.memory:
        # Left alone, these size their heaps by the machine's memory, and let garbage pile up past the limit.
        heap = max(8, round(bounds.memory * _HEAP_SHARE))
        for name, option in (("JAVA_TOOL_OPTIONS", f"-Xmx{heap}m"), ("NODE_OPTIONS", f"--max-old-space-size={heap}")):
            environment[name] = f"{option} {environment.get(name, '')}".strip()
    walls = _walls(folder, bounds, writable) if bounds.sandbox else None
    return Order(argv, folder, environment, walls, bounds.memory, bounds.processes if bounds.sandbox else 0)


def _has_bare_package_of_our_name(argv: list[str], folder: str) -> bool:
    """Python would pass over such a folder, which has no `__init__.py`, and import ours."""
    scripts = [word for argument in argv for word in (argument, *argument.split()) if word.endswith(".py")]
    for parent in {folder, *(os.path.join(folder, os.path.dirname(script)) for script in scripts)}:
        for name in _OUR_PACKAGES:
            package = os.path.join(parent, name)
            if os.path.isdir(package) and not os.path.exists(os.path.join(package, "__init__.py")):
                return True
    return False


def _inside(bounds: Confinement) -> dict[str, str]:
    runtimes = find_runtimes()
    return {
        "PATH": os.pathsep.join([*(f"{folder}/bin" for folder in bounds.readable), *runtimes.path]),
        "PYTHONPATH": os.pathsep.join(runtimes.python_path),
        "HOME": "/tmp",
        "USER": _USER,
        "LOGNAME": _USER,
        "LANG": "C.UTF-8",
        # A clock promises one core, and a thread for each of the machine's would pass the limit on processes.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        **dict(runtimes.environment),
    }


def _walls(folder: str, bounds: Confinement, writable: bool) -> list[str]:
    scratch, readable = ["--size", str(bounds.scratch << 20), "--tmpfs"], (*find_runtimes().readable, *bounds.readable)
    words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--unshare-user", "--disable-userns"]
    words += ["--cap-drop", "ALL", "--uid", "1000", "--gid", "1000", "--hostname", "arena"]
    words += ["--new-session", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    words += [*scratch, "/tmp", *scratch, "/dev/shm"]
    for name in ("passwd", "group", "hosts", "nsswitch.conf"):
        words += ["--ro-bind", str(_OWN_ETC / name), f"/etc/{name}"]
    for path in readable:
        words += ["--ro-bind", path, path]
    for path in readable:
        real = Path(path).resolve()
        for secret in (each for each in bounds.hidden if is_within(each, [str(real)])):
            inside = str(path / Path(secret).relative_to(real))
            words += ["--tmpfs", inside, "--remount-ro", inside]
    words += ["--bind" if writable else "--ro-bind", folder, HOME_INSIDE, "--chdir", HOME_INSIDE]
    # These two are file systems in memory, without a bound.
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/"]


def can_find(program: str, folder: Path, bounds: Confinement) -> bool:
    """Whether a command's first word names something that the bot could run."""
    found = shutil.which(
        folder / program if "/" in program else program, path=_inside(bounds)["PATH"] if bounds.sandbox else None
    )
    visible = (str(folder), *find_runtimes().readable, *bounds.readable)
    return found is not None and (
        not bounds.sandbox or is_within(Path(found).resolve(), visible) or is_within(found, visible[1:])
    )
