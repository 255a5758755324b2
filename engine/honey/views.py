"""What a seat may know. A view is built up from public facts, never cut down from the table."""

from engine.game import Json
from engine.honey.table import Table


def view_of(table: Table, seat: int | None) -> Json:
    return {
        "round": table.round,
        "hand": [] if seat is None else table.players[seat].hand[:],
        "decks": {"honey": len(table.decks["honey"]), "research": len(table.decks["research"])},
        "played": table.played[:],
        "players": [
            {
                "honey": player.honey,
                "experience": player.experience,
                "swarms": player.swarms,
                "swarm_card": player.swarm_card,
                "previous": player.previous,
                "holds": player.holds.copy(),
            }
            for player in table.players
        ],
        "revealed": [card.id for card in table.revealed],
        "queue": table.queue[:],
        "draws_left": table.draws_left,
    }
