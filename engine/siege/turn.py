"""The course of a game: the set-up, what each action does, and which decision comes next."""

from engine.dice import Dice
from engine.siege import board, combat, effects, options, piles
from engine.siege.box import DECKS, FIRST_MONSTERS, Box
from engine.siege.table import Player, Table, Turn

# Walls can be rebuilt and monsters sent home, so without this a game could go on for ever.
LAST_TURN = 200

Next = tuple[str, int] | None


def set_up(box: Box, mode: str, seats: int, dice: Dice) -> Table:
    more = mode == "more"
    characters = dice.shuffled(list(box.characters))
    first = dice.shuffled(list(box.monsters))[:FIRST_MONSTERS]
    table = Table(
        box,
        mode,
        dice,
        [Player(characters[seat] if more else None) for seat in range(seats)],
        {deck: dice.shuffled(box.deck(deck, more)) for deck in DECKS},
        {deck: [] for deck in DECKS},
        dice.shuffled([token for token in (*box.monsters, *box.curses) if token not in first]),
    )
    for monster in first:
        board.arrive(table, monster, "archer")
    for seat in range(seats):
        piles.draw(table, seat, "castle", table.hand_size(seat))
        piles.draw(table, seat, "treasure", int(seats < 6))
    _begin_turn(table, dice.below(seats))
    carry_on(table)
    return table


def take(table: Table, action: str) -> None:
    """For every decision but `offer`, which several seats make at once."""
    seat, now = table.decider, table.now
    verb, _, thing = action.partition(":")
    match table.decision, verb:
        case "discard", "discard" | "done":
            if thing:
                piles.discard(table, seat, thing)
            if not (thing and now.discards_any):
                now.phase = "draw"
        case "draw", _:
            if verb == "steal":
                piles.steal(table, seat, int(thing), "castle")
            elif verb == "salvage":
                piles.salvage(table, seat, thing)
            elif verb == "discard":
                piles.salvage(table, seat, thing)
                piles.discard(table, seat, thing)
            _draw_up(table)
        case "charity", "discard":
            piles.discard(table, seat, thing)
        case "charity", _:
            card, rival = thing.split(":")
            piles.hand_over(table, seat, int(rival), card, "charity")
            now.given += (int(rival),)
        case "play", "done":
            board.heal_big_monsters(table)
            piles.take_treasures(table)
            now.phase, now.moment, table.passed = "move", "move", 0
        case "raid", "done":
            now.raider = None
        case "target", _:
            effects.aim(table, thing)
        case "rubble", _:
            board.take_rubble(table, thing)
        case "accept", _:
            combat.settle_offers(table, int(thing) if thing else None)
        case _, "play":
            effects.play_card(table, seat, thing)
        case _, "add":
            combat.add_card(table, seat, thing)
        case _, "strike":
            combat.declare(table)
        case _, "ask":
            combat.ask_for_help(table, thing)
        case _, "roll":
            effects.roll_to_teleport(table)
        case _, "boo":
            effects.say_boo(table, thing)
        case _, "pass":
            table.passed += 1


def carry_on(table: Table) -> None:
    """Play on until someone must decide, or the game is over."""
    while not (outcome := _outcome(table)):
        if found := _interruption(table) or _next_in_phase(table):
            table.decision, table.decider = found
            return
    piles.take_treasures(table)
    table.outcome, table.decision = outcome, None
    table.tell("end", outcome=outcome)


def _outcome(table: Table) -> str | None:
    if not any(table.towers) or table.turn > LAST_TURN:
        return "fallen"
    return "held" if not table.monsters and not any(token in table.box.monsters for token in table.pool) else None


def _interruption(table: Table) -> Next:
    """What must be settled before the phase goes on, innermost first."""
    now = table.now
    if now.pending:
        return "target", now.pending.seat
    if now.rubble:
        return "rubble", table.active
    if now.attacks and not now.attacks[-1].declared:
        kind = "weapon" if combat.count_of(table, now.attacks[-1], "hit") else "hit"
        return kind, table.active if now.raider is None else now.raider
    if now.raider is not None:
        return "raid", now.raider
    while now.moment and table.passed < len(table.players):
        seat = (table.active + table.passed) % len(table.players)
        if options.reactions(table, seat):
            return "react", seat
        table.passed += 1
    if now.help_against or now.offers:
        return "offer" if now.help_against else "accept", table.active
    return None


def _next_in_phase(table: Table) -> Next:
    """Either names a decision, or takes one step by itself."""
    now, seat = table.now, table.active
    if now.moment:
        now.moment = None
        if now.attacks:
            combat.land(table)
    elif now.phase in ("discard", "play"):
        return now.phase, seat
    elif now.phase == "draw":
        short = len(table.held(seat, "castle")) < table.hand_size(seat)
        if short and (table.has_gift(seat, "steal") or table.has_gift(seat, "salvage")):
            return "draw", seat
        _draw_up(table)
    elif now.phase == "charity":
        if len(table.held(seat, "treasure")) > table.treasure_limit:
            return "charity", seat
        now.phase = "play"
    elif now.phase == "move":
        board.advance(table, list(table.monsters.values()))
        cycle = table.box.new_monsters[len(table.players) - 1]
        now.phase, now.to_arrive = "arrive", cycle[(table.turn - 1) % len(cycle)]
        table.players[seat].no_help = False
    elif now.to_arrive and table.pool:
        _draw_token(table)
    else:
        _end_turn(table)
    return None


def _draw_up(table: Table) -> None:
    seat = table.active
    piles.draw(table, seat, "castle", table.hand_size(seat) - len(table.held(seat, "castle")))
    table.now.phase = "charity"


def _draw_token(table: Table) -> None:
    token = table.pool.pop()
    if token in table.box.curses:
        effects.resolve_curse(table, table.box.curses[token])
    else:
        board.arrive(table, token, "archer" if table.box.monsters[token].ability == "swift" else "forest")
        table.now.to_arrive -= 1


def _end_turn(table: Table) -> None:
    for card in table.now.played:
        table.discards[table.box.cards[card].deck].append(card)
    for monster in list(table.monsters.values()):
        if monster.stopped or monster.hits:
            table.monsters[monster.id] = monster._replace(stopped=False, hits=0)
    _begin_turn(table, (table.active + 1) % len(table.players))


def _begin_turn(table: Table, seat: int) -> None:
    table.turn, table.active, table.now, table.passed = table.turn + 1, seat, Turn(moment="turn"), 0
    table.tell("turn", turn=table.turn, seat=seat)
