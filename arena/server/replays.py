"""Finds a stored match, and answers a request with its replay."""

from quart import Response, abort

from arena.competition.ladders.folder import Ladder
from arena.formats import replay
from arena.model.match import MatchRecord
from arena.server.ladder_reader import LadderReader


async def stored_match(reader: LadderReader, match: str) -> MatchRecord:
    """Returns the match with that id, logs and all. Only a match that is over is in the store."""

    def read(ladder: Ladder) -> MatchRecord:
        if not match.isascii() or not ladder.store.replay(match):
            abort(404, "There is no such match, or it is not over, or its replay has been dropped to save space.")
        return ladder.replay(match)

    return await reader.with_ladder(read)


def replay_response(record: MatchRecord) -> Response:
    return Response(replay.to_line(record) + "\n", content_type="application/json")
