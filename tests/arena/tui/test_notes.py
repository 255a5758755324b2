import re

import pytest

from arena.competition.ladders.folder import Ladder
from ladder.store import Freeze
from tests.support.driving import drive, text_of, until
from tests.support.table_with_notes import ROCK, circle_ladder


@pytest.mark.slow
def test_every_pane_marks_the_provisional_and_the_notes_follow_the_ladder(dashboard, tmp_path):
    club = circle_ladder(tmp_path / "club")

    async def script(pilot):
        await until(pilot, "Standings · 3 contradictions")
        assert re.search(r"prov\. *lucky", text_of(pilot.app))
        await pilot.press("4")
        await until(pilot, "!100%")
        await pilot.press("3")
        await until(pilot, "lucky (provisional)")
        await pilot.press("2")
        await until(pilot, f"{ROCK} scores 100% against scissors in 40 matches")
        await pilot.press("end", "enter")
        await until(pilot, " · provisional · Elo")
        await pilot.press("escape")
        with Ladder(club) as ladder:
            ladder.store.set_anchor("paper", 1000)
            ladder.store.set_freeze(Freeze(30, 0, after_match=0, done=True))
        await until(pilot, "Frozen: this table rests on the 121 matches")
        await until(pilot, " · frozen · ")
        # Alone, the anchor spans no range of ratings at all.
        await pilot.press("slash", *"paper", "enter")
        await until(pilot, lambda: "◆" in text_of(pilot.app) and "lucky" not in text_of(pilot.app))

    drive(dashboard(club), script)
