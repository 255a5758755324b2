"""No module needs Linux in order to be imported, and only `arena.system` asks which system this is."""

import re
import subprocess
import sys

import pytest

from tests.support import ROOT

PACKAGES = ("arena", "engine", "honey_arena", "ladder")
ONLY_ON_LINUX = """
    os.O_PATH os.pidfd_open os.pipe2 os.sched_getaffinity os.sched_setaffinity select.epoll signal.SIGRTMAX
    resource.prlimit socket.TCP_USER_TIMEOUT
"""
NOT_ON_WINDOWS = """
    fcntl grp pty pwd resource termios tty os.O_CLOEXEC os.O_DIRECTORY os.O_NONBLOCK os.PRIO_PROCESS os.WNOHANG
    os.fork os.geteuid os.getsid os.getuid os.killpg os.setpriority os.setsid os.sysconf os.uname select.POLLIN
    select.POLLHUP select.poll signal.SIGCHLD signal.SIGHUP signal.SIGKILL signal.SIGPIPE signal.SIGSTOP
    signal.SIGWINCH signal.pthread_sigmask socket.AF_UNIX socket.recv_fds socket.send_fds
"""

# It imports everything twice. The first time loads the libraries, which do their own choosing by system.
IMPORT_ALL = """
import ctypes, importlib, pkgutil, sys
platform, packages, *missing = sys.argv[1:]
packages = packages.split()

names = []
for package in packages:
    path = importlib.import_module(package).__path__
    names += [each.name for each in pkgutil.walk_packages(path, f"{package}.") if each.name != "arena.__main__"]
for name in names:
    importlib.import_module(name)
for name in list(sys.modules):
    if name.partition(".")[0] in packages:
        del sys.modules[name]

for name in missing:
    module, _, attribute = name.partition(".")
    if attribute:
        delattr(importlib.import_module(module), attribute)
    else:
        sys.modules[module] = None
sys.platform = platform
ctypes.CDLL.__init__ = None
for name in names:
    importlib.import_module(name)
print(len(names))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "missing"),
    [("darwin", ONLY_ON_LINUX), ("win32", ONLY_ON_LINUX + NOT_ON_WINDOWS)],
    ids=["macOS", "Windows"],
)
def test_every_module_imports_without_the_names_that_a_system_lacks(platform, missing):
    command = [sys.executable, "-c", IMPORT_ALL, platform, " ".join(PACKAGES), *missing.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 300


def test_only_one_package_asks_which_system_this_is():
    asking = re.compile(r"sys\.platform|os\.name\b|platform\.system\(")
    files = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    folders = {"/".join(path.parts[:2]) for path in files if asking.search((ROOT / path).read_text())}
    assert folders == {"arena/system"}
