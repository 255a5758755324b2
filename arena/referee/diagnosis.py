"""Writes the `detail` of each fault: what happened, and what the bot's author should try."""

import errno
import re
from collections.abc import Sequence

from pydantic import ValidationError

from arena.base.plain_text import excerpt, plain
from arena.model.protocol import MAX_LINE_BYTES, Reply
from arena.system.exits import KILLED, exit_words
from arena.system.readings import Activity
from engine.game import Json

CLOSED_STDIN = "It closed its stdin and kept running. Keep reading requests until stdin ends."
CLOSED_STDOUT = "It closed its stdout and kept running. Keep stdout open for replies."
LINE_TOO_LONG = (
    f"It wrote a line of over {MAX_LINE_BYTES // 1024} KiB to stdout. "
    "End each reply with a newline, and send long output to stderr."
)
_NAMES_AN_ERROR = re.compile(r"(Error|Exception)\b|panicked|what\(\)")
_FLUSH = "flush stdout after each reply (in Python, print(..., flush=True))"


def cannot_run(error: OSError) -> str:
    cure = {
        errno.ENOENT: "Check the command, that its program is installed, and a script's #! line (no CRLF).",
        errno.EACCES: "Make it executable with chmod +x, or put its interpreter in the command.",
        errno.ENOEXEC: "Begin a script with a #! line, or put its interpreter in the command.",
    }.get(error.errno or 0, "Check the command.")
    return f"Could not run {plain(str(error.filename), 200)}: {error.strerror}. {cure}"


def cannot_run_inside(complaint: str) -> str:
    """Explains bubblewrap's complaint that it could not run the bot's command."""
    what = plain(complaint.partition("execvp")[2].strip(), 200)
    return (
        f"Could not run {what}. The sandbox shows only the bot's folder and the toolchains that `arena doctor` lists."
    )


def ran_out_of_heap(log: str) -> bool:
    """Whether the log says so. A JVM and Node are told the limit, so they stop themselves before they reach it."""
    return "java.lang.OutOfMemoryError" in log or "JavaScript heap out of memory" in log


def over_limit(excess: str | None, limit: int) -> str:
    what = excess or f"filled all the heap that fits in the limit of {limit:,} MB"
    return f"It {what}. Child processes count, and so does what a reused process keeps from earlier matches. Use less."


def id_in(line: bytes) -> int | None:
    """The id of a reply that may be wrong in other ways. None if not even that can be read."""
    try:
        return Reply.model_validate_json(line).id
    except ValidationError:
        return None


def invalid_reply(line: bytes, error: ValidationError, request: Json) -> str:
    """Explains the first mistake in a reply, and shows a valid one."""
    first = error.errors(include_url=False)[0]
    action = f',"action":"{request["legal"][0]}"' if "legal" in request else ""
    example = f'A valid reply is {{"id":{request["id"]}{action}}}.'
    if first["type"] == "json_invalid":
        return f"Its reply is not JSON: {excerpt(line)}. {_why_not_json(line, first['msg'])} {example}"
    field = first["loc"][0]
    if first["type"] == "missing":
        debugging = " Send debug output to stderr." if field == "id" else ""
        return f'Its reply has no "{field}": {excerpt(line)}. {example}{debugging}'
    wanted = {"id": "a whole number", "reuse": "true or false"}.get(str(field), "a string")
    return f'In its reply, "{field}" must be {wanted}: {excerpt(line)}. {example}'


def _why_not_json(line: bytes, complaint: str) -> str:
    """Recognizes the usual ways in which a beginner prints something that is not JSON."""
    try:
        line.decode()
    except UnicodeDecodeError:
        return "It has bytes that are not UTF-8: set the encoding of stdout to UTF-8."
    if b"\0" in line:
        return "It has zero bytes, as UTF-16 does: set the encoding of stdout to UTF-8."
    if "recursion" in complaint:
        return "It is nested over 200 levels deep: send only the fields that the protocol asks for."
    if re.match(rb"\{\s*'", line):
        return "This looks like a printed Python dict: print json.dumps(reply) instead."
    if re.match(rb"\{\s*\w+\s*:", line):
        return "This looks like a printed JavaScript object: print JSON.stringify(reply) instead."
    if line.strip() == b"{":
        return "Write the whole reply on one line, without indentation."
    if re.search(rb"\}\s*\{", line):
        return "End each reply with a newline."
    return f"The parser says: {plain(complaint.removeprefix('Invalid JSON: '))}."


def wrong_id(sent: int, expected: int) -> str:
    said = f"It sent a reply with id {plain(str(sent), 24)} when request {expected} was waiting."
    if 0 < sent < expected:
        return f"{said} That one was answered already. Reply once to each request, with that request's id."
    return f"{said} Copy the id from the request, and do not answer a message that has none."


def illegal_action(action: str, legal: Sequence[str]) -> str:
    listed = ", ".join(legal[:12]) + (", …" if len(legal) > 12 else "")
    return f'It chose "{plain(action, 80)}", which is not legal. Reply with one of the strings in "legal": {listed}.'


def timeout(request: Json, allowed: float, activity: Activity, *, unfinished: bytes, chatter: bytes) -> str:
    """Gives the likeliest reason for a bot's silence.

    `unfinished` is a line that the bot began and did not end, and `chatter` has the lines since the request.
    """
    starting = request["type"] == "start"
    flags = "--start-time" if starting else "--move-time or --bank"
    last_chatter = chatter.rstrip().rpartition(b"\n")[2]
    if activity.is_stopped:
        why = "The process is stopped, by a signal or a debugger. To debug it, use --no-clock."
    elif unfinished.rstrip().endswith(b"}"):
        why = f"It wrote {excerpt(unfinished)} with no newline after it. End each reply with a newline."
    elif re.search(rb"\{\s*[\"']?id\b", last_chatter):
        why = f'It wrote "{excerpt(last_chatter)}", but a reply must have {{ as the first character of its line.'
    elif last_chatter:
        why = f'It wrote only lines that are not replies, such as "{excerpt(last_chatter)}". A reply starts with {{.'
    elif activity.has_read_request is False:
        why = f"It had not read the request. Read stdin a line at a time; if it was busy, raise {flags}."
    elif activity.is_computing:
        why = f"It was still computing. Look for an endless loop, think less, or raise {flags}."
    else:
        idle = (
            "It read the request and then sat idle"
            if activity.has_read_request
            else "It sat idle. Read stdin a line at a time"
        )
        why = f"{idle}. Answer every message that has an id, and {_FLUSH}."
        why += f" If it is only slow, raise {flags}."
    limit = f"{allowed * 1000:.0f} ms" + ("" if starting else ", its move time and what was left of its bank")
    return f'No reply to "{request["type"]}" within {limit}. {why}'


def crash(status: int, log: str) -> str:
    """Explains an exit before the reply."""
    if status == 0:
        cure = "Keep reading and answering lines until stdin ends."
    elif status == KILLED:
        cure = "The referee did not do that. The machine may have run out of memory: use less."
    elif status in (126, 127):
        cure = "A shell exits so when it cannot find or run a program: check the command."
    else:
        cure = "Read its log, or feed it the same requests under a debugger (arena requests)."
    line = _telling_line(log)
    said = f' Its log says: "{plain(line, 200)}".' if line else ""
    return f"It {exit_words(status)} before it replied.{said} {cure}"


def _telling_line(log: str) -> str:
    """The line of a log that most likely names the error.

    Python ends a traceback with the error, but Java, Node and Rust put other lines after it.
    """
    lines = [line.strip() for line in log.splitlines()[-60:] if line.strip() and not line.startswith("Picked up")]
    for line in reversed(lines):
        if _NAMES_AN_ERROR.search(line) and not line.startswith("at "):
            return line
    return lines[-1] if lines else ""
