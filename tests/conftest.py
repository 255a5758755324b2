import os
import sys
import uuid

import pytest
from hypothesis import settings

from tests.support import MARK, descendants, eventually

# On small matrices, numpy's threads only spin and take the other tests' core. It reads this when it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def clean_machine(monkeypatch, tmp_path_factory):
    """Every test runs as a user would, and must leave no process behind."""
    # This one would hide a bot's missing flush.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")
    monkeypatch.setenv(MARK, uuid.uuid4().hex)
    yield
    eventually(lambda: not descendants(), "a process outlived its test")
