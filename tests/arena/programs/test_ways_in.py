"""A bot plays what its author made, whatever form it came in and wherever it plays."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.model.confinement import FREE, Confinement
from arena.model.program import Program
from arena.programs.archives import BadArchive, pack, unpack
from arena.programs.finding import find_bot, prepare
from arena.programs.manifest import read_run
from arena.programs.snapshots import cached_snapshot, take_snapshot
from arena.programs.sources import sources_hash
from tests.support import arena, needs
from tests.support.making import SHEBANG, from_windows, note_from, note_of, player, tarred, write, zipped

RUN = 'run = "python3 main.py"\n'
STALE = SHEBANG + player("'stale'")
FRESH = SHEBANG + player()


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """Or the second form of a bot would get the build of the first."""
    needs("bwrap")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def saved(folder, name, content):
    (folder.parent / name).write_bytes(content)
    return folder.parent / name


def on_a_worker(folder):
    packed = pack(folder, links=True)
    built = cached_snapshot(lambda draft: unpack(packed, draft, 1 << 30, 1000, links=True), "bot", FREE)
    return note_from(Program("bot", read_run(built), str(built)))


def on_a_ladder(bot, target, sandbox=False):
    bounds = Confinement(sandbox=sandbox)
    target.mkdir()
    take_snapshot(find_bot(str(bot)), target, bounds)
    return Program("bot", read_run(target), str(target), bounds)


WAYS = {
    "where it lies": note_of,
    "in the sandbox": lambda folder: note_of(folder, sandbox=True),
    "on a ladder": lambda folder: note_from(on_a_ladder(folder, folder.parent / "snapshot")),
    "on a worker": on_a_worker,
    "as a zip from Windows": lambda folder: note_of(saved(folder, "a.zip", zipped(folder, "top", "\\"))),
    "as a tar without times": lambda folder: note_of(saved(folder, "a.tgz", tarred(folder, times=False)), True),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


@every_way
def test_an_old_product_of_make_never_plays(tmp_path, way):
    makefile = "OUT = player\n$(OUT): middle.py\n\tcp middle.py $@; chmod +x $@\nmiddle.py: main.py\n\tcp $< $@\n"
    files = {"bot.toml": 'build = "make"\nrun = "./player"', "Makefile": makefile}
    bot = write(tmp_path / "bot", {**files, "player": STALE, "middle.py": STALE, "main.py": FRESH})
    for name in ("player", "middle.py"):
        os.utime(bot / name, (1000, 1000))
    assert way(bot) == "fresh"


@every_way
def test_scripts_and_makefiles_from_windows_work(tmp_path, way):
    files = {
        "bot.toml": 'build = "./build.sh"\nrun = "./tools/start"\n',
        "build.sh": "#!/bin/bash\nset -e\nmake\n",
        "Makefile": "made: main.py\n\t./tools/stamp.sh made\n",
        "tools/stamp.sh": 'touch "$1"\n',
        "tools/start": '#!/bin/sh\nexec "$(dirname "$0")/../main.py"\n',
        "main.py": SHEBANG + player("os.path.exists('made')", "import os"),
    }
    bot = write(tmp_path / "bot", {name: from_windows(text) for name, text in files.items()})
    assert way(bot) == "True"
    assert (bot / "build.sh").read_bytes() == from_windows(files["build.sh"]).encode()


@pytest.mark.slow
@pytest.mark.parametrize("run", ["./bot.py", "bot.py"])
def test_a_kit_bot_from_windows_gets_the_python_that_has_the_kit(tmp_path, monkeypatch, run):
    monkeypatch.setenv("PATH", os.defpath)
    code = from_windows(SHEBANG + player(before="import honey_arena"))
    bot = write(tmp_path / "bot", {"bot.toml": f'run = "{run}"', "bot.py": code})
    assert prepare(find_bot(str(bot))).folder == str(bot)
    assert [note_of(bot), note_of(bot / "bot.py"), WAYS["on a ladder"](bot)] == ["fresh"] * 3


def test_a_lone_shell_script_from_windows_plays(tmp_path):
    write(
        tmp_path, {"start.sh": from_windows('#!/bin/sh\ncd "$(dirname "$0")"\npython3 ./main.py\n'), "main.py": FRESH}
    )
    assert note_of(tmp_path / "start.sh") == "fresh"


def test_a_binary_is_rebuilt_though_it_looks_new_and_a_shipped_table_is_not(tmp_path):
    needs("c++")
    makefile = "%: %.c table\n\tcc -o $@ $<\ntable: train.py\n\tfalse\nweights:\n\tfalse\n"
    files = {"bot.toml": 'build = "make bot weights"\nrun = "./bot"', "Makefile": makefile, "train.py": ""}
    bot = write(tmp_path / "bot", {**files, "bot.c": "int main() { return 7; }", "table": "", "weights": ""})
    os.utime(bot / "train.py", (1000, 1000))
    shutil.copy("/bin/true", bot)
    (bot / "true").rename(bot / "bot")
    os.utime(bot / "bot", (4e9, 4e9))
    for number, form in enumerate([bot, saved(bot, "sent.tgz", pack(bot, links=False))]):
        built = on_a_ladder(form, tmp_path / f"snapshot{number}").folder
        assert subprocess.run([f"{built}/bot"]).returncode == 7


@pytest.mark.slow
@pytest.mark.parametrize("language", ["cpp", "java"])
def test_building_at_home_does_not_make_a_new_version(tmp_path, language):
    needs("c++" if language == "cpp" else "javac")
    arena("new", bot := tmp_path / "bot", "--language", language)
    before = sources_hash(bot)
    prepare(find_bot(str(bot)))
    assert (bot / ("bot" if language == "cpp" else "build/Bot.class")).exists()
    assert sources_hash(bot) == before


def test_a_program_that_the_build_does_not_make_counts_and_comes_along(tmp_path):
    bot = write(tmp_path / "bot", {"bot.toml": 'build = "chmod +x bot"\nrun = "./bot"'})
    hashes = set()
    for program in ("/bin/true", "/bin/false"):
        shutil.copyfile(program, bot / "bot")
        hashes.add(sources_hash(bot))
    assert len(hashes) == 2
    assert subprocess.run([f"{on_a_ladder(bot, tmp_path / 'snapshot').folder}/bot"]).returncode == 1


def with_everything(folder):
    """A bot with a library that it needs, and all that it does not."""
    files = {
        "bot.toml": 'build = "node_modules/.bin/tool"\nrun = "./start.sh"',
        "start.sh": "#!/bin/sh\nexec python3 main.py\n",
        "main.py": player("open('made').read().strip()"),
        "node_modules/tool/cli": '#!/bin/sh\ncp "$(dirname "$(readlink -f "$0")")/word" made\n',
        "node_modules/tool/word": "needed",
        "данные.txt": "",
        ".DS_Store": "",
        ".git/HEAD": "",
        "target/CACHEDIR.TAG": "",
    }
    write(folder, files)
    (folder / "node_modules/.bin").mkdir()
    (folder / "node_modules/.bin/tool").symlink_to("../tool/cli")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "my env"], check=True)
    return folder


@pytest.mark.slow
def test_every_form_of_one_folder_is_one_version(tmp_path):
    bot = with_everything(tmp_path / "wrapper" / "bot")
    write(tmp_path / "wrapper", {"__MACOSX/bot/._main.py": "litter"})
    hashes = set()
    for number, packed in enumerate([pack(bot, links=False), tarred(bot), tarred(bot.parent, "outer", times=False)]):
        (target := tmp_path / str(number)).mkdir()
        unpack(packed, target, 1 << 20, 20)
        hashes.add(sources_hash(target))
        assert note_of(target, sandbox=True) == "needed"
    assert len(hashes) == 1
    snapshot = on_a_ladder(bot.parent, tmp_path / "snapshot").folder
    assert set(os.listdir(snapshot)) == {"bot.toml", "start.sh", "main.py", "node_modules", "данные.txt", "made"}


def test_a_virtualenv_is_left_out_with_a_word_and_one_in_use_stays_on_this_machine(tmp_path, capsys):
    bot = write(tmp_path / "bot", {"bot.toml": RUN, "main.py": player("sys.prefix", "import sys")})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", bot / "py311"], check=True)
    on_a_ladder(bot, tmp_path / "without")
    assert "py311 is left out" in capsys.readouterr().err
    write(bot, {"bot.toml": 'run = "py311/bin/python main.py"'})
    assert note_from(on_a_ladder(bot, tmp_path / "with")) == str(tmp_path / "with/py311")
    with pytest.raises(WrongCall, match=r"virtualenv py311.*requirements"):
        pack(bot, links=False)


def test_a_linked_folder_is_copied_for_its_owner_and_named_for_a_stranger(tmp_path, capsys):
    bot = write(tmp_path / "bot", {"bot.toml": RUN, "main.py": player("open('data/word').read()")})
    (bot / "data").symlink_to(write(tmp_path / "shared", {"word": "then"}))
    (bot / "circle").symlink_to(tmp_path)
    program = on_a_ladder(bot, tmp_path / "own")
    write(tmp_path / "shared", {"word": "later"})
    assert note_from(program) == "then"
    on_a_ladder(bot, tmp_path / "strangers", sandbox=True)
    assert "data is a link out of the bot's folder" in capsys.readouterr().err
    assert (tmp_path / "strangers/data").is_symlink()


@pytest.mark.parametrize("bot", ["src/net.py", "python3 src/net.py", "X=1 python3 src/net.py 2>/dev/null"])
def test_a_script_brings_what_it_names_or_is_refused_with_the_cure(tmp_path, monkeypatch, capsys, bot):
    monkeypatch.chdir(tmp_path)
    helper = "import pathlib\nWORD = pathlib.Path(__file__).with_name('weights.json').read_text()"
    files = {"net.py": player("helper.WORD", "import helper"), "helper.py": helper, "weights.json": "heavy"}
    write(tmp_path / "src", {**files, "rival.py": "", "id": ""})
    program = on_a_ladder(bot, tmp_path / "own")
    assert note_from(program) == "heavy"
    assert {path.name for path in (tmp_path / "own").rglob("*.*")} - {"bot.toml"} >= set(files)
    assert not [path for path in (tmp_path / "own").rglob("*") if path.name in ("rival.py", "id")]
    assert "Copied only" in capsys.readouterr().err
    with pytest.raises(WrongCall, match=r"net\.py uses helper\.py.*in a folder"):
        on_a_ladder(bot, tmp_path / "strangers", sandbox=True)


def test_a_compiled_program_needs_its_weights_and_not_its_source(tmp_path):
    needs("cc")
    write(tmp_path, {"bot.c": '#include <stdio.h>\nint main() { return !fopen("net.bin", "r"); }'})
    subprocess.run(["cc", "-g", "-o", "bot", "bot.c"], cwd=tmp_path, check=True)
    assert set(os.listdir(on_a_ladder(tmp_path / "bot", tmp_path / "alone", sandbox=True).folder)) == {
        "bot",
        "bot.toml",
    }
    write(tmp_path, {"net.bin": ""})
    assert subprocess.run(["./bot"], cwd=on_a_ladder(tmp_path / "bot", tmp_path / "whole").folder).returncode == 0


def test_a_command_line_brings_its_module_its_folders_and_its_options_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = player("open(sys.argv[1][7:]).read() + open(sys.argv[2] + '/b').read()", "import sys")
    write(tmp_path, {"pkg/__main__.py": code, "conf/a": "one", "book/b": "two"})
    assert note_from(on_a_ladder("python3 -m pkg --conf=conf/a book", tmp_path / "copy", sandbox=True)) == "onetwo"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"bot.toml": 'run = "./bot"', "bot": b"\xcf\xfa\xed\xfe"}, "a program for macOS"),
        ({"bot.toml": 'run = "./bot"', "bot": "#!/opt/homebrew/bin/ruby\n"}, "asks for /opt/homebrew/bin/ruby"),
        ({"bot.toml": RUN, "Main.py": ""}, "letter case"),
        ({"bot.toml.txt": RUN, "main.py": ""}, "Rename bot.toml.txt"),
        ({"ann/bot.toml": RUN, "bob/bot.toml": RUN}, "There is one in ann"),
    ],
)
def test_what_could_never_play_is_refused_as_it_comes(tmp_path, files, words):
    bot = write(tmp_path / "bot", files)
    archive = saved(bot, "ann.zip", zipped(bot))
    with pytest.raises(WrongCall, match=rf"ann\.zip.*{words}"):
        on_a_ladder(archive, tmp_path / "snapshot")


@pytest.mark.slow
def test_a_zip_is_added_to_a_ladder_and_a_tournament_under_its_own_name(tmp_path):
    bot = write(tmp_path / "bot", {"bot.toml": RUN, "main.py": FRESH})
    archive = saved(bot, "ann-1.2.zip", zipped(bot, "top"))
    arena("ladder", "init", tmp_path / "club")
    assert arena("ladder", "add", tmp_path / "club", archive).stdout == "Added ann-1.2.\n"
    write(tmp_path, {"cup.toml": 'bots = ["ann-1.2.zip", "random"]'})
    arena("tournament", "init", tmp_path / "cup", tmp_path / "cup.toml")
    with Ladder(tmp_path / "cup") as cup:
        assert note_from(*cup.programs_named(["ann-1.2"])) == "fresh"


def zip_of(*members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return packed.getvalue()


def zip_link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


@pytest.mark.parametrize(
    ("packed", "words"),
    [
        (zip_of(("..\\escaped", "")), "leads out"),
        (zip_of(("C:\\escaped", "")), "leads out"),
        (zip_of((zip_link("link"), "../escaped")), "link or a device"),
        (zip_of(("big", "0" * (2 << 20))), "limit of 1 MB"),
        (zip_of(("a", "0" * (600 << 10)), (zip_link("b"), "a")), "limit of 1 MB"),
        (zip_of(*((str(number), "") for number in range(21))), "20 files"),
        (zip_of(("a/b", ""), ("a\\b", "")), "two entries"),
        (zip_of(("a", ""), method=zipfile.ZIP_BZIP2), "Deflate"),
        (zip_of(("a", "text"))[:-9], "not a whole"),
        (b"Rar!", "not a whole"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused(tmp_path, packed, words):
    (tmp_path / "bot").mkdir()
    with pytest.raises(BadArchive, match=words):
        unpack(packed, tmp_path / "bot", 1 << 20, 20)
    assert os.listdir(tmp_path) == ["bot"]


def test_a_zips_utf8_names_are_read_though_it_does_not_say_so(tmp_path):
    name = "мёд".encode()
    unpack(zip_of(("x" * len(name), "")).replace(b"x" * len(name), name), tmp_path, 1 << 20, 20)
    assert os.listdir(tmp_path) == ["мёд"]


def test_an_empty_folder_travels(tmp_path):
    bot = write(tmp_path / "bot", {"bot.toml": RUN})
    (bot / "out").mkdir()
    with tarfile.open(fileobj=io.BytesIO(pack(bot, links=False))) as archive:
        assert archive.getnames() == ["out", "bot.toml"]
