"""The hint for a game that no bundled bot can advise on."""

import time
from collections.abc import Sequence

from arena.model.match import MatchRequest, Move, fresh_seed
from arena.model.playback import Playback
from engine.dice import Dice
from engine.look_ahead import Suggestion, look_ahead

_SECONDS = 1.0


def suggest(request: MatchRequest, moves: Sequence[Move], seat: int) -> Suggestion | None:
    """Thinks for a second about the seat's decision after these moves. It returns None if it found no answer.

    It replays the moves into a state of its own, so that no mistake in a game's `copy` can change the real match.
    """
    deadline = time.monotonic() + _SECONDS
    playback = Playback(request.ruleset, len(request.programs), request.seed)
    dice = Dice(fresh_seed(), "hint")
    try:
        for _ in playback.steps(moves):
            pass
        return look_ahead(playback.game, playback.state, seat, dice, lambda: time.monotonic() < deadline)
    except Exception:
        # Another package's code runs here, in ways that a match never uses. Its failure must not end the game.
        return None
