"""Builds the rig: Windows' Python under Wine, with the arena installed from a wheel.

Run it as `python -m tests.windows.rig.build`. It has two stages, and each is built again only if its inputs changed.
What it mends is missing from Wine, and none of it belongs in the arena.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.windows.rig import wine
from tests.windows.rig.wine import BASE_PYTHON, COMPILER, PREFIX, RIG, ROOT, SCRIPTS, VENV

HERE = Path(__file__).parent
# From 3.12 on, Python's `platform` module asks WMI, which aborts under Wine 8.
PYTHON_VERSION = "3.11"
MINGW_C = "x86_64-w64-mingw32-gcc-win32"
MINGW_CPP = "x86_64-w64-mingw32-g++-win32"
LIBRARIES = VENV / "Lib" / "site-packages"

WHERE_TO_GET = {
    "wine": "Debian's packages wine and wine64",
    MINGW_CPP: "Debian's package g++-mingw-w64-x86-64-win32",
    "micromamba": "micromamba, which fetches Windows' Python from conda-forge",
    "uv": "uv, which `make test-windows` puts in .venv",
}

# trio asks for a socket's handle in two ways, and Wine 8 refuses one of them. Here both would give the same handle.
TRIO_MEND = """
_ask_wine = _get_underlying_socket


def _get_underlying_socket(sock, *, which=None):
    return _ask_wine(sock)
"""


def main():
    # uv is beside the Python that runs this.
    os.environ["PATH"] += os.pathsep + os.path.dirname(sys.executable)
    require_tools()
    wine_version = subprocess.check_output(["wine", "--version"], env=wine.environment())
    recipe = [*HERE.glob("*.py"), *HERE.glob("*.c"), ROOT / "pyproject.toml", ROOT / "requirements.lock"]
    # A virtual environment has its own path written into it.
    build_if_changed("windows", build_windows, [wine_version, bytes(RIG), *map(Path.read_bytes, sorted(recipe))])
    with tempfile.TemporaryDirectory() as folder:
        wheel = build_wheel(Path(folder))
        build_if_changed("arena", lambda: install_arena(wheel), [wheel.read_bytes()])


def require_tools():
    missing = [f"  {tool}: install {source}" for tool, source in WHERE_TO_GET.items() if not shutil.which(tool)]
    if missing:
        sys.exit("\n".join(["The tests under Wine need programs that are not on the PATH:", *missing]))


def build_if_changed(stage, build, inputs):
    """A stage's stamp is written last, so one that was interrupted is built again."""
    stamp = RIG / f"{stage}.built"
    digest = hashlib.sha256(b"\0".join(inputs)).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Building {stage} into {RIG.name}", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    build()
    stamp.write_text(digest)


def run(*words):
    subprocess.run([str(word) for word in words], cwd=ROOT, check=True)


def build_windows():
    if RIG.exists():
        shutil.rmtree(RIG)
    RIG.mkdir()
    # The downloads go on while Wine fills its prefix.
    with ThreadPoolExecutor() as pool:
        python = pool.submit(fetch_python)
        libraries = pool.submit(fetch_libraries)
        with wine.warm_server():
            build_missing_dll()
            build_compiler()
            python.result()
            libraries.result()
            wine.run(BASE_PYTHON / "python.exe", "-m", "venv", "--without-pip", wine.windows_path(VENV))


def fetch_python():
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    run("micromamba", "create", "--yes", "--quiet", "--prefix", BASE_PYTHON, *channel, f"python={PYTHON_VERSION}")
    # micromamba puts pip where Linux would want it. Windows could not tell that folder from `Lib`.
    shutil.rmtree(BASE_PYTHON / "lib", ignore_errors=True)


def fetch_libraries():
    for_windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    wanted = ["--requirements", "pyproject.toml", "--extra", "rl", "--constraints", "requirements.lock", "pip"]
    # They are copies, since mending a link would change uv's cache too.
    where = ["--python", sys.executable, "--target", LIBRARIES, "--link-mode", "copy"]
    run("uv", "pip", "install", "--quiet", "--only-binary", ":all:", *for_windows, *wanted, *where)
    shutil.copy(HERE / "sitecustomize.py", LIBRARIES)
    with (LIBRARIES / "trio" / "_core" / "_io_windows.py").open("a") as source:
        source.write(TRIO_MEND)


def build_missing_dll():
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        run(MINGW_C, "-shared", "-o", library, HERE / "process_prng.c")


def build_compiler():
    """As in a real MinGW, the libraries that a built program needs lie beside the compiler, and so on the PATH."""
    COMPILER.mkdir()
    run(MINGW_C, "-municode", "-o", COMPILER / "c++.exe", HERE / "compiler.c")
    for name in ("libstdc++-6.dll", "libgcc_s_seh-1.dll"):
        library = subprocess.check_output([MINGW_CPP, f"-print-file-name={name}"], text=True)
        shutil.copy(library.strip(), COMPILER)


def build_wheel(folder):
    """The same sources give the same bytes."""
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    return wheel


def install_arena(wheel):
    """Windows' own pip does it, so that `arena.exe` is the one that a user gets."""
    pip = [SCRIPTS / "python.exe", "-m", "pip"]
    offline = ["--isolated", "--disable-pip-version-check", "--no-index", "--no-deps"]
    with wine.warm_server():
        wine.run(*pip, "install", "--quiet", "--force-reinstall", "--no-compile", *offline, wine.windows_path(wheel))


if __name__ == "__main__":
    main()
