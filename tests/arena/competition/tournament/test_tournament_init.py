import json
import signal

import pytest

from arena.competition.ladders.folder import Ladder
from ladder.entrants import Entrants
from ladder.store import Freeze, StoredReplay, StoredSeat
from tests.support import arena, eventually, make_ladder, started


@pytest.fixture
def club(tmp_path):
    """A house bot, the placed bots of Ann and Bob, and a newcomer of Cat's that has won its only match."""
    folder = make_ladder(tmp_path / "club", [("house", "random")], "--players", "2")
    with Ladder(folder) as ladder, ladder.store.writing():
        for name in ("Ann", "Bob", "Cat"):
            Entrants(ladder.store).invite(name)
            ladder.store.add_bot(name, ladder.playing()["house"], name, name)
        matches = [("house", "Ann")] * 30 + [("Ann", "house")] * 20 + [("Ann", "Bob")] * 30 + [("Bob", "Ann")] * 20
        for number, (winner, loser) in enumerate([*matches, *matches, ("Cat", "house")]):
            ladder.store.add_match(
                str(number),
                [StoredSeat(winner, 1), StoredSeat(loser, 2)],
                '{"mode":"standard"}',
                StoredReplay(b"", ladder.ruleset.digest, ""),
            )
    return folder


def test_placed_bots_are_seeded_first_and_what_is_unsettled_is_said(club, tmp_path):
    done = arena("tournament", "init", tmp_path / "top", club, "--top", 3)
    assert "Seeded: house, Ann, Bob\n" in done.stdout
    assert "is not frozen" in done.stderr
    assert "may be better than it says: Cat." in done.stderr
    with Ladder(club) as ladder:
        ladder.store.set_freeze(Freeze(1, 1, after_match=0))
    done = arena("tournament", "init", tmp_path / "entrants", club, "--no-house")
    assert "Seeded: Ann, Bob, Cat\n" in done.stdout
    assert "is unfinished" in done.stderr
    assert "on a provisional rating: Cat." in done.stderr
    with Ladder(club) as ladder:
        ladder.store.set_freeze(Freeze(1, 1, after_match=0, done=True))
    assert "freeze" not in arena("tournament", "init", tmp_path / "frozen", club).stderr


def test_a_final_is_not_made_while_an_upload_waits(club, tmp_path):
    with Ladder(club) as ladder:
        Entrants(ladder.store).begin_submission("Ann", "Ann", 3, 10)
    assert (
        "waiting to be examined: Ann from Ann" in arena("tournament", "init", tmp_path / "cup", club, status=1).stderr
    )
    assert not (tmp_path / "cup").exists()


def test_a_house_bot_may_have_the_name_of_an_entrant(club, tmp_path):
    with Ladder(club) as ladder, ladder.store.writing() as db:
        db.execute("UPDATE bots SET name = 'robot', family = 'robot' WHERE name = 'Ann'")
        db.execute("UPDATE bots SET name = 'Ann' WHERE name = 'house'")
    assert "Seeded: Ann, robot, Bob" in arena("tournament", "init", tmp_path / "cup", club).stdout


@pytest.mark.slow
def test_a_killed_init_is_run_again_and_folders_keep_their_dotted_names(tmp_path):
    for name in ("ann-1.2", "ann-1.3"):
        (tmp_path / name).mkdir()
        wait = f"while [ -e {tmp_path}/hold ]; do touch {tmp_path}/building; sleep 0.05; done"
        (tmp_path / name / "bot.toml").write_text(f'run = "true"\nbuild = ["timeout", "20", "sh", "-c", "{wait}"]')
    (tmp_path / "plan.toml").write_text('bots = ["ann-1.2", "ann-1.3"]\nsandbox = "off"')
    (tmp_path / "hold").touch()
    words = ("tournament", "init", tmp_path / "cup", tmp_path / "plan.toml")
    with started(*words) as making:
        eventually((tmp_path / "building").exists)
        making.send_signal(signal.SIGKILL)
        making.wait()
    (tmp_path / "hold").unlink()
    assert "half made" in arena("tournament", "show", tmp_path / "cup", status=2).stderr
    assert "Seeded: ann-1.2, ann-1.3" in arena(*words).stdout


@pytest.mark.slow
def test_edited_cards_are_named_and_ties_are_explained(tmp_path):
    (tmp_path / "plan.toml").write_text('bots = { ann = "false", bob = "false" }\nturns = 1\nsandbox = "off"')
    arena("tournament", "init", tmp_path / "cup", tmp_path / "plan.toml")
    cards = tmp_path / "cup/cards.toml"
    sealed = cards.read_text()
    cards.write_text(sealed.replace("base = 3", "base = 9", 1))
    assert ".base was 3" in arena("tournament", "run", tmp_path / "cup", status=1).stderr
    cards.write_text(sealed)
    # Both forfeit every match, so only the seeding parts them.
    shown = arena("tournament", "run", tmp_path / "cup").stdout
    [tie] = json.loads(arena("tournament", "show", tmp_path / "cup", "--json").stdout)["ties"]
    assert (tie["above"], tie["below"], tie["decided_by"]) == ("ann", "bob", "seed")
    assert "ann is above bob on seed, 1 against 2. They are level on points (1)" in shown


def test_folders_of_one_name_are_told_apart(tmp_path):
    for version in ("v1", "v2"):
        (tmp_path / version / "bot").mkdir(parents=True)
        (tmp_path / version / "bot/bot.toml").write_text('run = "true"')
    (tmp_path / "plan.toml").write_text('bots = ["v1/bot", "v2/bot"]\nsandbox = "off"')
    assert "Seeded: v1/bot, v2/bot" in arena("tournament", "init", tmp_path / "cup", tmp_path / "plan.toml").stdout
