"""The course of a game: the set-up, what each action does, and which decision comes next."""

from engine.dice import Dice
from engine.siege import board, combat, effects, options, piles
from engine.siege.box import DECKS, FIRST_MONSTERS, Box
from engine.siege.position import Player, SiegePosition, Turn

# Walls can be rebuilt and monsters sent home, so without this a game could go on for ever.
LAST_TURN = 200

Next = tuple[str, int] | None


def set_up(box: Box, mode: str, seats: int, dice: Dice) -> SiegePosition:
    more = mode == "more"
    characters = dice.shuffled(list(box.characters))
    first = dice.shuffled(list(box.monsters))[:FIRST_MONSTERS]
    position = SiegePosition(
        box,
        mode,
        dice,
        [Player(characters[seat] if more else None) for seat in range(seats)],
        {deck: dice.shuffled(box.deck(deck, more)) for deck in DECKS},
        {deck: [] for deck in DECKS},
        dice.shuffled([token for token in (*box.monsters, *box.curses) if token not in first]),
    )
    for monster in first:
        board.arrive(position, monster, "archer")
    for seat in range(seats):
        piles.draw(position, seat, "castle", position.hand_size(seat))
        piles.draw(position, seat, "treasure", int(seats < 6))
    _begin_turn(position, dice.below(seats))
    carry_on(position)
    return position


def take(position: SiegePosition, action: str) -> None:
    """For every decision but `offer`, which several seats make at once."""
    seat, now = position.decider, position.now
    verb, _, thing = action.partition(":")
    match position.decision, verb:
        case "discard", "discard" | "done":
            if thing:
                piles.discard(position, seat, thing)
            if not (thing and now.discards_any):
                now.phase = "draw"
        case "draw", _:
            if verb == "steal":
                piles.steal(position, seat, int(thing), "castle")
            elif verb == "salvage":
                piles.salvage(position, seat, thing)
            elif verb == "discard":
                piles.salvage(position, seat, thing)
                piles.discard(position, seat, thing)
            _draw_up(position)
        case "charity", "discard":
            piles.discard(position, seat, thing)
        case "charity", _:
            card, rival = thing.split(":")
            piles.hand_over(position, seat, int(rival), card, "charity")
            now.given += (int(rival),)
        case "play", "done":
            board.heal_big_monsters(position)
            piles.take_treasures(position)
            now.phase, now.moment, position.passed = "move", "move", 0
        case "raid", "done":
            now.raider = None
        case "target", _:
            effects.aim(position, thing)
        case "rubble", _:
            board.take_rubble(position, thing)
        case "accept", _:
            combat.settle_offers(position, int(thing) if thing else None)
        case _, "play":
            effects.play_card(position, seat, thing)
        case _, "add":
            combat.add_card(position, seat, thing)
        case _, "strike":
            combat.declare(position)
        case _, "ask":
            combat.ask_for_help(position, thing)
        case _, "roll":
            effects.roll_to_teleport(position)
        case _, "boo":
            effects.say_boo(position, thing)
        case _, "pass":
            position.passed += 1


def carry_on(position: SiegePosition) -> None:
    """Play on until someone must decide, or the game is over."""
    while not (outcome := _outcome(position)):
        if found := _interruption(position) or _next_in_phase(position):
            position.decision, position.decider = found
            return
    piles.take_treasures(position)
    position.outcome, position.decision = outcome, None
    position.tell("end", outcome=outcome)


def _outcome(position: SiegePosition) -> str | None:
    if not any(position.towers) or position.turn > LAST_TURN:
        return "fallen"
    return (
        "held" if not position.monsters and not any(token in position.box.monsters for token in position.pool) else None
    )


def _interruption(position: SiegePosition) -> Next:
    """What must be settled before the phase goes on, innermost first."""
    now = position.now
    if now.pending:
        return "target", now.pending.seat
    if now.rubble:
        return "rubble", position.active
    if now.attacks and not now.attacks[-1].declared:
        kind = "weapon" if combat.count_of(position, now.attacks[-1], "hit") else "hit"
        return kind, position.active if now.raider is None else now.raider
    if now.raider is not None:
        return "raid", now.raider
    while now.moment and position.passed < len(position.players):
        seat = (position.active + position.passed) % len(position.players)
        if options.reactions(position, seat):
            return "react", seat
        position.passed += 1
    if now.help_against or now.offers:
        return "offer" if now.help_against else "accept", position.active
    return None


def _next_in_phase(position: SiegePosition) -> Next:
    """Either names a decision, or takes one step by itself."""
    now, seat = position.now, position.active
    if now.moment:
        now.moment = None
        if now.attacks:
            combat.land(position)
    elif now.phase in ("discard", "play"):
        return now.phase, seat
    elif now.phase == "draw":
        short = len(position.held(seat, "castle")) < position.hand_size(seat)
        if short and (position.has_gift(seat, "steal") or position.has_gift(seat, "salvage")):
            return "draw", seat
        _draw_up(position)
    elif now.phase == "charity":
        if len(position.held(seat, "treasure")) > position.treasure_limit:
            return "charity", seat
        now.phase = "play"
    elif now.phase == "move":
        board.advance(position, list(position.monsters.values()))
        cycle = position.box.new_monsters[len(position.players) - 1]
        now.phase, now.to_arrive = "arrive", cycle[(position.turn - 1) % len(cycle)]
        position.players[seat].no_help = False
    elif now.to_arrive and position.pool:
        _draw_token(position)
    else:
        _end_turn(position)
    return None


def _draw_up(position: SiegePosition) -> None:
    seat = position.active
    piles.draw(position, seat, "castle", position.hand_size(seat) - len(position.held(seat, "castle")))
    position.now.phase = "charity"


def _draw_token(position: SiegePosition) -> None:
    token = position.pool.pop()
    if token in position.box.curses:
        effects.resolve_curse(position, position.box.curses[token])
    else:
        board.arrive(position, token, "archer" if position.box.monsters[token].ability == "swift" else "forest")
        position.now.to_arrive -= 1


def _end_turn(position: SiegePosition) -> None:
    for card in position.now.played:
        position.discards[position.box.cards[card].deck].append(card)
    for monster in list(position.monsters.values()):
        if monster.stopped or monster.hits:
            position.monsters[monster.id] = monster._replace(stopped=False, hits=0)
    _begin_turn(position, (position.active + 1) % len(position.players))


def _begin_turn(position: SiegePosition, seat: int) -> None:
    position.turn, position.active, position.now, position.passed = position.turn + 1, seat, Turn(moment="turn"), 0
    position.tell("turn", turn=position.turn, seat=seat)
