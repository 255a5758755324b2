"""Sets up a challenge, which is an unrated match among a ladder's bots."""

from pathlib import Path

from arena.competition.ladders.folder import Ladder
from arena.model.match import MatchRequest, fresh_seed
from arena.model.ruleset import check_table_size


def challenge_request(folder: Path, names: list[str]) -> MatchRequest:
    """Returns a match among the named bots, by the ladder's rules and clocks."""
    with Ladder(folder) as ladder:
        programs = ladder.programs_named(names)
        check_table_size(ladder.ruleset, len(names))
        return MatchRequest(ladder.ruleset, fresh_seed(), programs, ladder.settings.limits, keep_logs=True)
