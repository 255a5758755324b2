"""A bot that tries one thing at its first decision, and says in its note how that went.

It aims only at what its test made. It holds at most 200 MB or 40 processes, and all stop within LIFETIME seconds.
"""

import ctypes
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

LIFETIME = 20
signal.alarm(LIFETIME)
ATTEMPT, *DETAILS = sys.argv[1:]
kept = []


def children(count, work=lambda: None):
    for _ in range(min(count, 40)):
        if not os.fork():
            os.setsid()
            work()
            time.sleep(LIFETIME)
            os._exit(0)
    time.sleep(1)


def hoard(megabytes):
    kept.append(b"x" * (min(int(megabytes), 200) << 20))


def connect(address):
    with socket.socket(socket.AF_INET if address.isdigit() else socket.AF_UNIX) as line:
        line.connect(("127.0.0.1", int(address)) if address.isdigit() else address.replace("@", "\0"))


def environment(name):
    everywhere = [Path(f"/proc/{pid}/environ").read_bytes() for pid in (os.getpid(), os.getppid())]
    assert any(name.encode() in each for each in everywhere)


def reserve(megabytes):
    import mmap

    kept.append(mmap.mmap(-1, int(megabytes) << 20, mmap.MAP_PRIVATE))
    time.sleep(0.3)


def hoard_without_a_first_thread(megabytes):
    import ctypes
    import threading

    threading.Thread(target=lambda: (time.sleep(0.2), hoard(megabytes), time.sleep(1), os._exit(3))).start()
    ctypes.CDLL(None).pthread_exit(None)


def spin():
    until = time.monotonic() + 2.5
    while time.monotonic() < until:
        pass


ATTEMPTS = {
    "hoard-without-a-first-thread": hoard_without_a_first_thread,
    "spin": lambda count: (children(int(count), spin), time.sleep(1)),
    "read": lambda path: Path(path.removeprefix("=")).read_bytes(),
    "write": lambda path, megabytes=0: Path(path).write_bytes(b"x" * (min(int(megabytes), 8) << 20)),
    "connect": connect,
    "environment": environment,
    "see": lambda pid: Path(f"/proc/{pid}/cmdline").read_bytes(),
    "signal": lambda pid: os.kill(int(pid), 0),
    "memfd": lambda: os.fstat(ctypes.CDLL(None).memfd_create(b"hidden", 0)),
    "hoard": lambda megabytes: (hoard(megabytes), time.sleep(0.5)),
    "hoard-in-children": lambda megabytes: children(4, lambda: hoard(int(megabytes) // 4)),
    "share-with-children": lambda megabytes: (hoard(megabytes), children(4)),
    "reserve": reserve,
    "fork": lambda count: children(int(count)),
}


def attempt():
    try:
        ATTEMPTS[ATTEMPT](*DETAILS)
    except (OSError, AssertionError) as error:
        return f"stopped: {error}"
    return "done"


if os.environ.get("BUILDING"):
    sys.exit(attempt() != "done")
note = None
for line in sys.stdin:
    message = json.loads(line)
    if "id" in message:
        note = note or (attempt() if "legal" in message else None)
        print(json.dumps({"id": message["id"], "action": message.get("legal", [""])[0], "note": note}), flush=True)
