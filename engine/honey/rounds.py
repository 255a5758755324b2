"""The course of a game. Each public function takes one decision and plays on to the next."""

from bisect import insort
from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Event
from engine.honey.cards import DECKS, Card, Kind
from engine.honey.editions import Edition
from engine.honey.table import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END, Player, Table


def set_up(cards: Mapping[str, Card], seats: int, dice: Dice, edition: Edition) -> Table:
    def shuffled(kind: Kind) -> list[str]:
        return dice.shuffled([card.id for card in cards.values() if card.kind == kind])

    players = [
        Player(swarm, [swarm], dict.fromkeys(DECKS, 0), cards[swarm].start_honey) for swarm in shuffled("swarm")[:seats]
    ]
    table = Table(cards, players, {deck: shuffled(deck) for deck in DECKS}, edition=edition)
    table.queue = sorted(range(seats), key=lambda seat: cards[players[seat].swarm_card].number)
    _next_drawer(table, [])
    return table


def reveal(table: Table, chosen: list[str], events: list[Event]) -> None:
    events.append(Event({"type": "reveal", "round": table.round, "cards": chosen}))
    table.revealed = [table.cards[card] for card in chosen]
    for player, card in zip(table.players, table.revealed, strict=True):
        if card.kind != "swarm":
            player.hand.remove(card.id)
            player.holds[card.kind] -= 1
            table.played.append(card.id)
    for seat, card in enumerate(table.revealed):
        if card.kind == "honey":
            _gain(table, seat, _amount(table, seat), "card", events)
            _give_gift(table, seat, events)
    _eat(table, events)
    table.queue = _who_played(table, "research")
    _next_drawer(table, events)


def draw(table: Table, deck: str, events: list[Event]) -> None:
    _take_card(table, table.queue[0], deck, events)
    table.draws_left -= 1
    if not table.draws_left or not any(table.decks.values()):
        _finish_drawer(table, events)
        _next_drawer(table, events)


def console(table: Table, deck: str | None, events: list[Event]) -> None:
    """A seat that swarmed in vain draws from `deck`, or takes honey if that is None."""
    seat = table.queue.pop(0)
    if deck:
        _take_card(table, seat, deck, events)
    else:
        _gain(table, seat, 1, "consolation", events)
    if not table.queue:
        _eat(table, events)
        _finish_round(table)


def _next_drawer(table: Table, events: list[Event]) -> None:
    while table.queue:
        seat = table.queue[0]
        player = table.players[seat]
        owed = _amount(table, seat) if table.round else table.cards[player.swarm_card].start_cards
        table.draws_left = min(owed, HAND_LIMIT - len(player.hand))
        if table.edition.draws_left_fits_the_decks:
            table.draws_left = min(table.draws_left, sum(map(len, table.decks.values())))
        if table.draws_left and any(table.decks.values()):
            table.phase = "draw"
            return
        _finish_drawer(table, events)
    if table.round:
        _eat(table, events)
        _swarm(table, events)
    else:
        table.round, table.phase = 1, "play"


def _finish_drawer(table: Table, events: list[Event]) -> None:
    seat = table.queue.pop(0)
    table.draws_left = 0
    if table.round:
        _give_gift(table, seat, events)


def _swarm(table: Table, events: list[Event]) -> None:
    swarmers = _who_played(table, "swarm")
    rewarded: list[int] = []
    for swarmer in swarmers:
        totals = [player.honey + player.experience for player in table.players]
        best = max(totals)
        winners = [seat for seat, total in enumerate(totals) if total == best] if best else []
        for seat in winners:
            table.players[seat].swarms += 1
            table.players[seat].honey = 0
        rewarded += winners
        events.append(Event({"type": "swarm", "card": table.revealed[swarmer].id, "winners": winners}))
    table.queue = [seat for seat in swarmers if seat not in rewarded]
    if table.queue:
        table.phase = "consolation"
    else:
        _finish_round(table)


def _finish_round(table: Table) -> None:
    over = not all(table.decks.values())
    for player, card in zip(table.players, table.revealed, strict=True):
        player.previous = card.kind
        over = over or player.swarms >= SWARMS_TO_END
    table.revealed = []
    if over:
        table.phase = "over"
    else:
        table.round, table.phase = table.round + 1, "play"


def _who_played(table: Table, kind: Kind) -> list[int]:
    """In ascending card number."""
    plays = [(card.number, seat) for seat, card in enumerate(table.revealed) if card.kind == kind]
    return [seat for _, seat in sorted(plays)]


def _amount(table: Table, seat: int) -> int:
    left, right = table.neighbours(seat)
    cards = table.revealed
    return cards[seat].amount(cards[left].kind, cards[right].kind, table.players[seat].previous)


def _gain(table: Table, seat: int, honey: int, cause: str, events: list[Event]) -> None:
    if honey:
        table.players[seat].honey += honey
        events.append(Event({"type": "gain", "seat": seat, "honey": honey, "cause": cause}))


def _give_gift(table: Table, giver: int, events: list[Event]) -> None:
    if table.revealed[giver].gift:
        for neighbour in table.neighbours(giver):
            _gain(table, neighbour, 1, "gift", events)


def _eat(table: Table, events: list[Event]) -> None:
    for seat, player in enumerate(table.players):
        if player.honey >= FULL_BELLY:
            player.honey = 0
            player.experience += 1
            events.append(Event({"type": "eat", "seat": seat}))


def _take_card(table: Table, seat: int, deck: str, events: list[Event]) -> None:
    card = table.decks[deck].pop()
    player = table.players[seat]
    insort(player.hand, card)
    player.holds[deck] += 1
    public = {"type": "draw", "seat": seat, "deck": deck}
    events.append(Event(public, (seat,), {**public, "card": card}))
