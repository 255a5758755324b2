"""What a seat may know, and the way back from that to a whole position with the secrets guessed."""

from collections.abc import Callable
from typing import TypeVar

from engine.dice import Dice
from engine.game import Json
from engine.siege.box import DECKS, Box
from engine.siege.position import Attack, Monster, Offer, Pending, Player, SiegePosition, Trophy, Turn

Shuffle = Callable[[list[str]], list[str]]
Record = TypeVar("Record", Attack, Monster, Offer, Pending, Trophy)


def view_of(position: SiegePosition, seat: int | None) -> Json:
    """Returns the protocol's `view` for a seat, or for a spectator if `seat` is None."""
    now = position.now
    return {
        "turn": position.turn,
        "active": position.active,
        "phase": now.phase,
        "hand": [] if seat is None else position.players[seat].hand.copy(),
        "monsters": [
            {"id": name, "ring": ring, "arc": arc, "health": health, "stopped": stopped, "hits": hits}
            for name, ring, arc, health, stopped, hits in position.monsters.values()
        ],
        "walls": position.walls.copy(),
        "towers": position.towers.copy(),
        "players": _player_views(position),
        "decks": {"castle": len(position.decks["castle"]), "treasure": len(position.decks["treasure"])},
        "discards": {"castle": position.discards["castle"].copy(), "treasure": position.discards["treasure"].copy()},
        "pool": len(position.pool),
        "gone": list(position.gone),
        "played": list(now.played),
        "moment": now.moment,
        "pending": _pending_view(now.pending) if now.pending else None,
        "attacks": list(map(_attack_view, now.attacks)) if now.attacks else [],
        "raider": now.raider,
        "may_ask": now.may_ask,
        "may_roll": now.may_roll,
        "help_against": now.help_against,
        "offers": [offer._asdict() for offer in now.offers] if now.offers else [],
        "deal": now.deal._asdict() if now.deal else None,
        "discards_any": now.discards_any,
        "given": list(now.given),
        "rubble": [list(monsters) for monsters in now.rubble] if now.rubble else [],
        "to_arrive": now.to_arrive,
    }


def full_view_of(position: SiegePosition) -> Json:
    """Returns a spectator's view with the secrets added, for a trace. The top of a deck or the pool is the last."""
    view = view_of(position, None)
    del view["hand"]
    view["decks"] = {deck: position.decks[deck][:] for deck in DECKS}
    view["pool"] = position.pool[:]
    view["passed"] = position.passed
    view["shuffles"] = position.now.shuffles
    for shown, player in zip(view["players"], position.players, strict=True):
        shown["hand"] = player.hand[:]
    return view


def _player_views(position: SiegePosition) -> list[Json]:
    is_castle_card = position.box.castle_cards.__contains__
    views = []
    for player in position.players:
        castle = sum(map(is_castle_card, player.hand))
        score = 0
        trophies = []
        for name, points in player.trophies:
            score += points
            trophies.append({"id": name, "points": points})
        views.append(
            {
                "character": player.character,
                "score": score,
                "trophies": trophies,
                "holds": {"castle": castle, "treasure": len(player.hand) - castle},
                "due": player.due,
                "no_help": player.no_help,
            }
        )
    return views


def _attack_view(attack: Attack) -> Json:
    seat, monster, cards, damage, declared = attack
    return {"seat": seat, "monster": monster, "cards": list(cards), "damage": damage, "declared": declared}


def _pending_view(pending: Pending) -> Json:
    return {"seat": pending.seat, "card": pending.card, "monster": pending.monster}


def holds(position: SiegePosition, seat: int) -> dict[str, int]:
    """Counts a seat's cards of each deck. Everyone can see that from their backs."""
    castle = len(position.held(seat, "castle"))
    return {"castle": castle, "treasure": len(position.players[seat].hand) - castle}


def record_from(shape: type[Record], wire: Json) -> Record:
    """Builds a named tuple from its JSON, and ignores any further fields that a later referee may send."""
    return shape(*(wire[field] for field in shape._fields))


def position_from_view(
    box: Box, mode: str, view: Json, seat: int, decision: str, shuffle: Shuffle, dice: Dice
) -> SiegePosition:
    """Builds a position in which `seat` faces this decision and sees this view. `shuffle` guesses the secrets."""
    players = [_player_from(player) for player in view["players"]]
    players[seat].hand = list(view["hand"])
    position = SiegePosition(
        box,
        mode,
        dice,
        players,
        decks={},
        discards={deck: list(view["discards"][deck]) for deck in DECKS},
        pool=[],
        monsters={monster["id"]: record_from(Monster, monster) for monster in view["monsters"]},
        gone=tuple(view["gone"]),
        walls=list(view["walls"]),
        towers=list(view["towers"]),
        turn=view["turn"],
        active=view["active"],
        now=_turn_from(view),
        decision=decision,
        decider=seat,
        passed=(seat - view["active"]) % len(players),
    )
    deal_secrets(position, seat, [player["holds"] for player in view["players"]], shuffle)
    return position


def _player_from(player: Json) -> Player:
    trophies = tuple(record_from(Trophy, trophy) for trophy in player["trophies"])
    return Player(player["character"], hand=[], trophies=trophies, due=player["due"], no_help=player["no_help"])


def _turn_from(view: Json) -> Turn:
    return Turn(
        phase=view["phase"],
        moment=view["moment"],
        played=tuple(view["played"]),
        discards_any=view["discards_any"],
        given=tuple(view["given"]),
        pending=record_from(Pending, view["pending"]) if view["pending"] else None,
        attacks=tuple(record_from(Attack, attack) for attack in view["attacks"]),
        raider=view["raider"],
        may_ask=view["may_ask"],
        may_roll=view["may_roll"],
        help_against=view["help_against"],
        offers=tuple(record_from(Offer, offer) for offer in view["offers"]),
        deal=record_from(Offer, view["deal"]) if view["deal"] else None,
        rubble=tuple(map(tuple, view["rubble"])),
        to_arrive=view["to_arrive"],
    )


def deal_secrets(position: SiegePosition, seat: int | None, counts: list[dict[str, int]], shuffle: Shuffle) -> None:
    """Fills the decks, the pool and every other hand from all that `seat` cannot see.

    `counts` says how many cards of each deck each seat holds.
    """
    others = [other for other in range(len(position.players)) if other != seat]
    for other in others:
        # A card that was offered as help is known to be in its owner's hand.
        position.players[other].hand = [offer.card for offer in position.now.offers if offer.seat == other]
    for deck in DECKS:
        cards = shuffle(_unplaced_cards(position, deck))
        for other in others:
            missing = counts[other][deck] - len(position.held(other, deck))
            dealt = [cards.pop() for _ in range(missing)]
            position.players[other].hand = sorted(position.players[other].hand + dealt)
        position.decks[deck] = cards
    position.pool = shuffle(_undrawn_tokens(position))


def _unplaced_cards(position: SiegePosition, deck: str) -> list[str]:
    """Lists the deck's cards that are in no hand, no discard pile and not in play."""
    placed = [*position.discards[deck], *position.now.played]
    for player in position.players:
        placed += player.hand
    unplaced = position.box.deck(deck, position.mode == "more")
    for card in placed:
        if position.box.cards[card].deck == deck:
            unplaced.remove(card)
    return unplaced


def _undrawn_tokens(position: SiegePosition) -> list[str]:
    drawn = {*position.monsters, *position.gone}
    for player in position.players:
        drawn.update(trophy.id for trophy in player.trophies)
    return [token for token in (*position.box.monsters, *position.box.curses) if token not in drawn]
