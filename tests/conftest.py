"""These settings and fixtures hold for every test."""

import gc
import os
import sys
import uuid

# On small matrices, numpy's threads only spin and take the other tests' core. It reads this when it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from tests.support import MARK, UNWANTED_VARIABLES, descendants, eventually

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


def pytest_collection_finish():
    """Spares the garbage collector the modules and tests, which live to the end and would be searched over and over."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def clean_machine(monkeypatch, tmp_path_factory):
    """Every test runs as a user would, and must leave no process behind."""
    for name in UNWANTED_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")
    monkeypatch.setenv(MARK, uuid.uuid4().hex)
    yield
    eventually(lambda: not descendants(), "a process outlived its test")
