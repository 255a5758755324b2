"""A bot with one habit, named by its first argument. Otherwise it plays the first legal action.

It runs on every system. Whatever the referee does, it and its descendants stop by themselves within LIFETIME seconds.
"""

import json
import os
import subprocess
import sys
import threading
import time

LIFETIME = 40
HABIT = sys.argv[1]
# This parts a process from its parent as far as the system allows.
if sys.platform == "win32":
    APART = {"creationflags": subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}


def start_again(habit, *details, **options):
    subprocess.Popen([sys.executable, "-S", __file__, habit, *details], stdout=sys.stdout, **options)


def wait_for(name):
    while not os.path.exists(name):
        time.sleep(0.02)


def announce(name):
    with open(name, "w"):
        pass


def leave_descendants(family):
    """Starts a child that stays, and a grandchild whose parent has gone. Both hold our stdout."""
    start_again("lingers", f"{family}-child")
    start_again("leaves-an-orphan", f"{family}-orphan", **APART)
    wait_for(f"{family}-child")
    wait_for(f"{family}-orphan")


def crash():
    import ctypes
    import faulthandler

    if sys.platform == "win32":
        # ctypes would catch the fault in this thread.
        ctypes.windll.kernel32.CreateThread(None, 0, ctypes.c_void_p(8), None, 0, None)
        time.sleep(LIFETIME)
    faulthandler._sigsegv()


def misbehave():
    if HABIT == "hangs":
        time.sleep(LIFETIME)
    elif HABIT == "raises":
        raise KeyError("нет такой карты")
    elif HABIT == "crashes":
        crash()
    elif HABIT == "has-a-greedy-child":
        start_again("hoards")
        time.sleep(LIFETIME)
    elif HABIT == "breeds":
        # In its first match it exits, and in its second it waits.
        if not os.path.exists("first-child"):
            leave_descendants("first")
            os._exit(3)
        leave_descendants("second")
        time.sleep(LIFETIME)


def play():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            print(json.dumps({"id": message["id"]}), flush=True)
        elif message["type"] == "act":
            misbehave()
            print(json.dumps({"id": message["id"], "action": message["legal"][0]}), flush=True)


end_of_life = threading.Timer(LIFETIME, os._exit, [0])
end_of_life.daemon = True
end_of_life.start()

if HABIT == "lingers":
    announce(sys.argv[2])
    time.sleep(LIFETIME)
elif HABIT == "leaves-an-orphan":
    start_again("lingers", sys.argv[2], **APART)
elif HABIT == "hoards":
    hoard = b"x" * 300_000_000
    time.sleep(LIFETIME)
else:
    play()
