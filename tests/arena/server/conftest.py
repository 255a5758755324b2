import pytest

from tests.support import make_ladder, needs
from tests.support.serving import serving


@pytest.fixture
def club(tmp_path):
    needs("bwrap")
    return make_ladder(tmp_path / "club", ["greedy", "random"], "--sandbox", "on", "--players", "2-3")


@pytest.fixture
def server(club):
    with serving(club) as running:
        yield running
