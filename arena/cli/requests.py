"""`arena requests`."""

import sys
from pathlib import Path

import click

from arena.cli import options


@click.command("requests", short_help="Write out what a seat was sent, to feed a bot under a debugger.")
@options.replay_source
@options.seat
@click.option("-o", "--output", type=options.FILE, help="Write to this file, not to stdout.")
def command(file: Path, match: str | None, seat: str | None, output: Path | None) -> None:
    """Write the lines that one seat was sent in FILE, a replay file or a ladder's folder.

    Pipe them into the bot, and it lives through the match again, with no referee and no clock.
    """
    from arena.competition.replay_source import choose_seat, one_replay
    from arena.referee.messages import encode
    from arena.workshop.transcript import transcript

    options.refuse_to_overwrite(file, output)
    record = one_replay(file, match)
    lines = b"".join(encode(sent.message) for sent in transcript(record, choose_seat(record, seat)))
    if output:
        output.write_bytes(lines)
    else:
        sys.stdout.buffer.write(lines)
