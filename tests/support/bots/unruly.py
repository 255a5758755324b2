"""A bot with one habit, named by its first argument. Otherwise it plays the first legal action.

Whatever the referee does, it and its children stop by themselves within LIFETIME seconds.
"""

import json
import os
import signal
import sys
import time

LIFETIME = 25
signal.alarm(LIFETIME)
HABIT, *DETAILS = sys.argv[1:]
HELD_BACK = []


def write(data):
    data = data if isinstance(data, bytes) else data.encode()
    while data:
        data = data[os.write(1, data) :]


def linger():
    time.sleep(LIFETIME)
    os._exit(0)


def spin(cpu_seconds):
    until = time.process_time() + cpu_seconds
    while time.process_time() < until:
        pass


def leave_children():
    """A plain child, one in a session of its own, and an orphan of such a one. All hold our pipes."""
    for depth in range(3):
        if not os.fork():
            if depth:
                os.setsid()
            if depth == 2 and os.fork():
                os._exit(0)
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            linger()


def stop_itself():
    me = os.getpid()
    if not os.fork():
        time.sleep(LIFETIME)
        if os.getppid() == me:
            os.kill(me, signal.SIGKILL)
        os._exit(0)
    os.kill(me, signal.SIGSTOP)


def flood(piece):
    for _ in range(400_000_000 // len(piece)):
        write(piece)
    linger()


def in_pieces(line):
    for start in range(0, len(line), 9):
        write(line[start : start + 9])
        time.sleep(0.001)


def answer_act(reply, count):
    """Returns the line to write, or None if the habit has seen to it."""
    line = json.dumps(reply) + "\n"
    first = count == 1
    match HABIT:
        case "says" if first:
            # Python escapes in the text; $ID and $ACTION stand for the right ones.
            text = DETAILS[0].replace("$ID", str(reply["id"])).replace("$ACTION", reply["action"])
            return text.encode().decode("unicode_escape").encode("latin-1") + b"\n"
        case "long-reply" if first:
            return line[:-2] + " " * (int(DETAILS[0]) - len(line) + 1) + "}\r\n"
        case "nested" if first:
            return line[:-2] + ',"deep":' + "[" * 30_000 + "]" * 30_000 + "}\n"
        case "illegal":
            return json.dumps({**reply, "action": "play:nothing"}) + "\n"
        case "twice" if first:
            return line * 2
        case "sleeps" if count <= int(DETAILS[1]):
            time.sleep(float(DETAILS[0]))
        case "answers-late" if count <= 2:
            # The first reply goes out only once the referee has given up on it, and asked again.
            HELD_BACK.append(line)
            return None if first else "".join(HELD_BACK)
        case "spins" if count <= int(DETAILS[1]):
            spin(float(DETAILS[0]))
        case "waits-for" if first:
            # Says that it was asked, and answers once the test allows it.
            open(DETAILS[0], "w").close()
            while not os.path.exists(DETAILS[1]):
                time.sleep(0.002)
        case "meets" if reply["action"].startswith("play:"):
            # Answers only when every seat has been asked, which a referee that asks in turn never reaches.
            open(f"{DETAILS[0]}/{ROUND}-{os.getpid()}", "w").close()
            while sum(name.startswith(f"{ROUND}-") for name in os.listdir(DETAILS[0])) < EXPECTED:
                time.sleep(0.002)
        case "stderr-flood" if count <= 3:
            sys.stderr.write("grumble\n" * 1_000_000 + "last words\n")
        case "chatter":
            return b"thinking...\n\n  \n[1]\n\xff\xfe not utf-8\n  {indented}\n" + line.encode() + b"done\n"
        case "chatter-burst" if first:
            write(b"x\n" * 1_000_000)
        case "pieces" if count <= 3:
            return in_pieces(line)
        case "crlf-bom":
            return "\r\n\ufeff" + line[:-1] + "\r\n"
        case "notes":
            return json.dumps({**reply, "note": DETAILS[0] * int(DETAILS[1]), "extra": [1]}) + "\n"
        case "no-newline":
            return line[:-1]
        case "last-line":
            write(line[:-1])
            os._exit(0)
        case "unflushed":
            return print(line, end="")
        case "prefixed":
            return "reply: " + line
        case "endless-line":
            flood(b"x" * 50_000)
        case "endless-lines":
            flood(b"x\n" * 25_000)
        case "raises" if count == 3:
            raise KeyError("no such card \x1b[31m")
        case "segfault":
            os.kill(os.getpid(), signal.SIGSEGV)
        case "children-then-dies":
            leave_children()
            os._exit(3)
        case "closes-stdout":
            os.close(1)
            linger()
        case "closes-stdin":
            os.close(0)
            write(line)
            linger()
        case "stops":
            stop_itself()
        case "hangs" | "children-then-hangs":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            linger()
    return line


if HABIT == "dies-at-once":
    sys.exit("cannot find my weights")
if HABIT == "slow-start":
    time.sleep(float(DETAILS[0]))
if HABIT in ("children", "children-then-hangs"):
    leave_children()
if HABIT == "closes-stderr":
    os.close(2)
if HABIT == "never-reads":
    # Fills its own pipe, as many unread requests would.
    own_input = os.open("/proc/self/fd/0", os.O_WRONLY | os.O_NONBLOCK)
    time.sleep(0.05)
    os.write(own_input, bytes(1 << 20))
    write('{"id":1}\n')
    linger()

REUSE = HABIT.startswith("reuse") or HABIT == "records"
acts = 0
for raw in sys.stdin:
    message = json.loads(raw)
    if HABIT == "records":
        with open(DETAILS[0], "a") as transcript:
            transcript.write(raw)
    if HABIT == "strict-fields" and "added_later" in raw.partition(",")[2]:
        sys.exit("unexpected field")
    if message["type"] == "start":
        if HABIT in ("reuse-tells-pid", "tells-pid"):
            print(os.getpid(), file=sys.stderr, flush=True)
        write(json.dumps({"id": message["id"], "reuse": REUSE}) + "\n")
    elif message["type"] == "act":
        acts += 1
        if HABIT == "no-consolation" and message["decision"] == "consolation":
            message["legal"] = ["pass"]
        if HABIT == "two-seats-only":
            _, _ = message["view"]["players"]
        ROUND = message["view"].get("round")
        EXPECTED = sum(any(player["holds"].values()) for player in message["view"]["players"])
        action = message["legal"][-1 if HABIT == "plays-last" and message["decision"] == "play" else 0]
        if answer := answer_act({"id": message["id"], "action": action}, acts):
            write(answer)
    elif message["type"] != "end":
        if HABIT == "strict-types":
            sys.exit("unexpected message")
    elif HABIT in ("reuse-then-exits", "dies-after-end"):
        os._exit(1)
    elif HABIT == "reuse-answers-end":
        write('{"ok":true}\n')
    elif HABIT in ("reuse-then-hangs", "ignores-eof"):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        linger()
if HABIT == "ignores-eof":
    linger()
if HABIT == "saves-at-eof":
    time.sleep(0.05)
    open(DETAILS[0], "w").close()
