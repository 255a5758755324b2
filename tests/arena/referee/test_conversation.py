"""The usual reply takes a short cut, which must never change a verdict."""

import pytest

from arena.model.match import Fault
from arena.model.program import Program
from arena.referee.conversation import Conversation


class ScriptedProcess:
    backed_up = False
    has_closed_stdin = False
    read_cpu = None

    def __init__(self, chunks):
        self.chunks = list(chunks)

    def write(self, data):
        self.sent = data

    def read(self, most):
        return self.chunks.pop(0)


def verdict_on(*chunks, legal=("a:1", "b")):
    conversation = Conversation(Program("bot", ("bot",)), ScriptedProcess(chunks))
    conversation.ask({"type": "act", "legal": legal} if legal else {"type": "start"}, 60, 60)
    answer = None
    while answer is None:
        answer = conversation._read_answer()
    return answer.kind if isinstance(answer, Fault) else getattr(answer, "action", "ready")


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (b'{"id":1,"action":"a:1"}\n', "a:1"),
        (b'{"id": 1, "action": "b"}\r\n', "b"),
        (b'{"id":1,"action":"\\u0062"}\n', "b"),
        (b'{"id":1,"action":"a:1","action":"b"}\n', "b"),
        (b'{"id":1,"action":"c"}\n', "illegal"),
        (b'{"id":2,"action":"b"}\n', "protocol"),
        (b'{"id":01,"action":"b"}\n', "protocol"),
        (b'{"id":1,"action":"b"}}\n', "protocol"),
    ],
)
def test_a_reply_is_judged_alike_whole_and_in_pieces(line, verdict):
    assert verdict_on(line) == verdict_on(line[:5], line[5:]) == verdict


def test_the_end_of_a_line_of_chatter_is_no_reply():
    assert verdict_on(b"I shall send ", b'{"id":1,"action":"b"}\n', b'{"id":1,"action":"a:1"}\n') == "a:1"


def test_an_action_in_the_reply_to_start_is_ignored():
    assert verdict_on(b'{"id":1,"action":"b"}\n', legal=None) == "ready"
