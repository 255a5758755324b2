"""What needs a token."""

import time
from collections import defaultdict, deque

import trio
from quart import Quart, Response, abort, request

from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN
from arena.competition.ladders.tidying import ROOM_FOR_AN_UPLOAD, shortage
from arena.formats.documents import record_for
from arena.human import setup
from arena.programs.manifest import check_name
from arena.referee.play import play_match
from arena.referee.process_pool import open_process_pool
from arena.server import request_parts
from arena.server.ladder_reader import LadderReader
from arena.server.replays import replay_response, stored_match
from arena.server.submissions import Intake
from engine.game import Json
from ladder.entrants import Entrants
from ladder.standing import Entry
from ladder.store import Listing

CHALLENGES_AN_HOUR = 60


def _state(listing: Listing) -> str:
    return "void" if listing.voided else "benched" if listing.note else "retired" if listing.retired else "in play"


def _version(bot: str, listing: Listing, entry: Entry | None) -> Json:
    """A voided bot has no entry in the table."""
    version = {"bot": bot, "state": _state(listing), "note": listing.note}
    if entry is None:
        return version | {"elo": None, "matches": 0, "forfeits": 0, "low": None, "high": None, "provisional": True}
    standing = entry.standing
    return version | {
        "elo": standing.elo,
        "matches": standing.matches,
        "forfeits": entry.forfeits,
        "low": standing.low,
        "high": standing.high,
        "provisional": standing.provisional,
    }


def _require_open(ladder: Ladder) -> None:
    if (ladder.path / PLAN).exists():
        abort(403, "This is a tournament, and its bots are fixed.")
    if ladder.store.freeze():
        abort(403, "Entries are closed: the organizer has frozen the ladder. Bots can no longer be changed.")
    if (contest := ladder.settings).past_deadline:
        abort(403, f"The deadline was {contest.deadline:%Y-%m-%d %H:%M} UTC. Bots can no longer be changed.")


def add_entrant_routes(app: Quart, reader: LadderReader, intake: Intake) -> None:
    challenges: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=CHALLENGES_AN_HOUR))
    challenging = trio.Lock()
    challengers: set[str] = set()

    async def own_bots() -> tuple[str, dict[str, Listing]]:
        name = await request_parts.entrant(reader)
        return name, await reader.with_ladder(lambda ladder: Entrants(ladder.store).bots_of(name))

    @app.get("/api/me")
    async def me() -> Json:
        (name, bots), entries = await own_bots(), {entry.standing.bot: entry for entry in await reader.entries()}
        contest = await reader.with_ladder(lambda ladder: ladder.settings)
        versions = [_version(bot, listing, entries.get(bot)) for bot, listing in bots.items()]
        limits = {
            key: getattr(contest, key) for key in ("upload", "unpacked", "files", "submissions_an_hour", "bots_each")
        }
        return {"entrant": name, "bots": versions, "limits": limits}

    @app.post("/api/submissions")
    async def submit() -> tuple[Json, int]:
        name = await request_parts.entrant(reader)
        family = check_name(request.args["name"], "name") if "name" in request.args else None

        def begin(ladder: Ladder) -> tuple[int, int]:
            _require_open(ladder)
            if not ladder.confinement.sandbox:
                abort(403, "This ladder has its sandbox off, so it takes no submissions. Tell the organizer.")
            if shortage(ladder.path, ROOM_FOR_AN_UPLOAD):
                abort(503, "The server is short of disk space. Tell the organizer, and try again later.")
            contest = ladder.settings
            return Entrants(ladder.store).begin_submission(
                name, family, contest.bots_each, contest.submissions_an_hour
            ), contest.upload

        number, megabytes = await reader.with_ladder(begin)
        await intake.take(number, name, lambda: request_parts.body(megabytes << 20))
        return {"id": number, "state": "waiting", "bot": None, "log": ""}, 202

    @app.get("/api/submissions/<int(max=1000000000):number>")
    async def verdict(number: int) -> Json:
        name = await request_parts.entrant(reader)
        found = await reader.with_ladder(lambda ladder: Entrants(ladder.store).submission(number))
        if not found or found.entrant != name:
            abort(404, "You have no such submission.")
        return {"id": number, "state": found.state, "bot": found.bot, "log": found.log}

    @app.post("/api/me/use")
    async def use() -> Json:
        (_, bots), wanted = await own_bots(), (await request_parts.json_body()).get("bot")
        if not isinstance(wanted, str) or wanted not in bots:
            abort(404, "You have no such bot. `arena entry versions` lists yours.")

        def put_in_play(ladder: Ladder) -> None:
            # In one transaction, so that a freeze or a ruling cannot come between the check and the change.
            with ladder.store.writing():
                _require_open(ladder)
                entrants = Entrants(ladder.store)
                if entrants.is_taken_out(ladder.store.bots()[wanted]):
                    abort(403, "The organizer has taken that bot out of play. Ask them.")
                entrants.put_in_play(wanted)

        await reader.with_ladder(put_in_play)
        return {"bot": wanted}

    @app.get("/api/me/matches/<match>")
    async def own_match(match: str) -> Response:
        _, bots = await own_bots()
        return replay_response(record_for(await stored_match(reader, match), bots))

    @app.post("/api/challenges")
    async def challenge() -> Response:
        (name, bots), names = await own_bots(), request_parts.bots_in(await request_parts.json_body())
        wanted = (await trio.to_thread.run_sync(setup.challenge, reader.folder, names)).request
        if not any(program.name in bots for program in wanted.programs):
            abort(403, "At least one of the bots must be yours.")
        if len(challenges[name]) == CHALLENGES_AN_HOUR and challenges[name][0] > time.monotonic() - 3600:
            abort(429, f"You may ask for {CHALLENGES_AN_HOUR} challenges an hour. Try again later.")
        if name in challengers:
            abort(429, "You have a challenge under way. Wait for it.")
        challenges[name].append(time.monotonic())
        challengers.add(name)
        try:
            async with challenging, open_process_pool() as pool:
                record = await play_match(wanted, pool)
        finally:
            challengers.remove(name)
        return replay_response(record_for(record, bots))
