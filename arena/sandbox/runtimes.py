"""Finds the parts of this machine that a sandboxed bot may read: the system, the arena's Python, and toolchains."""

import os
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# Only these are looked for. Were a bot's own command to decide, an entrant could name any folder on the PATH.
TOOLS = ("node", "c++", "cc", "java", "javac", "cargo", "rustc", "go", "ruby", "perl", "lua", "php", "make")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# Readable too, but its programs are on no standard PATH.
_NIX_STORE = "/nix/store"
_IN_ETC = ("alternatives", "ld.so.*", "java*", ".java", "localtime", "crypto-policies", "python3*", "perl", "php")
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# Not the whole of an installation's folder: ~/.cargo holds credentials too, and ~/.local all sorts.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "jmods", "release", "pkg", "src", "pyvenv.cfg")
_PACKAGES = ("arena", "engine", "honey_arena", "ladder")
# The folder that holds those packages.
_ROOT = Path(__file__).parents[2]
_MOST_LINKS = 20


@dataclass(frozen=True)
class Runtimes:
    """What a sandbox is given so that bots can run in it."""

    # The files and folders that it shows.
    readable: tuple[str, ...]
    # The folders of its PATH and of its PYTHONPATH.
    path: tuple[str, ...]
    python_path: tuple[str, ...]
    # Further variables that a toolchain needs.
    environment: dict[str, str]


def is_within(path: str | Path, folders: Iterable[str]) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in folders)


@cache
def find_runtimes() -> Runtimes:
    """Looks at this machine, once for each process."""
    wanted = [*_system_files(), *_python_files()]
    # First, so that `python3` is the Python that has the kit, and not a version manager's shim.
    path = [str(Path(sys.executable).parent)]
    for tool in _installed_tools():
        real = tool.resolve()
        if not is_within(real, _SYSTEM):
            wanted += _installation(real)
            path.append(str(real.parent))
        elif tool.parent.is_relative_to("/usr"):
            path.append(str(tool.parent))
    path += _SYSTEM_PATH
    environment = {}
    rustup = Path(os.environ.get("RUSTUP_HOME", Path.home() / ".rustup"))
    if rustup.is_dir():
        wanted.append(rustup)
        environment["RUSTUP_HOME"] = str(rustup)
    return Runtimes(_outermost_readable(wanted), tuple(dict.fromkeys(path)), _python_path(), environment)


def _system_files() -> list[Path]:
    files = [Path(each) for each in (*_SYSTEM, _NIX_STORE)]
    for pattern in _IN_ETC:
        files += Path("/etc").glob(pattern)
    return files


def _python_files() -> list[Path]:
    """The arena's Python, its libraries, and the packages of ours that a bot may import."""
    python = Path(sys.executable)
    files = [Path(sys.base_prefix) / "lib"]
    for link in (*_links_from(python), python.resolve()):
        files += _installation(link)
    files += [_ROOT / name for name in _PACKAGES]
    files += map(Path, _library_folders())
    return files


def _library_folders() -> list[str]:
    return [each for each in sys.path if each.endswith(("site-packages", "dist-packages"))]


def _python_path() -> tuple[str, ...]:
    """The folders of modules that the arena's Python would not find by itself."""
    folders = [str(_ROOT), *_library_folders()]
    return tuple(each for each in folders if not is_within(each, [sys.prefix, sys.base_prefix]))


def _installed_tools() -> list[Path]:
    """In the order of the user's own PATH. Otherwise the system's Java would hide a newer one that comes before it."""
    found = [Path(tool) for tool in map(shutil.which, TOOLS) if tool]
    return [tool for folder in os.get_exec_path() for tool in found if tool.parent == Path(folder)]


def _installation(program: Path) -> list[Path]:
    """The parts of the installation that a program belongs to, or just the program if it has none of its own."""
    root = program.parent.parent
    if program.parent.name != "bin" or Path.home().is_relative_to(root):
        return [program]
    return [root / part for part in _PARTS]


def _links_from(program: Path) -> list[Path]:
    """The program, and each link that it leads through."""
    chain = [program]
    while chain[-1].is_symlink() and len(chain) < _MOST_LINKS:
        link = chain[-1]
        chain.append(Path(os.path.normpath(link.parent / link.readlink())))
    return chain


def _outermost_readable(paths: list[Path]) -> tuple[str, ...]:
    """Leaves out what does not exist, and what lies within another of the paths."""
    readable: list[str] = []
    for each in sorted(set(paths)):
        if os.access(each, os.R_OK) and not is_within(each, readable):
            readable.append(str(each))
    return tuple(readable)
