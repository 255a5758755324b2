"""Real commands, as an entrant runs them on a laptop. The same tests run on Windows, on macOS and on Linux.

`pytest tests/windows` tests the arena of this system. With `--wine`, it tests Windows' arena in the rig that
`rig/build.py` builds. `make test-windows` does both of those steps.
"""

import uuid
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.windows.machines")

from tests.windows import machines  # noqa: E402
from tests.windows.rig import wine  # noqa: E402

# Shorter than the life of an unruly bot, so that one which is left behind is still there to be found.
_SECONDS_TO_VANISH = 10


def pytest_addoption(parser):
    parser.addoption("--wine", action="store_true", help="Test Windows' arena under Wine.")


def pytest_sessionstart(session):
    config = session.config
    # With pytest-xdist, the workers share the server of the process that started them.
    if config.getoption("wine") and not hasattr(config, "workerinput"):
        stack = ExitStack()
        config.add_cleanup(stack.close)
        stack.enter_context(wine.warm_server())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test that cannot run somewhere is left out there by its mark, so a skip can only hide something."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report


@pytest.fixture
def laptop(request):
    """The arena under test."""
    return machines.under_wine() if request.config.getoption("wine") else machines.native(portable=True)


@pytest.fixture
def linux():
    """A Linux arena that sees the same folders. A test that takes it is marked `with_linux`."""
    return machines.native(portable=False)


@pytest.fixture(autouse=True)
def awkward_folder(tmp_path, monkeypatch):
    """Every test runs in a folder with spaces and Cyrillic in its name, and must leave no process behind."""
    folder = tmp_path / "Мои боты и игры"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv(machines.MARK, uuid.uuid4().hex)
    yield
    try:
        machines.eventually(lambda: not machines.living_processes(), _SECONDS_TO_VANISH)
    finally:
        machines.kill_leftovers()
