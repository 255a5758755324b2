import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.model.protocol import MAX_LINE_BYTES
from arena.referee.lines import Lines, LineTooLong

BOM = b"\xef\xbb\xbf"
PIECES = st.lists(st.sampled_from([b"{", b"}", b"\n", b"\r\n", b"x", b" ", BOM, b"\xff"]), max_size=60).map(b"".join)


@given(PIECES, st.integers(1, 20))
def test_how_the_bytes_arrive_makes_no_difference(stream, size):
    lines, replies = Lines(), []
    for start in range(0, len(stream), size):
        lines.feed(stream[start : start + size])
        replies += iter(lines.next_reply, None)
    *whole, unfinished = stream.split(b"\n")
    is_reply = [line.removeprefix(BOM).startswith(b"{") for line in whole]
    assert replies == [line.removeprefix(BOM) for line, reply in zip(whole, is_reply, strict=True) if reply]
    assert lines.chatter == b"".join(line + b"\n" for line, reply in zip(whole, is_reply, strict=True) if not reply)
    assert lines.pending == unfinished


def test_an_overlong_line_is_refused_once_and_never_stored():
    lines = Lines()
    lines.feed(b"x" * MAX_LINE_BYTES)
    assert lines.next_reply() is None
    lines.feed(b"xx")
    with pytest.raises(LineTooLong):
        lines.next_reply()
    lines.feed(b"{" * MAX_LINE_BYTES)
    assert (lines.next_reply(), lines.pending) == (None, b"")
    lines.feed(b"x\n{}\n")
    assert lines.next_reply() == b"{}"
