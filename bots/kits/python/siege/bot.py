"""A bot for Munchkin Panic. Edit `choose`. Whatever you print goes to the bot's log."""

from honey_arena.siege import Request, run


def choose(request: Request) -> str:
    """Return one of `request.legal`."""

    # To start you off: it plays every card that it can, at the weakest monster, and adds to an attack
    # while that falls short. It never bargains.
    def worth(action: str) -> int:
        verb, _, thing = action.partition(":")
        if verb == "monster":
            return -request.view.monsters[thing].health
        if verb == "add":
            attack = request.view.attacks[-1]
            return attack.damage < request.view.monsters[attack.monster].health
        return verb == "play" and request.decision == "play"

    return max(request.legal, key=worth)


if __name__ == "__main__":
    run(choose)
