"""Answers at once with the first legal action. It parses no JSON, so that what is measured is the referee."""

import os

unread = b""
while chunk := os.read(0, 1 << 16):
    *lines, unread = (unread + chunk).split(b"\n")
    for line in lines:
        if line.startswith(b'{"type":"act"'):
            first = line.rindex(b'"legal":["') + 9
            action = line[first : line.index(b'"', first + 1) + 1]
            os.write(1, b'{%s,"action":%s}\n' % (line[14 : line.index(b",", 14)], action))
        elif line.startswith(b'{"type":"start"'):
            os.write(1, b'{%s,"reuse":true}\n' % line[16 : line.index(b",", 16)])
