"""What a seat may know. A view is built up from public facts, never cut down from the position."""

from operator import attrgetter

from engine.game import Json
from engine.honey.position import HoneyPosition

_ID = attrgetter("id")


def view_of(position: HoneyPosition, seat: int | None) -> Json:
    """Returns the protocol's `view` for a seat, or for a spectator if `seat` is None."""
    players = []
    for player in position.players:
        players.append(
            {
                "honey": player.honey,
                "experience": player.experience,
                "swarms": player.swarms,
                "swarm_card": player.swarm_card,
                "previous": player.previous,
                "holds": player.holds.copy(),
            }
        )
    return {
        "round": position.round,
        "hand": [] if seat is None else position.players[seat].hand.copy(),
        "decks": {"honey": len(position.decks["honey"]), "research": len(position.decks["research"])},
        "played": position.played.copy(),
        "players": players,
        "revealed": list(map(_ID, position.revealed)),
        "queue": position.queue.copy(),
        "draws_left": position.draws_left,
    }


def full_view_of(position: HoneyPosition) -> Json:
    """Returns a spectator's view with the secrets added, for a trace. The top card of a deck is the last."""
    view = view_of(position, None)
    del view["hand"]
    view["phase"] = position.phase
    view["decks"] = {deck: cards[:] for deck, cards in position.decks.items()}
    for shown, player in zip(view["players"], position.players, strict=True):
        shown["hand"] = player.hand[:]
    return view
