"""What a seat may know. A view is built up from public facts, never cut down from the position."""

from engine.game import Json
from engine.honey.position import HoneyPosition


def view_of(position: HoneyPosition, seat: int | None) -> Json:
    """Returns the protocol's `view` for a seat, or for a spectator if `seat` is None."""
    return {
        "round": position.round,
        "hand": [] if seat is None else position.players[seat].hand[:],
        "decks": {"honey": len(position.decks["honey"]), "research": len(position.decks["research"])},
        "played": position.played[:],
        "players": [
            {
                "honey": player.honey,
                "experience": player.experience,
                "swarms": player.swarms,
                "swarm_card": player.swarm_card,
                "previous": player.previous,
                "holds": player.holds.copy(),
            }
            for player in position.players
        ],
        "revealed": [card.id for card in position.revealed],
        "queue": position.queue[:],
        "draws_left": position.draws_left,
    }
