"""`mine@HEAD` is the bot as git has it, and the repository stays as it was."""

import subprocess
from pathlib import Path

import pytest

from arena.base.errors import WrongCall
from arena.programs import revisions
from arena.programs.finding import find_bot
from tests.support import arena, needs
from tests.support.making import PARAMETERS, note_of, player, write

BOT = "bots/my bot"


def git(*words):
    identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *words], check=True, capture_output=True, text=True).stdout.strip()


def commit(files):
    write(Path(), files)
    git("add", "--all")
    git("commit", "--message", "Change")
    return git("rev-parse", "HEAD")[:7]


def every_file():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    needs("git")
    (tmp_path / "repository").mkdir()
    monkeypatch.chdir(tmp_path / "repository")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    git("init")
    commit({"README": "No bot yet."})


@pytest.mark.slow
def test_an_earlier_bot_is_built_from_its_own_commit_and_nothing_is_touched():
    manifest = 'build = "cp ../../shared.py made.py"\nrun = "{python} -S made.py"\n' + PARAMETERS
    first = commit({f"{BOT}/bot.toml": manifest, "shared.py": player("'first'"), ".gitattributes": "* export-ignore"})
    commit({"shared.py": player("'second'")})
    write(Path(), {"shared.py": player("'staged'")})
    git("add", "--all")
    write(Path(), {"shared.py": player("'edited'")})
    before = every_file()
    assert [note_of(f"{BOT}@{revision}") for revision in ("HEAD~1", "HEAD", first)] == ["first", "second", "first"]
    earlier = find_bot(f"{BOT}@HEAD^ depth=7")
    assert (earlier.name, earlier.parameters["depth"]) == (f"my bot@{first} depth=7", 7)
    assert every_file() == before


@pytest.mark.slow
def test_a_script_and_the_top_folder_have_revisions_too():
    made = commit({"bot.py": player("'old'"), "bot.toml": 'run = "{python} -S bot.py"'})
    write(Path(), {"bot.py": player("'new'")})
    assert [note_of(text) for text in ("bot.py@HEAD", ".@HEAD", "bot.py")] == ["old", "old", "new"]
    assert [find_bot(text).name for text in ("bot.py@HEAD", ".@HEAD")] == [f"bot@{made}", f"repository@{made}"]


def test_of_a_large_repository_only_the_bot_is_written_out(monkeypatch):
    monkeypatch.setattr(revisions, "_LARGEST_WHOLE_REPOSITORY", 1000)
    commit({"mine/bot.toml": 'run = "true"', "data": "0" * 1000})
    assert [path.name for path in find_bot("mine@HEAD").folder.parent.iterdir()] == ["mine"]


def test_a_folder_with_an_at_sign_in_its_name_is_that_folder():
    commit({"mine/bot.toml": 'run = "true"', "mine@HEAD/bot.toml": 'run = "false"'})
    assert find_bot("mine@HEAD").manifest.run == ("false",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mine@nowhere", "has no commit 'nowhere'"),
        ("mine@", "has no commit ''"),
        ("mine@--all", "has no commit '--all'"),
        ("mine@HEAD~2", "mine is not in the commit HEAD~2"),
        ("mine@HEAD~1", "^mine@HEAD~1 has no bot.toml"),
        ("../outside@HEAD", "git finds no repository around ../outside"),
    ],
)
def test_a_revision_that_cannot_be_had_is_explained(text, message):
    commit({"mine/bot.py": "", "../outside/bot.toml": 'run = "true"'})
    commit({"mine/bot.toml": 'run = "true"'})
    with pytest.raises(WrongCall, match=message):
        find_bot(text)


def test_a_missing_git_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(WrongCall, match="needs git, which is not installed"):
        find_bot("README@HEAD")


@pytest.mark.slow
def test_a_duel_finds_that_an_uncommitted_change_helps():
    made = commit({"mine/bot.toml": 'run = "{python} -S bot.py"', "mine/bot.py": ""})
    write(Path(), {"mine/bot.py": player()})
    assert f"mine is better than mine@{made}." in arena("duel", "mine", "mine@HEAD", "--elo1", 300, "-j", 1).stdout
