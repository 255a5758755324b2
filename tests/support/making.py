"""These helpers write small bots, in the forms in which people hand them in."""

import io
import json
import os
import tarfile
import zipfile

from arena.model.confinement import Confinement
from arena.programs.finding import find_bot, prepare
from tests.support import play

PLAYER = """import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "id" in message:
        print(json.dumps({"id": message["id"], "action": message.get("legal", [""])[0], "note": NOTE}), flush=True)
"""
SHEBANG = "#!/usr/bin/env python3\n"


def player(note="'fresh'", before=""):
    """Returns the source of a bot that notes the value of a Python expression with every move."""
    return f"{before}\nNOTE = str({note})\n{PLAYER}"


PARAMETERS = """
[parameters]
caution = { low = 0.0, high = 1.0, default = 0.2 }
depth = { low = 1, high = 9, default = 5 }  # A comment.
"""
TELLER = """import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        note = json.dumps({"parameters": message.get("parameters"), "limits": message["limits"]})
    if "id" in message:
        reply = {"id": message["id"], "reuse": True, "action": message.get("legal", [""])[0], "note": note}
        print(json.dumps(reply), flush=True)
"""


def teller(folder, parameters=PARAMETERS):
    """Writes a bot that notes, with every move, the parameters and the limits that `start` gave it."""
    return write(folder, {"bot.py": TELLER, "bot.toml": 'run = "{python} -S bot.py"\n' + parameters})


def told(record, seat):
    """Returns what a `teller` in that seat noted."""
    return json.loads(next(move.note for move in record.moves if move.seat == seat and move.note))


def write(folder, files):
    """Writes files, given by their paths within the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def from_windows(text):
    """Returns the text as Notepad may save it, with a byte order mark and CRLF."""
    return "\ufeff" + text.replace("\n", "\r\n")


def zipped(folder, top="", separator="/"):
    """Packs the folder as a zip, without executable bits, and with one time for all files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                name = os.path.join(top, path.relative_to(folder)).replace("/", separator)
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(folder, top=".", times=True):
    """Packs the folder as a tar. Without `times`, every file is dated 1970."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.add(folder, top, filter=None if times else _without_time)
    return packed.getvalue()


def _without_time(member):
    member.mtime = 0
    return member


def note_from(program):
    """Plays one match, and returns what the program noted."""
    record = play(program, "random")
    assert record.seats[0].fault is None, record.seats[0].log
    return next(move.note for move in record.moves if move.note)


def note_of(bot, sandbox=False):
    """Builds the bot at this path, plays one match, and returns what it noted."""
    return note_from(prepare(find_bot(str(bot)), Confinement(sandbox=sandbox)))
