import re

from engine.catalog import OUR_GAMES
from tests.support import ROOT


def test_no_code_names_a_game_outside_its_own_places():
    for game in OUR_GAMES:
        own = (f"engine/{game}/", f"arena/tui/games/{game}/", "engine/catalog.py")
        naming = [
            str(path.relative_to(ROOT))
            for room in ("arena", "engine", "ladder")
            for path in (ROOT / room).rglob("*.py")
            if re.search(rf"(?i)\b{game}\b(?![ -]arena)", path.read_text())
        ]
        assert "engine/catalog.py" in naming
        assert [path for path in naming if not path.startswith(own)] == []
