import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.base.errors import ArenaError
from arena.competition.replay_source import all_replays
from arena.formats.replay import from_document, to_line
from arena.formats.verify import verify
from tests.support import STORED, arena, json_lines, play, unruly, unruly_command

LINE = (STORED / "replays-v1.jsonl").read_text().splitlines()[0]


def test_a_record_survives_its_file_whole():
    record = play(unruly("notes", "мёд", 2), unruly("illegal"), unruly("raises"), strikes=1, keep_logs=True)
    assert from_document(json.loads(to_line(record)), "line") == record


@pytest.mark.slow
def test_the_story_shows_cards_notes_and_logs_as_plain_text(tmp_path):
    replay = tmp_path / "replay"
    replay.write_text("an older replay")
    arena("match", "--replay", replay, unruly_command("notes", "[bold]\x1b[2J", 1), unruly_command("chatter"))
    story = arena("replay", replay).stdout
    assert all(part in story for part in ("Round 1", " draws H", "notes: [bold]\\x1b[2J", "1st"))
    assert "thinking..." in arena("replay", replay, "--log", 1).stdout
    assert "has seats 0 (" in arena("replay", replay, "--log", 2, status=2).stderr


@pytest.mark.slow
def test_a_series_is_one_file_and_any_match_can_be_picked(tmp_path):
    series = json_lines(arena("match", "-n", 3, "--json", "--replay", tmp_path / "all", "greedy", "random").stdout)
    assert "Verified 3 matches" in arena("replay", "--verify", tmp_path / "all").stdout
    assert series[2]["seed"] in arena("replay", tmp_path / "all", "--match", series[2]["match"]).stdout
    assert "several matches" in arena("replay", tmp_path / "all").stderr
    arena("replay", tmp_path / "all", "--match", "nothing", status=2)


@pytest.mark.parametrize(
    "content",
    [f"\ufeff\r\n{LINE}\r\n\r\n".encode(), LINE.encode("utf-16"), json.dumps(json.loads(LINE), indent=2).encode()],
    ids=["bom and crlf", "utf-16", "indented"],
)
def test_a_replay_as_people_save_it_opens(tmp_path, content):
    (tmp_path / "replay").write_bytes(content)
    assert list(all_replays(tmp_path / "replay")) == [from_document(json.loads(LINE), "line")]


def changed(path, value):
    document = inner = json.loads(LINE)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return document


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (LINE[:900], "line 1: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"seats":[]}', "not a replay"),
        (changed(["version"], 4), "Upgrade"),
        (changed(["seed"], "other"), "the seed is not"),
        (changed(["rules", "cards", 0, "base"], 9), "not the cards"),
        (changed(["moves", 0, "action"], "play:H01"), "at move 1"),
        (changed(["moves", 0, "seat"], "x"), "moves.0.seat"),
        (changed(["moves", 0, "by"], "forced"), "move 1 is marked"),
        (changed(["moves"], json.loads(LINE)["moves"][:2]), "before the game is over"),
        (changed(["moves"], json.loads(LINE)["moves"] * 2), "already over"),
        (changed(["seats", 0, "rank"], 7), "states ranks"),
        (changed(["seats", 0, "score", "honey"], 99), "states scores"),
        (changed(["seats"], []), "cannot seat 0"),
        (changed(["limits", "bank"], 1e23), "limits: bank: 1e+23 is out of range. Give 0 to 24h. The replay"),
        (changed(["limits", "move_time"], 0), "move_time: 0.0 is out of range"),
        (changed(["limits", "start_time"], -1), "start_time: -1.0 is not a time"),
    ],
    ids=lambda value: "" if len(str(value)) > 40 else None,
)
def test_a_damaged_replay_is_refused(tmp_path, content, message):
    (tmp_path / "replay").write_text(content if isinstance(content, str) else json.dumps(content))
    done = arena("replay", "--verify", tmp_path / "replay", status=1)
    assert (message in done.stderr, str(tmp_path) in done.stderr, done.stdout) == (True, True, "")


@given(st.data(), st.sampled_from([None, True, -1, 10**30, 0.5, "", "x", [], [[]], {}, {"x": {}}]))
def test_any_damage_gives_a_message_or_the_same_result(data, junk):
    path, inner = [], json.loads(LINE)
    while isinstance(inner, dict | list) and inner and (not path or data.draw(st.booleans())):
        path.append(data.draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner)))))
        inner = inner[path[-1]]
    try:
        record = from_document(changed(path, junk), "place")
        verify(record, "place")
    except ArenaError as error:
        outcome = str(error)[:6]
    else:
        outcome = [seat.rank for seat in record.seats]
    assert outcome in ("place:", [seat["rank"] for seat in json.loads(LINE)["seats"]])
