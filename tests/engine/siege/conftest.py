import pytest

from engine.siege.editions import EDITIONS
from tests.engine.siege.scenes import Scene


@pytest.fixture(params=EDITIONS, ids="edition-{}".format)
def every_edition(request, monkeypatch):
    monkeypatch.setattr(Scene, "edition", request.param)
