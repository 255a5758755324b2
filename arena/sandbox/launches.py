"""Turns a command and its confinement into a `Launch`: the environment, and the arguments for bubblewrap."""

import os
import shutil
from pathlib import Path

from arena.model.confinement import Confinement
from arena.sandbox.runtimes import find_runtimes, is_within
from arena.system.commands import find_program
from arena.system.launch import Launch

# Where a bot finds its own folder, and where in that its Python requirements are.
HOME_INSIDE = "/bot"
REQUIREMENTS = ".requirements"
# The share of the memory limit that the heap of a JVM or of Node may take. The runtime's own needs take the rest.
_HEAP_SHARE = 0.65
# The user, the group and the host that a bot finds when it looks itself up.
_OWN_ETC = Path(__file__).with_name("etc")
_USER = "bot"
_PYTHON_STARTUP = Path(__file__).parents[2] / "honey_arena" / "_startup"
_OUR_PACKAGES = ("engine", "arena", "ladder", "bots")


def launch_for(argv: list[str], folder: str, bounds: Confinement, *, writable: bool = False) -> Launch:
    """Plans how to run the command in `folder`. Only a build may have that folder `writable` in the sandbox."""
    environment = _environment(argv, folder, bounds)
    if not bounds.sandbox:
        return Launch(argv, folder, environment, bubblewrap=None, memory=bounds.memory, processes=0)
    bubblewrap = _bubblewrap_command(folder, bounds, writable)
    return Launch(argv, folder, environment, bubblewrap, bounds.memory, bounds.processes)


def _environment(argv: list[str], folder: str, bounds: Confinement) -> dict[str, str]:
    """The environment variables of a bot, in the sandbox or out of it."""
    environment = _sandbox_environment(bounds) if bounds.sandbox else dict(os.environ)
    if os.path.isdir(f"{folder}/{REQUIREMENTS}"):
        home = HOME_INSIDE if bounds.sandbox else folder
        environment["PYTHONPATH"] = _search_path(f"{home}/{REQUIREMENTS}", environment.get("PYTHONPATH"))
    if _has_bare_package_of_our_name(argv, folder):
        environment["PYTHONPATH"] = _search_path(environment.get("PYTHONPATH"), str(_PYTHON_STARTUP))
    if bounds.memory:
        # Left alone, these size their heaps by the machine's memory, and let garbage pile up past the limit.
        heap = max(8, round(bounds.memory * _HEAP_SHARE))
        options = {"JAVA_TOOL_OPTIONS": f"-Xmx{heap}m", "NODE_OPTIONS": f"--max-old-space-size={heap}"}
        for name, option in options.items():
            environment[name] = f"{option} {environment.get(name, '')}".strip()
    return environment


def _search_path(*parts: str | None) -> str:
    return os.pathsep.join(part for part in parts if part)


def _has_bare_package_of_our_name(argv: list[str], folder: str) -> bool:
    """Whether the bot has a folder like `engine` with no `__init__.py`. Python would pass it over, and import ours."""
    parents = {folder}
    for argument in argv:
        # An argument may be one path, or a whole line for a shell.
        for word in (argument, *argument.split()):
            if word.endswith(".py"):
                parents.add(os.path.join(folder, os.path.dirname(word)))
    for parent in parents:
        for name in _OUR_PACKAGES:
            package = os.path.join(parent, name)
            if os.path.isdir(package) and not os.path.exists(os.path.join(package, "__init__.py")):
                return True
    return False


def _sandbox_environment(bounds: Confinement) -> dict[str, str]:
    """The variables that a sandboxed bot begins with. None of the organizer's own reaches it."""
    runtimes = find_runtimes()
    further_tools = [f"{folder}/bin" for folder in bounds.readable]
    return {
        "PATH": os.pathsep.join([*further_tools, *runtimes.path]),
        "PYTHONPATH": os.pathsep.join(runtimes.python_path),
        "HOME": "/tmp",
        "USER": _USER,
        "LOGNAME": _USER,
        "LANG": "C.UTF-8",
        # A clock promises one core, and a thread for each of the machine's would pass the limit on processes.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        **runtimes.environment,
    }


def _bubblewrap_command(folder: str, bounds: Confinement, writable: bool) -> list[str]:
    """bubblewrap and its arguments. Their order matters, since each mount covers those before it."""
    words = [shutil.which("bwrap") or "bwrap"]
    words += ["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    words += ["--uid", "1000", "--gid", "1000", "--hostname", "arena"]
    words += ["--new-session", "--die-with-parent"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        words += ["--size", str(bounds.scratch << 20), "--tmpfs", scratch]
    for name in ("passwd", "group", "hosts", "nsswitch.conf"):
        words += ["--ro-bind", str(_OWN_ETC / name), f"/etc/{name}"]
    readable = [*find_runtimes().readable, *bounds.readable]
    for path in readable:
        words += ["--ro-bind", path, path]
    for path in _hidden_within(readable, bounds):
        words += ["--tmpfs", path, "--remount-ro", path]
    words += ["--bind" if writable else "--ro-bind", folder, HOME_INSIDE, "--chdir", HOME_INSIDE]
    # These two are file systems in memory, without a bound.
    words += ["--remount-ro", "/dev", "--remount-ro", "/"]
    return words


def _hidden_within(readable: list[str], bounds: Confinement) -> list[str]:
    """The paths at which a bot would find one of the hidden folders, through a folder that it may read."""
    found = []
    for path in readable:
        real = Path(path).resolve()
        for hidden in map(Path, bounds.hidden):
            if hidden.is_relative_to(real):
                found.append(str(path / hidden.relative_to(real)))
    return found


def can_find(program: str, folder: Path, bounds: Confinement) -> bool:
    """Whether a command's first word names something that the bot could run."""
    if not bounds.sandbox:
        return find_program(program, folder) is not None
    found = shutil.which(folder / program if "/" in program else program, path=_sandbox_environment(bounds)["PATH"])
    if found is None:
        return False
    readable = [*find_runtimes().readable, *bounds.readable]
    return is_within(found, readable) or is_within(Path(found).resolve(), [str(folder), *readable])
