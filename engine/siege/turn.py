"""The course of a game: the set-up, what each action does, and which decision comes next."""

from engine.dice import Dice
from engine.siege import board, combat, effects, options, piles
from engine.siege.box import DECKS, FIRST_MONSTERS, Box
from engine.siege.position import Monster, Player, SiegePosition, Turn

# Walls can be rebuilt and monsters sent home, so without this a game could go on for ever.
LAST_TURN = 200


def set_up(box: Box, mode: str, seats: int, dice: Dice) -> SiegePosition:
    """Deals a game, and plays on to its first decision. The order of the shuffles is fixed by stored replays."""
    more = mode == "more"
    characters = dice.shuffled(list(box.characters))
    first = dice.shuffled(list(box.monsters))[:FIRST_MONSTERS]
    players = [Player(characters[seat] if more else None) for seat in range(seats)]
    decks = {deck: dice.shuffled(box.deck(deck, more)) for deck in DECKS}
    discards: dict[str, list[str]] = {deck: [] for deck in DECKS}
    pool = dice.shuffled([token for token in (*box.monsters, *box.curses) if token not in first])
    position = SiegePosition(box, mode, dice, players, decks, discards, pool)
    for monster in first:
        board.arrive(position, monster, "archer")
    for seat in range(seats):
        piles.draw(position, seat, "castle", position.hand_size(seat))
        if seats < 6:
            piles.draw(position, seat, "treasure", 1)
    _begin_turn(position, dice.below(seats))
    carry_on(position)
    return position


def take(position: SiegePosition, action: str) -> None:
    """Carries out the deciding seat's action. It serves every decision but `offer`, which several make at once."""
    seat = position.decider
    now = position.now
    verb, _, thing = action.partition(":")
    match position.decision, verb:
        case _, "play":
            effects.play_card(position, seat, thing)
        case "discard", "discard" | "done":
            if thing:
                piles.discard(position, seat, thing)
            if not (thing and now.discards_any):
                now.phase = "draw"
        case "draw", _:
            _draw_first_card(position, verb, thing)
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
            now.phase = "move"
            now.moment = "move"
            position.passed = 0
        case "raid", "done":
            now.raider = None
        case "target", _:
            effects.aim(position, thing)
        case "rubble", _:
            board.take_rubble(position, thing)
        case "accept", _:
            combat.settle_offers(position, int(thing) if thing else None)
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
    """Plays on until someone must decide, or the game is over."""
    position.decision = None
    while not (outcome := _outcome(position)):
        _ask_about_interruption(position)
        if position.decision is None:
            _go_on_with_phase(position)
        if position.decision is not None:
            return
    piles.take_treasures(position)
    position.outcome = outcome
    position.tell(type="end", outcome=outcome)


def _outcome(position: SiegePosition) -> str | None:
    """Returns how the game has ended, or None if it goes on."""
    if not any(position.towers) or position.turn > LAST_TURN:
        return "fallen"
    if position.monsters or any(token in position.box.monsters for token in position.pool):
        return None
    return "held"


def _ask(position: SiegePosition, kind: str, seat: int) -> None:
    position.decision = kind
    position.decider = seat


def _ask_about_interruption(position: SiegePosition) -> None:
    """Asks for whatever must be settled before the phase goes on, innermost first. There may be nothing."""
    now = position.now
    if now.pending:
        _ask(position, "target", now.pending.seat)
    elif now.rubble:
        _ask(position, "rubble", position.active)
    elif now.attacks and not now.attacks[-1].declared:
        kind = "weapon" if combat.count_of(position, now.attacks[-1], "hit") else "hit"
        attacker = position.active if now.raider is None else now.raider
        _ask(position, kind, attacker)
    elif now.raider is not None:
        _ask(position, "raid", now.raider)
    elif now.moment and (reactor := _next_to_react(position)) is not None:
        _ask(position, "react", reactor)
    elif now.help_against:
        _ask(position, "offer", position.active)
    elif now.offers:
        _ask(position, "accept", position.active)


def _next_to_react(position: SiegePosition) -> int | None:
    """Finds the next seat with a card to play at this moment. The seats before it count as having passed."""
    players = position.players
    out_of_turn = position.box.out_of_turn
    for passed in range(position.passed, len(players)):
        seat = (position.active + passed) % len(players)
        if not out_of_turn.isdisjoint(players[seat].hand) and options.reactions(position, seat):
            position.passed = passed
            return seat
    position.passed = len(players)
    return None


def _go_on_with_phase(position: SiegePosition) -> None:
    """Either asks for the phase's decision, or takes one step that needs none."""
    now = position.now
    seat = position.active
    if now.moment:
        now.moment = None
        if now.attacks:
            combat.land(position)
    elif now.phase in ("discard", "play"):
        _ask(position, now.phase, seat)
    elif now.phase == "draw":
        has_a_choice = position.has_gift(seat, "steal") or position.has_gift(seat, "salvage")
        if has_a_choice and len(position.held(seat, "castle")) < position.hand_size(seat):
            _ask(position, "draw", seat)
        else:
            _draw_up(position)
    elif now.phase == "charity":
        if len(position.held(seat, "treasure")) > position.treasure_limit:
            _ask(position, "charity", seat)
        else:
            now.phase = "play"
    elif now.phase == "move":
        _move_monsters(position)
    elif now.to_arrive and position.pool:
        _draw_tokens(position)
    else:
        _end_turn(position)


def _move_monsters(position: SiegePosition) -> None:
    """Advances every monster, and works out how many new ones arrive."""
    board.advance(position, list(position.monsters.values()))
    cycle = position.box.new_monsters[len(position.players) - 1]
    position.now.phase = "arrive"
    position.now.to_arrive = cycle[(position.turn - 1) % len(cycle)]
    # A curse lasts for one turn. It is lifted before the new tokens, which may bring another.
    position.players[position.active].no_help = False


def _draw_first_card(position: SiegePosition, verb: str, thing: str) -> None:
    """Carries out a character's own way to draw. With the verb `draw`, all its cards come from the deck instead."""
    seat = position.decider
    if verb == "steal":
        piles.steal(position, seat, int(thing), "castle")
    elif verb == "salvage":
        piles.salvage(position, seat, thing)
    elif verb == "discard":
        piles.salvage(position, seat, thing)
        piles.discard(position, seat, thing)


def _draw_up(position: SiegePosition) -> None:
    """Fills the active seat's hand with castle cards."""
    seat = position.active
    piles.draw(position, seat, "castle", position.hand_size(seat) - len(position.held(seat, "castle")))
    position.now.phase = "charity"


def _draw_tokens(position: SiegePosition) -> None:
    """Turns up the turn's new monsters. It stops after a curse, which may leave rubble and does not count as one."""
    while position.now.to_arrive and position.pool:
        token = position.pool.pop()
        if token in position.box.curses:
            effects.resolve_curse(position, position.box.curses[token])
            return
        board.arrive(position, token, "archer" if position.box.monsters[token].ability == "swift" else "forest")
        position.now.to_arrive -= 1


def _end_turn(position: SiegePosition) -> None:
    for card in position.now.played:
        position.discards[position.box.cards[card].deck].append(card)
    for monster in list(position.monsters.values()):
        if monster.stopped or monster.hits:
            position.monsters[monster.id] = Monster(monster.id, monster.ring, monster.arc, monster.health)
    _begin_turn(position, (position.active + 1) % len(position.players))


def _begin_turn(position: SiegePosition, seat: int) -> None:
    position.turn += 1
    position.active = seat
    position.now = Turn(moment="turn")
    position.passed = 0
    position.tell(type="turn", turn=position.turn, seat=seat)
