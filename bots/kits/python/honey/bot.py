"""A bot for Proper Honey. Edit `choose`. Whatever you print goes to the bot's log."""

from honey_arena.honey import Request, run


def choose(request: Request) -> str | tuple[str, str]:
    """Return one of `request.legal`, or that and a note for the replay."""
    me = request.me
    if request.decision == "play":
        # To start you off: the swarm if it is very far ahead, and otherwise the card with the biggest base.
        best_rival = max(rival.honey + rival.experience for rival in request.rivals)
        lead = me.honey + me.experience - best_rival
        if lead >= request.parameters.get("swarm_lead", 12):
            return f"play:{me.swarm_card}", f"ahead by {lead}"
        best = max(request.hand, key=lambda card: card.base)
        return f"play:{best.id}"

    # Without a research card, the hand runs dry.
    wanted = "draw:honey" if me.holds["research"] else "draw:research"
    return wanted if wanted in request.legal else request.legal[0]


if __name__ == "__main__":
    run(choose)
