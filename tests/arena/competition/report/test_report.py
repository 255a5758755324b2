"""`arena report`, on files and ladders, old and new."""

import gzip
import json
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.base.errors import ArenaError, WrongCall
from arena.cli.main import arena as root
from arena.competition.ladders.folder import Ladder
from arena.competition.replay_source import one_replay
from arena.model.playback import Playback
from arena.model.ruleset import choose_ruleset
from tests.support import ROOT, STORED, json_lines, make_ladder, unpack_stored
from tests.support.records import FirstIsBest, played_at_random, use_judge, write_replays


@pytest.fixture(autouse=True)
def quick_judge(monkeypatch):
    use_judge(monkeypatch, FirstIsBest)


def run(*words, status=0):
    """In this process, where the quick judge is."""
    done = CliRunner().invoke(root, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def report(source, *flags):
    return json.loads(run("report", source, "--json", "-j", 1, *flags).stdout)


def scores(groups):
    return {group["name"]: (group["matches"], pytest.approx(group["score"], abs=1e-4)) for group in groups}


def mean_and_count(values):
    return len(values), sum(values) / len(values)


TABLES = [["mine", "x"], ["y", "mine"], ["x", "y", "mine"], ["x", "y"]]


@pytest.fixture(scope="module")
def records():
    return [played_at_random(TABLES[number % 4], f"seed {number}") for number in range(24)]


@pytest.fixture
def file(tmp_path, records):
    return write_replays(tmp_path / "my games.jsonl", records)


def test_the_scores_are_those_of_the_matches(file, records):
    [mine] = report(file, "--bot", "MINE", "--sample", 0)["bots"]
    ranks = [{seat.bot: seat.rank for seat in record.seats} for record in records]
    ranks = [each for each in ranks if "mine" in each]

    def against(each, rival):
        return (each["mine"] < each[rival]) + (each["mine"] == each[rival]) / 2

    by_rival = {rival: mean_and_count([against(each, rival) for each in ranks if rival in each]) for rival in "xy"}
    at_three = mean_and_count([(against(each, "x") + against(each, "y")) / 2 for each in ranks if len(each) == 3])
    assert (mine["matches"], mine["review"]) == (18, None)
    assert scores(mine["by"]["rival"]) == by_rival
    assert scores(mine["by"]["players"])["3"] == scores(mine["by"]["seat"])["2 of 3"] == at_three
    assert list(scores(mine["by"]["seat"])) == ["0 of 2", "1 of 2", "2 of 3"]
    assert set(scores(mine["by"]["deal"])) <= {"S1", "S2", "S3", "S4", "S5"}
    for grouping in ("players", "seat", "deal", "ending", "cards"):
        groups = mine["by"][grouping]
        assert sum(group["score"] * group["matches"] for group in groups) == pytest.approx(18 * mine["score"], abs=0.01)


def test_a_match_counts_once_however_often_it_is_there_and_however_many_seats_a_bot_has(tmp_path):
    records = [played_at_random(["a", "a", "b"], str(seed)) for seed in range(4)]
    result = report(write_replays(tmp_path / "twice", records * 2), "--sample", 0)
    assert [bot["matches"] for bot in result["bots"]] == [4, 4]
    assert result["remarks"] == ["Left out, since each repeats an earlier one: 4 matches."]


def assert_opens_the_mistake(kind):
    words = shlex.split(kind["command"])
    options = dict(zip(words[3::2], words[4::2], strict=True))
    record = one_replay(Path(words[2]), options.get("--match"))
    step = list(Playback.of(record).steps(record.moves))[int(options["--step"])]
    assert (int(options["--seat"]), kind["worst"]["action"]) in [(move.seat, move.action) for move in step.moves]
    assert record.seats[int(options["--seat"])].bot == "mine"


def test_the_sample_is_the_lowest_ids_in_any_order_and_each_command_opens_its_mistake(file, records, tmp_path):
    [mine] = report(file, "--bot", "mine", "--sample", 2)["bots"]
    lowest = sorted(record.match for record in records if "mine" in [seat.bot for seat in record.seats])[:2]
    reviews = [run("replay", file, "--match", match, "--review", "--seat", "mine", "--json") for match in lowest]
    mistakes = Counter(each["kind"] for done in reviews for each in json.loads(done.stdout)["seats"][0]["mistakes"])
    kinds = mine["review"]["kinds"]
    assert {kind["kind"]: kind["times"] for kind in kinds} == mistakes
    assert [kind["cost_a_match"] for kind in kinds] == pytest.approx([0.05 * n for _, n in mistakes.most_common()])
    for kind in kinds:
        assert_opens_the_mistake(kind)
    write_replays(file, reversed(records))
    assert report(file, "--bot", "mine", "--sample", 2)["bots"][0]["review"] == mine["review"]


def test_a_command_opens_the_right_one_of_two_matches_with_the_same_id(tmp_path):
    records = [played_at_random(["x", "y"], "one seed"), played_at_random(["x", "mine"], "one seed", luck="other")]
    [mine] = report(write_replays(tmp_path / "same", records), "--bot", "mine")["bots"]
    assert_opens_the_mistake(mine["review"]["kinds"][0])


def test_games_are_kept_apart_and_card_sets_are_a_grouping(tmp_path):
    rulesets = [choose_ruleset("honey"), choose_ruleset("honey").in_edition(1), choose_ruleset("siege")]
    records = [played_at_random(["a", "b"], f"seed {n}", ruleset) for n, ruleset in enumerate(rulesets)]
    records.append(played_at_random(["a"], "alone", choose_ruleset("siege", "solo")))
    file = write_replays(tmp_path / "mixed", records)
    bots = report(file, "--bot", "a", "--sample", 0)["bots"]
    found = [(bot["game"], bot["mode"], len(bot["by"]["cards"])) for bot in bots]
    assert found == [("honey", "standard", 2), ("siege", "more", 1), ("siege", "solo", 1)]
    assert "Munchkin Panic, mode solo" in run("report", file, "--sample", 0).stdout


def test_names_and_notes_stay_text(tmp_path):
    file = write_replays(tmp_path / "odd", [played_at_random(["[red]\x1b[2J", "b"], "odd", note="[/x]\x1b[1m\nhi")])
    for text in (run("report", file, "-j", 1).stdout, run("replay", file, "--review").stdout):
        assert r"[red]\x1b[2J" in text
        assert r"Its note: [/x]\x1b[1m\nhi" in text
        assert "\x1b" not in text


def test_with_many_bots_it_only_lists_them(tmp_path):
    file = write_replays(tmp_path / "many", [played_at_random([f"a{n}", f"b{n}"], str(n)) for n in range(4)])
    text = run("report", file).stdout
    assert "give --bot NAME" in text
    assert "Scores of" not in text


def test_a_ladder_counts_dropped_replays_but_not_void_matches(tmp_path, records, file):
    with Ladder(make_ladder(tmp_path / "club", bots=())) as ladder:
        for name in ("mine", "x", "y"):
            ladder.store.add_bot(name, None)
        for record in records:
            ladder.save(record)
        [(stored_bytes,)] = ladder.store.rows("SELECT replay_bytes FROM ladder")
        ladder.store.trim_replays(stored_bytes // 2)
        result = report(ladder.path, "--bot", "mine", "--sample", 1)
        [whole] = report(file, "--bot", "mine", "--sample", 0)["bots"]
        [mine] = result["bots"]
        assert [mine[key] for key in ("score", "low", "wins")] == [whole[key] for key in ("score", "low", "wins")]
        assert mine["by"]["rival"] == whole["by"]["rival"]
        assert 0 < sum(group["matches"] for group in mine["by"]["deal"]) < 18
        assert "dropped the replays" in result["remarks"][0]
        assert_opens_the_mistake(mine["review"]["kinds"][0])
        ladder.store.set_voided("y", True)
        assert report(ladder.path, "--sample", 0)["matches"] == 6


@pytest.mark.slow
def test_what_the_released_version_stored(tmp_path):
    unpack_stored("ladder-v1.tar.gz", tmp_path / "club")
    exported = json_lines(run("ladder", "export", tmp_path / "club").stdout)
    assert report(tmp_path / "club", "--sample", 1)["matches"] == sum("void" not in line for line in exported)
    for name in ("replays-v1.jsonl", "siege-replays-v1.jsonl"):
        assert report(STORED / name, "--sample", 0)["matches"] == len((STORED / name).read_text().splitlines())


@pytest.mark.slow
def test_faults_are_counted_and_each_kind_has_a_command(tmp_path):
    lines = gzip.decompress((STORED / "replays-with-faults-v1.jsonl.gz").read_bytes()).splitlines(keepends=True)[::5]
    (tmp_path / "faults").write_bytes(b"".join(lines))
    seats = [seat for line in lines for seat in json.loads(line)["seats"]]
    faults = [fault for bot in report(tmp_path / "faults", "--sample", 0)["bots"] for fault in bot["faults"]]
    assert sum(fault["forfeits"] for fault in faults) == sum(bool(seat["fault"]) for seat in seats) > 0
    assert sum(fault["strikes"] for fault in faults) == sum(len(seat["strikes"]) for seat in seats) > 0
    assert faults[0]["kind"] in run(*shlex.split(faults[0]["command"])[1:]).stdout


@pytest.mark.slow
def test_several_processes_give_the_same_report(file, monkeypatch):
    alone = report(file, "--sample", 0)
    monkeypatch.setattr("arena.competition.report.collecting.MATCHES_A_BATCH", 5)
    assert report(file, "--sample", 0, "-j", 2) == alone


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_pandas_reads_the_rows(file, records, tmp_path, ending):
    import pandas

    read = pandas.read_csv if ending == "csv" else pandas.read_parquet
    output = tmp_path / f"rows.{ending}"
    run("report", file, "--rows", "seats", "-o", output)
    seats = read(output)
    assert len(seats) == sum(len(record.seats) for record in records)
    assert [seats[name].dtype.kind for name in ("rank", "final_swarms", "score", "total_ms")] == ["i", "i", "f", "f"]
    [mine] = report(file, "--bot", "mine", "--sample", 1)["bots"]
    assert seats[seats.bot == "mine"].score.mean() == pytest.approx(mine["score"], abs=1e-4)

    run("report", file, "--rows", "moves", "-o", output)
    assert list(read(output).action) == [move.action for record in records for move in record.moves]
    run("report", file, "--rows", "moves", "-o", output, "--bot", "mine", "--sample", 1)
    moves = read(output)
    assert set(moves.bot) == {"mine"}
    assert moves.cost.notna().sum() == mine["review"]["choices"]
    assert moves.cost.sum() == pytest.approx(sum(kind["cost_a_match"] for kind in mine["review"]["kinds"]))


@pytest.mark.slow
def test_the_commands_and_the_script_of_the_manual_run(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/review.md").read_text()
    monkeypatch.chdir(tmp_path)
    write_replays(tmp_path / "games.jsonl", [played_at_random(["reader", "greedy"], str(seed)) for seed in range(2)])
    scripts = "".join(re.findall(r"(?s)```sh\n(.*?)```", page))
    commands = re.findall(r"(?m)^arena (re.*)", scripts)
    assert len(commands) == 4
    for command in commands:
        run(*command.split(), *(["-j", 1] if command.startswith("report") else []))
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], {})
    assert "reader" in capsys.readouterr().out


def test_bad_input_is_refused_with_its_place_and_the_cure(file, tmp_path):
    with pytest.raises(WrongCall, match=r"no match of mein\. Give --bot one of: mine, x, y"):
        report(file, "--bot", "mein")
    assert "go together" in run("report", file, "--rows", "seats", status=2).stderr
    sound = file.read_text()
    for damage, complaint in [
        ('{"seats": 3}\n', "line 25: this is not a replay"),
        (sound[:300], "line 25: not valid JSON"),
        (sound.splitlines()[0].replace('"bot":"x","rank":', '"bot":"z","rank":7'), "line 25: it states ranks"),
    ]:
        file.write_text(sound + damage)
        with pytest.raises(ArenaError, match=complaint):
            report(file, "--sample", 0)
    file.write_text("\n")
    with pytest.raises(ArenaError, match="is empty"):
        report(file)
