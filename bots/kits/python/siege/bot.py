"""A bot for Munchkin Panic. Edit `choose`. Whatever you print goes to the bot's log."""

from honey_arena.siege import Request, run


def worth(action: str, request: Request) -> int:
    """To start you off: it plays the cards that it can spare, at the weakest monster, and adds to an attack
    while that falls short. It never bargains."""
    view = request.view
    verb, _, thing = action.partition(":")
    if verb == "monster":
        return -view.monsters[thing].health
    if verb == "add":
        attack = view.attacks[-1]
        return 1 if attack.damage < view.monsters[attack.monster].health else 0
    if verb == "play" and request.decision == "play":
        return 1 if len(view.hand) > request.parameters.get("reserve", 5) else 0
    return 0


def choose(request: Request) -> str | tuple[str, str]:
    """Return one of `request.legal`, or that and a note for the replay."""
    return max(request.legal, key=lambda action: worth(action, request))


if __name__ == "__main__":
    run(choose)
