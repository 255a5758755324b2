"""An entrant's end of submissions, logs and challenges."""

import time
from pathlib import Path

from arena.base.errors import ArenaError
from arena.base.terminal import ordinal, say, show_table, warn
from arena.client.client import Client, Unreachable
from arena.formats import replay
from arena.formats.kept_replays import ReplayFile
from arena.programs.archives import pack_sources
from arena.programs.manifest import Bot
from arena.programs.snapshots import gather, tell
from arena.programs.sources import Links
from arena.reports.match import show_result
from engine.game import Json

_PATIENCE = 60


def submit(client: Client, bot: Bot, name: str | None) -> Json:
    """Returns once there is a verdict."""
    # Asked first, since a server that refuses a large upload may hang up before its reason is read.
    limits = client.get("me")["limits"]
    sources = gather(bot, Links.ALWAYS_FOLLOWED)
    tell(sources.notes)
    archive = pack_sources(sources)
    if len(archive) > limits["upload"] << 20:
        raise ArenaError(
            f"{bot.name} packs to {len(archive) / 2**20:.1f} MB, over the limit of {limits['upload']}. Send less."
        )
    verdict: Json = client.upload("submissions", archive, **({"name": name} if name else {}))
    warn(f"Submission {verdict['id']} is uploaded. Waiting for its build and its check.")
    pause, heard_at = 0.1, time.monotonic()
    while verdict["state"] == "waiting":
        time.sleep(pause := min(2.0, 1.3 * pause))
        try:
            verdict, heard_at = client.get(f"submissions/{verdict['id']}"), time.monotonic()
        except Unreachable:
            if time.monotonic() > heard_at + _PATIENCE:
                raise
    return verdict


def show_own_match(document: Json, save: Path | None) -> None:
    record = replay.from_document(document, "The server's replay")
    if save:
        with ReplayFile(save) as file:
            file.add(record)
    show_result(record)
    for number, seat in enumerate(record.seats):
        if seat.log:
            say(f"\nThe log of {seat.bot} (seat {number}):", "bold")
            say(seat.log.rstrip())


def show_own_matches(client: Client) -> None:
    own = [each["bot"] for each in client.get("me")["bots"]][-100:]
    for title, faults in (("Latest forfeits", 1), ("Latest matches", 0)):
        rows = [
            [result["match"], seat["bot"], ordinal(seat["rank"]), seat["fault"]["kind"] if seat["fault"] else ""]
            for result in (client.get("matches", bot=own, faults=faults, limit=10)["matches"] if own else [])
            for seat in result["seats"]
            if seat["bot"] in own
        ]
        say(f"{title}{'' if rows else ': none'}", "bold")
        if rows:
            show_table(headers := ("Match", "Bot", "Place", "Fault"), rows, left=headers)
