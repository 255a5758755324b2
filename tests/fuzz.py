"""Damages sound files and replies at random. Each must be read, or refused in our own words.

`make test` runs a few seeded rounds. For longer: python -m tests.fuzz SECONDS [TARGET...]
"""

import gzip
import io
import random
import re
import sys
import tarfile
import tempfile
import time
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path

from pydantic import ValidationError

from arena.base.errors import ArenaError
from arena.competition.ladders.settings import new_settings
from arena.competition.ladders.settings_file import read_settings, settings_text
from arena.competition.replay_source import all_replays
from arena.competition.result_ratings import rate_file
from arena.competition.tournament.plan_file import read_plan_file
from arena.model.match import Limits
from arena.model.protocol import ActReply
from arena.model.ruleset import choose_ruleset
from arena.programs.archives import unpack
from arena.programs.manifest import read_manifest
from arena.referee import diagnosis, messages
from arena.referee.lines import Lines, LineTooLong
from arena.reports.match import show_result, show_story
from arena.workshop.transcript import transcript
from engine.catalog import OUR_GAMES, find_game
from engine.checker import lively_choice
from engine.dice import Dice
from tests.support import STORED

ODD = [
    *rb'null true false 0 -1 1 2 5 7 1.5 -0.0 1e999 NaN nan inf 99999999999999999999999 [] {} [[]] [{}] [null] [1,2] ""'.split(),
    *rb'"\u0000" "\ud800" "\u001b[2J" "../x" "-" "hit" "castle" "held" "solo" "stand-in" 1979-05-27 07:32:00 {a=1}'.split(),
    *(b'"%s"' % (b"x" * 5000), b"9" * 5000, b"[" * 3000, b"\xff", b"\n", b"\r", b"\xef\xbb\xbf", '"ё"'.encode(), b""),
]
TOKEN = re.compile(rb'"[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[\w.-]+')
WORD = re.compile(rb'"[^"\n]*"|[\w.-]+')


def damaged(sound, dice):
    for _ in range(dice.choice([1, 1, 1, 2, 4])):
        at = dice.randrange(len(sound) + 1)
        found, other = (
            dice.choice([TOKEN, WORD]).search(sound, start) for start in (at, dice.randrange(len(sound) + 1))
        )
        if found and dice.random() < 0.9:
            sound = (
                sound[: found.start()]
                + (other[0] if other and dice.random() < 0.3 else dice.choice(ODD))
                + sound[found.end() :]
            )
        else:
            sound = sound[:at] + dice.randbytes(dice.randrange(3)) + sound[at + dice.choice([0, 1, 1, 50, 10**6]) :]
    return sound


def read_reply(path):
    lines = Lines()
    lines.feed(path.read_bytes() + b"\n")
    with suppress(LineTooLong):
        while line := lines.next_reply():
            try:
                reply = ActReply.model_validate_json(line)
                words = diagnosis.illegal_action(reply.action, ["a"]) + diagnosis.wrong_id(reply.id, 1)
                messages.encode({"note": reply.note})
            except ValidationError as error:
                diagnosis.id_in(line)
                words = diagnosis.invalid_reply(line, error, {"id": 1, "legal": ["a"]})
            assert "\x1b" not in words


def read_replay(path):
    for record in all_replays(path):
        with redirect_stdout(io.StringIO()) as shown:
            show_story(record)
            show_result(record)
        assert "\x1b" not in shown.getvalue()
        [messages.encode(sent.message) for sent in transcript(record, 0)]


def read_cards(game):
    def read(path):
        loaded, dice = choose_ruleset(game, cards=path).load(), Dice(path.read_bytes().hex(), "fuzz")
        state = loaded.deal(players := dice.choice(loaded.table_sizes), str(dice.below(1000)))
        while decisions := state.decisions():
            for event in state.apply({seat: lively_choice(dice, each.legal) for seat, each in decisions.items()}):
                loaded.narrate(event.private or event.public, "abcdef"[:players])

    return read


def read_upload(path):
    with tempfile.TemporaryDirectory() as outer:
        (inner := Path(outer) / "bot").mkdir()
        # The checksums are mended, or nearly every damaged header would be refused for that alone.
        blocks = [bytearray(block) for block in re.findall(b"(?s).{1,512}", path.read_bytes())]
        for block in (each for each in blocks if each[257:262] == b"ustar"):
            block[148:156] = b"%06o\0 " % (sum(block[:148]) + 256 + sum(block[156:]))
        try:
            unpack(gzip.compress(b"".join(blocks), 1), inner, 1 << 20, 20)
        finally:
            assert list(Path(outer).iterdir()) == [inner]
            assert all((each.is_file() or each.is_dir()) and not each.is_symlink() for each in inner.rglob("*"))


def sound_upload():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name in ("bot.toml", "src/main.py", "ё" * 60):
            info = tarfile.TarInfo(name)
            info.size = 3
            archive.addfile(info, io.BytesIO(b"abc"))
    return packed.getvalue().rstrip(b"\0") + bytes(600)


def without_rules(name, index):
    """The stored replay, and the part of it before its rules, whose hash would stop any change there."""
    line = (STORED / name).read_bytes().splitlines()[index]
    return line[: (cut := line.index(b'"rules_sha256"'))], line[cut:]


RESULT = b'{"version":1,"outcome":"held","seats":[{"bot":"a","rank":1,"fault":null},{"bot":"b","rank":2}]}\n' * 2
PLAN = b'title = "Cup"\nformat = "swiss"\nbots = ["greedy", "random"]\nturns = 2\nrounds = 2\nshuffle = true\ncards = "x"\nplayers = 2'
MANIFEST = b'version = 1\nrun = "a b"\nbuild = ["c"]\nname = "n"\ngames = ["honey"]\nrequirements = ["numpy>=2"]'
MANIFEST += b"\n[parameters]\ndepth = { low = 1, high = 9, default = 5 }\nrisk = { low = 0, high = 1.0, default = 0.5 }"
SETTINGS = re.sub(r"(?m)^# (?!deadline).*\n|# ", "", settings_text(new_settings("honey", "standard", (2,), Limits())))
# The reader, the text to damage, and a tail to leave alone.
TARGETS = {
    "reply": (read_reply, b'{"id":1,"action":"a","note":"b"}\nchatter\n{"id":2,"reuse":true}', b""),
    "honey-replay": (read_replay, *without_rules("replays-v1.jsonl", 0)),
    "siege-replay": (read_replay, *without_rules("siege-replays-v1.jsonl", 1)),
    "replay-head": (read_replay, *((head := without_rules("replays-v1.jsonl", 0))[0][:700], head[0][700:] + head[1])),
    "results": (lambda path: rate_file(path), RESULT, b""),
    **{
        f"{game}-cards": (read_cards(game), re.sub(rb"#.*", b"", find_game(game).shipped_cards.read_bytes()), b"")
        for game in OUR_GAMES
    },
    "upload": (read_upload, sound_upload(), b""),
    "bot.toml": (lambda path: read_manifest(path.parent), MANIFEST, b""),
    "ladder.toml": (read_settings, SETTINGS.encode(), b""),
    "plan": (read_plan_file, PLAN, b""),
}


def try_one(target, number, folder):
    """True if it was read, and False if it was refused."""
    (read, sound, tail), dice = TARGETS[target], random.Random(f"{target} {number}")
    text = damaged(sound, dice) if number else sound
    if target == "upload" and number:
        at = dice.randrange(len(sound))
        text = (
            sound[:at]
            + (odd := dice.choice([*ODD[:35], dice.randbytes(1), b"\x80", b"/", b"..", b"S", b"L"]))
            + sound[at + len(odd) :]
        )
    (path := Path(folder) / "bot.toml").write_bytes(text + tail)
    try:
        read(path)
    except ArenaError:
        return False
    return True


def main(seconds, *targets):
    for target in targets or TARGETS:
        kinds, number, began = set(), 0, time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            while time.monotonic() < began + float(seconds):
                try:
                    try_one(target, number := number + 1, folder)
                except Exception as error:
                    if (kind := (type(error), *traceback.extract_tb(error.__traceback__)[-1][:2])) not in kinds:
                        kinds.add(kind)
                        print(f"{target} {number}: {error!r:.150} at {kind[1]}:{kind[2]}")
        print(f"{target}: {number:,} tried, {len(kinds)} kinds of failure", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
