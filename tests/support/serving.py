"""These helpers start a real `arena serve` on loopback, and talk to it in plain HTTP."""

import http.client
import io
import json
import re
import tarfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from arena.competition.ladders.folder import Ladder
from ladder.entrants import Entrants
from tests.support import ROOT, arena, started

RANDOM = (ROOT / "bots/examples/random/random_bot.py").read_text()


def archive(*members):
    """Packs a .tar.gz. Each member is a pair of a name and its text, or else a TarInfo."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for member in members:
            info, data = (
                (member, b"")
                if isinstance(member, tarfile.TarInfo)
                else (tarfile.TarInfo(member[0]), member[1].encode())
            )
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def bot_archive(code=RANDOM, manifest=""):
    """Packs a bot of one Python file. `manifest` has more lines for its bot.toml."""
    return archive(("bot.toml", f'run = "python3 -S bot.py"\n{manifest}'), ("bot.py", code))


def set_setting(folder, key, value):
    """Changes one key in a ladder's ladder.toml, as its organizer would. `value` is TOML."""
    path = folder / "ladder.toml"
    path.write_text(re.sub(rf"(?m)^(# )?{key} = .*", f"{key} = {value}", path.read_text()))


@dataclass
class Server:
    """This is a running server, with the folder of its ladder."""

    folder: Path
    url: str
    process: object

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def invite(self, name):
        """Makes an entrant, and returns their token."""
        with Ladder(self.folder) as ladder:
            return Entrants(ladder.store).invite(name)

    def call(self, path, token=None, body=None):
        """Sends a GET, or a POST if there is a body. Returns the status, and the answer as text or parsed JSON."""
        body = json.dumps(body) if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as line:
            line.request(
                "GET" if body is None else "POST", path, body, {"Authorization": f"Bearer {token}"} if token else {}
            )
            answer = line.getresponse()
            text = answer.read().decode()
            return answer.status, json.loads(text) if "json" in answer.headers["Content-Type"] else text

    def get(self, path, token=None):
        """Returns the answer to a GET that must succeed."""
        status, answer = self.call(path, token)
        assert status == 200, answer
        return answer

    def submit(self, token, packed, name=None):
        """Uploads a packed bot, and waits for the verdict on it."""
        status, answer = self.call("/api/submissions" + (f"?name={name}" if name else ""), token, packed)
        assert status == 202, answer
        path = f"/api/submissions/{answer['id']}"
        began = time.monotonic()
        while (found := self.get(path, token))["state"] == "waiting":
            waited = time.monotonic() - began
            assert waited < 240, "the submission got no verdict"
            # Like `arena submit`, it asks less often the longer it has waited.
            time.sleep(min(2, 0.1 + waited / 10))
        return found

    def as_entrant(self, token, *words, **options):
        """Runs an `arena` command against this server, with this token."""
        return arena(*words, "--server", self.url, "--token", token, **options)

    def standings(self):
        return {each["bot"]: each for each in self.get("/api/standings")}


@contextmanager
def serving(folder, *flags, port=0, pace="5ms"):
    """Serves the ladder until the block ends. The server must then stop cleanly, with no traceback in its log."""
    log = folder.parent / f"{folder.name}.log"
    with (
        log.open("a") as errors,
        started("serve", folder, "--port", port, "--pace", pace, *flags, stderr=errors) as process,
    ):
        said = process.stdout.readline()
        assert " at http" in said, log.read_text()
        yield Server(folder, said.split()[-1], process)
        if process.poll() is None:
            process.terminate()
            assert process.wait(30) == 0
    assert not re.search("Traceback|locked", log.read_text()), log.read_text()[-3000:]
