"""A bot for GAME_NAME. Edit `choose`. Whatever you print goes to the bot's log."""

from honey_arena.games import Request, run


def choose(request: Request) -> str:
    """Return one of `request.legal`. `request.view` is a dict of all that your seat knows."""
    # To start you off: the action at a fixed place in the list.
    last = len(request.legal) - 1
    place: float = request.parameters.get("place", 1.0)
    return request.legal[int(place * last + 0.5)]


if __name__ == "__main__":
    run(**{"GAME_NAME": choose})
