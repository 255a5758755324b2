"""The parts of this machine that a sandboxed bot may read: the system, the arena's Python, and toolchains."""

import os
import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# Only these are looked for. Were a bot's own command to decide, an entrant could name any folder on the PATH.
TOOLS = ("node", "c++", "cc", "java", "javac", "cargo", "rustc", "go", "ruby", "perl", "lua", "php", "make")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("alternatives", "ld.so.*", "java*", ".java", "localtime", "crypto-policies", "python3*", "perl", "php")
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# Not the whole of an installation's folder: ~/.cargo holds credentials too, and ~/.local all sorts.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "jmods", "release", "pkg", "src", "pyvenv.cfg")
_PACKAGES = ("arena", "engine", "honey_arena", "ladder")


@dataclass(frozen=True)
class Runtimes:
    readable: tuple[str, ...]
    path: tuple[str, ...]
    python_path: tuple[str, ...]
    environment: tuple[tuple[str, str], ...]


def is_within(path: str | Path, folders: tuple[str, ...] | list[str]) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in folders)


def _installation(program: Path) -> list[Path]:
    root = program.parent.parent
    if program.parent.name != "bin" or Path.home().is_relative_to(root):
        return [program]
    return [root / part for part in _PARTS]


def _links_from(program: Path) -> list[Path]:
    """The program, and each link that it leads through."""
    chain = [program]
    while chain[-1].is_symlink() and len(chain) < 20:
        chain.append(Path(os.path.normpath(chain[-1].parent / chain[-1].readlink())))
    return chain


@cache
def find_runtimes() -> Runtimes:
    python, packages = Path(sys.executable), Path(__file__).parents[2]
    wanted = [Path(each) for each in _SYSTEM] + [path for name in _SETTINGS for path in Path("/etc").glob(name)]
    wanted += [part for link in (*_links_from(python), python.resolve()) for part in _installation(link)]
    wanted += [Path(sys.base_prefix) / "lib", *(packages / name for name in _PACKAGES)]
    libraries = [each for each in sys.path if each.endswith(("site-packages", "dist-packages"))]
    wanted += map(Path, libraries)
    # First, so that `python3` is the Python that has the kit, and not a version manager's shim.
    path, environment = [str(python.parent)], []
    found = list(filter(None, map(shutil.which, TOOLS)))
    # In the order of your own PATH, or the system's Java would hide a newer one that you have put before it.
    tools = [tool for folder in os.get_exec_path() for tool in found if Path(tool).parent == Path(folder)]
    for tool in tools:
        if not is_within(real := Path(tool).resolve(), _SYSTEM[:-1]):
            wanted += _installation(real)
            path.append(str(real.parent))
        elif Path(tool).parent.is_relative_to("/usr"):
            path.append(str(Path(tool).parent))
    if (rustup := Path(os.environ.get("RUSTUP_HOME", Path.home() / ".rustup"))).is_dir():
        wanted.append(rustup)
        environment.append(("RUSTUP_HOME", str(rustup)))
    readable: list[str] = []
    for each in sorted(set(wanted)):
        if os.access(each, os.R_OK) and not is_within(each, readable):
            readable.append(str(each))
    elsewhere = [each for each in (str(packages), *libraries) if not is_within(each, [sys.prefix, sys.base_prefix])]
    return Runtimes(tuple(readable), tuple(dict.fromkeys([*path, *_SYSTEM_PATH])), tuple(elsewhere), tuple(environment))
