"""A bot for GAME_NAME. Edit `choose`. Whatever you print goes to the bot's log."""

from honey_arena.games import Request, run


def choose(request: Request) -> str:
    """Return one of `request.legal`. `request.view` is a dict of all that your seat knows."""
    # To start you off: any legal action.
    return request.rng.choice(request.legal)


if __name__ == "__main__":
    run(**{"GAME_NAME": choose})
