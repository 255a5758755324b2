"""The course of a game. Each public function takes one decision and plays on to the next."""

from bisect import insort
from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Event
from engine.honey.cards import DECKS, KINDS, Card, Kind
from engine.honey.editions import Edition
from engine.honey.position import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END, HoneyPosition, Player
from engine.tuples import quick_maker

_new_event = quick_maker(Event)


def set_up(cards: Mapping[str, Card], seats: int, dice: Dice, edition: Edition) -> HoneyPosition:
    """Deals the swarm cards and shuffles the decks. Round 0 follows, in which each seat draws its first hand."""

    by_kind: dict[Kind, list[str]] = {kind: [] for kind in KINDS}
    for name, card in cards.items():
        by_kind[card.kind].append(name)
    players = []
    for swarm_card in dice.shuffled(by_kind["swarm"])[:seats]:
        honey = cards[swarm_card].start_honey
        players.append(Player(swarm_card, hand=[swarm_card], holds=dict.fromkeys(DECKS, 0), honey=honey))
    decks: dict[str, list[str]] = {deck: dice.shuffled(by_kind[deck]) for deck in DECKS}
    position = HoneyPosition(cards, players, decks, edition=edition)
    position.queue = sorted(range(seats), key=lambda seat: cards[players[seat].swarm_card].number)
    _next_drawer(position, [])
    return position


def reveal(position: HoneyPosition, chosen: list[str], events: list[Event]) -> None:
    """Turns up every seat's card and pays the honey cards. The research cards draw next."""
    events.append(Event({"type": "reveal", "round": position.round, "cards": chosen}))
    position.revealed = []
    for seat, player in enumerate(position.players):
        card = position.cards[chosen[seat]]
        position.revealed.append(card)
        if card.kind != "swarm":
            player.hand.remove(card.id)
            player.holds[card.kind] -= 1
            position.played.append(card.id)
    for seat, card in enumerate(position.revealed):
        if card.kind == "honey":
            _gain(position, seat, _amount(position, seat), "card", events)
            if card.gift:
                _give_gift(position, seat, events)
    _eat(position, events)
    position.queue = _who_played(position, "research")
    _next_drawer(position, events)


def draw(position: HoneyPosition, deck: str, events: list[Event]) -> None:
    """Gives the first seat in the queue one card from `deck`."""
    _take_card(position, position.queue[0], deck, events)
    position.draws_left -= 1
    if not position.draws_left or not any(position.decks.values()):
        _finish_drawer(position, events)
        _next_drawer(position, events)


def take_consolation(position: HoneyPosition, deck: str | None, events: list[Event]) -> None:
    """Lets a seat that swarmed in vain draw from `deck`, or take honey if that is None."""
    seat = position.queue.pop(0)
    if deck:
        _take_card(position, seat, deck, events)
    else:
        _gain(position, seat, 1, "consolation", events)
    if not position.queue:
        _eat(position, events)
        _finish_round(position)


def _next_drawer(position: HoneyPosition, events: list[Event]) -> None:
    """Stops at the next seat in the queue that can draw. If there is none, it goes on to the swarms."""
    while position.queue:
        seat = position.queue[0]
        player = position.players[seat]
        owed = _amount(position, seat) if position.round else position.cards[player.swarm_card].start_cards
        position.draws_left = min(owed, HAND_LIMIT - len(player.hand))
        in_decks = len(position.decks["honey"]) + len(position.decks["research"])
        if in_decks < position.draws_left and position.edition.draws_left_fits_the_decks:
            position.draws_left = in_decks
        if position.draws_left and in_decks:
            position.phase = "draw"
            return
        _finish_drawer(position, events)
    if position.round:
        _eat(position, events)
        _swarm(position, events)
    else:
        position.round = 1
        position.phase = "play"


def _finish_drawer(position: HoneyPosition, events: list[Event]) -> None:
    seat = position.queue.pop(0)
    position.draws_left = 0
    if position.round and position.revealed[seat].gift:
        _give_gift(position, seat, events)


def _swarm(position: HoneyPosition, events: list[Event]) -> None:
    """Gives each called swarm to the seats with the most honey and experience. A caller that won none is consoled."""
    swarmers = _who_played(position, "swarm")
    rewarded: list[int] = []
    for swarmer in swarmers:
        totals = [player.honey + player.experience for player in position.players]
        best = max(totals)
        winners = [seat for seat, total in enumerate(totals) if total == best] if best else []
        for seat in winners:
            position.players[seat].swarms += 1
            position.players[seat].honey = 0
        rewarded += winners
        events.append(Event({"type": "swarm", "card": position.revealed[swarmer].id, "winners": winners}))
    position.queue = [seat for seat in swarmers if seat not in rewarded]
    if position.queue:
        position.phase = "consolation"
    else:
        _finish_round(position)


def _finish_round(position: HoneyPosition) -> None:
    over = not all(position.decks.values())
    for seat, player in enumerate(position.players):
        player.previous = position.revealed[seat].kind
        if player.swarms >= SWARMS_TO_END:
            over = True
    position.revealed = []
    if over:
        position.phase = "over"
    else:
        position.round += 1
        position.phase = "play"


def _who_played(position: HoneyPosition, kind: Kind) -> list[int]:
    """Lists the seats that played this kind, in ascending order of their cards' numbers."""
    cards = position.revealed
    seats = [seat for seat, card in enumerate(cards) if card.kind == kind]
    if len(seats) > 1:
        seats.sort(key=lambda seat: cards[seat].number)
    return seats


def _amount(position: HoneyPosition, seat: int) -> int:
    """Returns what the seat's revealed card gives in this round."""
    cards = position.revealed
    left, right = position.neighbours(seat)
    return cards[seat].amount(cards[left].kind, cards[right].kind, position.players[seat].previous)


def _gain(position: HoneyPosition, seat: int, honey: int, cause: str, events: list[Event]) -> None:
    if honey:
        position.players[seat].honey += honey
        events.append(_new_event(({"type": "gain", "seat": seat, "honey": honey, "cause": cause}, (), None)))


def _give_gift(position: HoneyPosition, giver: int, events: list[Event]) -> None:
    for neighbour in position.neighbours(giver):
        _gain(position, neighbour, 1, "gift", events)


def _eat(position: HoneyPosition, events: list[Event]) -> None:
    """Turns the honey of every seat with a full belly into 1 experience."""
    for seat, player in enumerate(position.players):
        if player.honey >= FULL_BELLY:
            player.honey = 0
            player.experience += 1
            events.append(Event({"type": "eat", "seat": seat}))


def _take_card(position: HoneyPosition, seat: int, deck: str, events: list[Event]) -> None:
    card = position.decks[deck].pop()
    player = position.players[seat]
    insort(player.hand, card)
    player.holds[deck] += 1
    public = {"type": "draw", "seat": seat, "deck": deck}
    events.append(_new_event((public, (seat,), {**public, "card": card})))
