"""The docs' examples run, and their links lead somewhere."""

import json
import re
import socket
import subprocess

import pytest

from arena.programs.manifest import read_manifest
from tests.support import HONEY, ROOT, arena, json_lines, needs, stated_faults

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def shell(script, folder):
    done = subprocess.run(["bash", "-ec", script], cwd=folder, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_tiny_bot_plays_and_its_transcript_is_real(tmp_path):
    (tmp_path / "tiny.py").write_text(blocks("protocol.md", "python")[0])
    [command] = blocks("protocol.md", "sh")
    assert stated_faults(shell(f"{command.strip()} --json", tmp_path)) == [None, None]
    shell(command.replace("tiny.py", "'tee sent | python3 tiny.py | tee answered'"), tmp_path)
    real = {mark: (tmp_path / name).read_text().splitlines() for mark, name in [(">", "sent"), ("<", "answered")]}
    shown = [line for line in blocks("protocol.md", "text")[0].splitlines() if line != "…"]
    assert len(shown) >= 6
    for line in shown:
        pattern = ".*".join(map(re.escape, line[2:].split("…")))
        assert any(re.fullmatch(pattern, each) for each in real[line[0]]), line


@pytest.mark.slow
def test_the_protocol_names_every_field_that_is_sent(tmp_path):
    arena(
        "match",
        "--seed",
        "fields",
        "tee sent | python3 " + str(ROOT / "tests/support/bots/unruly.py") + " polite",
        "random",
        cwd=tmp_path,
    )
    page = (ROOT / "protocol.md").read_text()
    fields = set(re.findall(r'"(\w+)":', (tmp_path / "sent").read_text()))
    assert {field for field in fields if f"`{field}`" not in page and f'"{field}":' not in page} == set()
    assert all(card in HONEY.load().rules["cards"] for card in json_lines(blocks("protocol.md", "json")[0]))


@pytest.mark.slow
def test_the_ladder_pages_commands_run(tmp_path):
    assert re.search(r"(?s)dice.*Frozen", shell("\n".join(blocks("docs/ladders.md", "sh")), tmp_path))


@pytest.mark.slow
def test_the_formats_page_shows_real_formats(tmp_path):
    (tmp_path / "bot.toml").write_text(blocks("docs/formats.md", "toml")[0])
    assert read_manifest(tmp_path).name == "deep"
    shown = json.loads(blocks("docs/formats.md", "json")[0])
    real = json.loads(arena("match", "--json", "greedy", "random").stdout)
    assert (list(shown), list(shown["seats"][0])) == (list(real), list(real["seats"][0]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.slow
def test_the_tutorial_goes_from_new_to_a_won_duel(tmp_path):
    steps = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL | re.MULTILINE)
    said = ""
    for language, text in steps:
        if language == "python":
            (tmp_path / "mine" / "bot.py").write_text(text)
        else:
            said += shell(text, tmp_path)
    assert re.search(
        r"(?s)mine conforms.*Worst losses of mine.*2nd +mine.*differently in [1-9].*mine is better than old", said
    )


@pytest.mark.slow
def test_the_python_pages_bots_play(tmp_path):
    thinker, policy = blocks("docs/python.md", "python")
    (tmp_path / "thinker.py").write_text(thinker)
    (tmp_path / "policy.py").write_text(policy)
    shell(blocks("docs/python.md", "sh")[0], tmp_path)
    results = json_lines(shell("arena ladder export club; arena match --json thinker.py random", tmp_path))
    assert [seat["fault"] for result in results for seat in result["seats"]] == [None] * 22


@pytest.mark.slow
def test_the_readmes_commands_run(tmp_path):
    assert "greedy is better than mine" in shell(blocks("README.md", "sh")[1], tmp_path)


@pytest.mark.slow
def test_the_organizers_guide_goes_from_an_empty_folder_to_a_verified_final(tmp_path):
    needs("bwrap")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = "\n".join(blocks("docs/contest.md", "sh")).replace("8000", str(port))
    # A person would wait to see the server's first line.
    script = script.replace(
        " &\n", " > log 2>&1 &\ntrap 'kill %1 || true' EXIT\nuntil grep -q Serving log; do sleep 0.1; done\n"
    )
    assert re.search(r"(?s)Accepted as Ann.*in play.*won by.*Verified", shell(script, tmp_path))


@pytest.mark.slow
def test_the_tournament_pages_plan_plays(tmp_path):
    needs("bwrap")
    (tmp_path / "cup.toml").write_text(blocks("docs/tournaments.md", "toml")[0])
    assert "Winter cup: swiss" in shell("arena tournament init cup cup.toml; arena tournament run cup", tmp_path)
