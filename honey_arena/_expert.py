"""Where the bundled `expert` starts.

A ladder keeps its own copy of the bot's folder, with the weights and the script that calls `run`. So this module keeps
its name and its arguments in later releases, though it is not public.
"""

import gc
from pathlib import Path

from honey_arena._honey.expert.bot import Expert
from honey_arena._honey.expert.network import Network
from honey_arena._run import by_game, serve
from honey_arena._siege.expert import bot as siege


def run(folder: Path) -> None:
    """Plays match after match, with the weights that lie in the folder."""
    honey = Expert(Network.load(folder / "honey.npz"))
    # What was imported stays for good. Without this, a full collection would walk it all during a move.
    gc.freeze()
    serve(by_game({"honey": honey.choose, "siege": siege.choose}))
