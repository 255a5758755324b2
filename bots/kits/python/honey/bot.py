"""A bot for Proper Honey. Edit `choose`. Whatever you print goes to the bot's log."""

from honey_arena.honey import Request, run


def choose(request: Request) -> str:
    """Return one of `request.legal`."""
    if request.decision == "play":
        # To start you off: the card with the biggest base. It never calls the swarm on purpose.
        best = max(request.hand, key=lambda card: card.base)
        return f"play:{best.id}"

    # Without a research card, the hand runs dry.
    wanted = "draw:honey" if request.me.holds["research"] else "draw:research"
    return wanted if wanted in request.legal else request.legal[0]


if __name__ == "__main__":
    run(choose)
