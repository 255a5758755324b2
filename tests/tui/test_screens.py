"""Snapshots. After a deliberate change: pytest tests/tui --snapshot-update, and look at them."""

from dataclasses import replace

import pytest

from arena.ladders.folder import Ladder, create_ladder
from arena.ladders.settings import Settings
from arena.matches import Fault, Limits
from arena.replay import read_replays
from arena.tui.dashboard import Dashboard
from arena.tui.source import LadderSource
from tests.support import STORED

RECORDS = {len(record.seats): record for _, record in read_replays(STORED / "replays-v1.jsonl")}


def dashboard(folder, *records):
    create_ladder(folder, Settings("honey", "standard", (2,), Limits()))
    with Ladder(folder) as ladder:
        for name in sorted({seat.bot for record in records for seat in record.seats}):
            ladder.store.add_bot(name, "unused")
        for record in records:
            ladder.save(record)
    return Dashboard(LadderSource(folder), paused=True)


def step_until(condition):
    async def run(pilot):
        while not pilot.app.stage.pacer:
            await pilot.pause(0.05)
        await pilot.pause()
        for _ in range(2000):
            if condition(pilot.app.stage.pacer):
                break
            pilot.app.action_step()
        await pilot.pause(0.3)

    return run


def revealed(number):
    return lambda pacer: any(event.get("round") == number for event in pacer.frame.events)


def test_an_empty_ladder(tmp_path, snap_compare):
    assert snap_compare(dashboard(tmp_path), terminal_size=(80, 24), run_before=lambda pilot: pilot.pause(0.3))


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["80x24", "120x36"])
def test_a_reveal_at_five_seats(tmp_path, snap_compare, size):
    assert snap_compare(dashboard(tmp_path, *RECORDS.values()), terminal_size=size, run_before=step_until(revealed(6)))


def test_seats_choosing(tmp_path, snap_compare):
    halfway = step_until(lambda pacer: pacer.frame.view["round"] == 4 and len(pacer.thinking() or []) == 1)
    assert snap_compare(dashboard(tmp_path, RECORDS[3]), terminal_size=(80, 24), run_before=halfway)


def test_a_result_with_a_forfeit_and_names_that_look_like_markup(tmp_path, snap_compare):
    first, second = RECORDS[2].seats
    seats = [
        replace(first, bot="[red]мёд[/]", rank=1),
        replace(second, bot="[@click=app.quit]a very long name", rank=2, fault=Fault("timeout", "Too slow.")),
    ]
    app = dashboard(tmp_path, replace(RECORDS[2], seats=seats))
    assert snap_compare(app, terminal_size=(80, 24), run_before=step_until(lambda pacer: pacer.at_result))
