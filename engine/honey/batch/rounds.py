"""The course of many games at once.

Each function takes `among`, which says for each game whether the function applies to it. A counter is changed by adding
a number that is zero for the other games, since that is much quicker than picking the games out.
"""

import numpy as np

from engine.honey.batch.card_table import HONEY, KIND_OF, NO_CARD, RESEARCH, SWARM, Array
from engine.honey.batch.games import CONSOLATION, DRAW, OVER, PLAY, Games
from engine.honey.position import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END

# A choice in a draw or a consolation is the number of a deck, or this.
TAKE_HONEY = 2


def advance(games: Games, among: Array, choices: Array) -> None:
    """Takes one step in each game, whatever its phase. The choices must be legal.

    `choices` is by seat and game, and only those of deciding seats are read. In a play, a choice is a slot of the hand.
    """
    playing = among & (games.phase == PLAY)
    drawing = among & (games.phase == DRAW)
    consoling = among & (games.phase == CONSOLATION)
    first = games.first_in_queue()
    _take_cards(games, first & (drawing | consoling) & (choices != TAKE_HONEY), choices)
    if consoling.any():
        _end_consolation(games, consoling, first & consoling, choices)
    games.draws_left -= drawing
    has_drawn = drawing & ((games.draws_left == 0) | ~games.deck_sizes.any(axis=0))
    if has_drawn.any():
        _finish_drawer(games, has_drawn)
    if playing.any():
        _reveal(games, playing, choices)
    next_drawer(games, playing | has_drawn)


def amounts(games: Games) -> Array:
    """By seat and game: what the revealed card gives, or in round 0 how many cards the seat starts with."""
    kinds = games.revealed_kinds()
    left, right = _neighbours(kinds)
    # One flat index is quicker than four.
    given = games.table.amount.take(games.revealed * 64 + games.previous * 16 + left * 4 + right)
    return np.where(games.round == 0, games.table.start_cards.take(games.hands[:, :, 0].T), given)


def next_drawer(games: Games, among: Array) -> None:
    """Stops at the next seat in the queue that can draw. If there is none, it goes on to the swarms."""
    all_have_drawn = np.zeros_like(among)
    while among.any():
        first = games.first_in_queue() & among
        has_drawer = first.any(axis=0)
        all_have_drawn |= among & ~has_drawer
        owed = (np.minimum(games.amount, HAND_LIMIT - games.hand_sizes()) * first).max(axis=0)
        cards_left = games.deck_sizes[HONEY] + games.deck_sizes[RESEARCH]
        if games.edition.draws_left_fits_the_decks:
            owed = np.minimum(owed, cards_left)
        draws = (owed > 0) & (cards_left > 0)
        games.draws_left += owed * draws
        games.phase[draws] = DRAW
        among = has_drawer & ~draws
        if among.any():
            _finish_drawer(games, among)
    if all_have_drawn.any():
        _after_the_draws(games, all_have_drawn)


def _after_the_draws(games: Games, among: Array) -> None:
    is_set_up = among & (games.round == 0)
    games.round += is_set_up
    games.phase[is_set_up] = PLAY
    _eat(games, among & ~is_set_up)
    _swarm(games, among & ~is_set_up)


def _reveal(games: Games, among: Array, slots: Array) -> None:
    """Turns up every seat's card and pays the honey cards."""
    numbers = np.flatnonzero(among)
    seats = np.arange(games.seats)[:, None]
    games.revealed[:, numbers] = games.hands[numbers, seats, slots[:, numbers]]
    kinds = games.revealed_kinds()
    _discard(games, among & (kinds != SWARM), slots)
    games.holds[HONEY] -= among & (kinds == HONEY)
    games.holds[RESEARCH] -= among & (kinds == RESEARCH)
    games.amount = np.where(among, amounts(games), games.amount)
    paid = among & (kinds == HONEY)
    games.honey += games.amount * paid
    _give_gifts(games, paid)
    _eat(games, among)
    games.queue = np.where(among & (kinds == RESEARCH), games.revealed, games.queue)


def _discard(games: Games, who: Array, slots: Array) -> None:
    """Takes the revealed cards out of these seats' hands. The last card of a hand fills the gap."""
    seats, numbers = np.nonzero(who)
    last = games.hand_sizes()[seats, numbers] - 1
    games.played[numbers, games.revealed[seats, numbers]] = True
    games.hands[numbers, seats, slots[seats, numbers]] = games.hands[numbers, seats, last]
    games.hands[numbers, seats, last] = NO_CARD


def _take_cards(games: Games, who: Array, choices: Array) -> None:
    """Gives each of these seats the top card of the deck that it chose. There is at most one seat in a game."""
    seats, numbers = np.nonzero(who)
    if not len(seats):
        return
    decks = choices[seats, numbers]
    top = games.decks[numbers, decks, games.deck_sizes[decks, numbers] - 1]
    games.hands[numbers, seats, games.hand_sizes()[seats, numbers]] = top
    for deck in (HONEY, RESEARCH):
        drew = who & (choices == deck)
        games.holds[deck] += drew
        games.deck_sizes[deck] -= drew.any(axis=0)


def _finish_drawer(games: Games, among: Array) -> None:
    drawer = games.first_in_queue() & among
    games.queue[drawer] = NO_CARD
    games.draws_left *= ~among
    _give_gifts(games, drawer)


def _end_consolation(games: Games, among: Array, consoled: Array, choices: Array) -> None:
    games.honey += consoled & (choices == TAKE_HONEY)
    games.queue[consoled] = NO_CARD
    was_last = among & (games.queue.min(axis=0) == NO_CARD)
    _eat(games, was_last)
    _finish_round(games, was_last)


def _swarm(games: Games, among: Array) -> None:
    """Gives each called swarm to the seats with the most honey and experience. A caller that won none is consoled."""
    callers = among & (games.revealed_kinds() == SWARM)
    calls = callers.sum(axis=0, dtype=np.int16)
    for call in range(calls.max()):
        totals = games.honey + games.experience
        winners = (totals == totals.max(axis=0)) & (totals > 0) & (calls > call)
        games.swarms += winners
        games.honey *= ~winners
        callers &= ~winners
    games.queue = np.where(callers, games.revealed, games.queue)
    consoling = callers.any(axis=0)
    games.phase[consoling] = CONSOLATION
    _finish_round(games, among & ~consoling)


def _finish_round(games: Games, among: Array) -> None:
    games.previous = np.where(among, KIND_OF.take(games.revealed), games.previous)
    games.revealed = np.where(among, np.int16(NO_CARD), games.revealed)
    is_over = ~games.deck_sizes.all(axis=0) | (games.swarms.max(axis=0) >= SWARMS_TO_END)
    games.phase[among & is_over] = OVER
    games.phase[among & ~is_over] = PLAY
    games.round += among & ~is_over


def _neighbours(by_seat: Array) -> tuple[Array, Array]:
    """Returns what each seat's left neighbour has, and what its right neighbour has."""
    left = np.concatenate((by_seat[1:], by_seat[:1]))
    right = np.concatenate((by_seat[-1:], by_seat[:-1]))
    return left, right


def _give_gifts(games: Games, who: Array) -> None:
    from_left, from_right = _neighbours(who & games.table.gift.take(games.revealed))
    games.honey += from_left
    games.honey += from_right


def _eat(games: Games, among: Array) -> None:
    full = among & (games.honey >= FULL_BELLY)
    games.honey *= ~full
    games.experience += full
