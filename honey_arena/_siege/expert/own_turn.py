"""The main part of the seat's own turn: which card to play next, and on what."""

from collections.abc import Sequence

from engine.siege import combat
from engine.siege.position import Monster
from honey_arena._siege.expert import bargaining, moving, out_of_turn
from honey_arena._siege.expert.attacks import Opening, Plan, Planner, Strike
from honey_arena._siege.expert.choice import Choice
from honey_arena._siege.expert.valuation import Valuation

# These cost nothing, and what they bring may change the plan.
_PLAYED_FIRST = ("draw", "steal_treasure")
_PLAYED_LAST = ("rebuild", "fortify", "bonus")
_ALTER_THE_BOARD = ("move", "stop", "replace")


def play(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Plans the rest of the turn, and takes its first step."""
    position = valuation.position
    hand = position.players[valuation.seat].hand
    cards = [valuation.box.cards[action.removeprefix("play:")] for action in legal if action.startswith("play:")]
    for card in cards:
        if card.effect in _PLAYED_FIRST:
            return Choice(f"play:{card.id}", "more cards first")
        # A swap needs a rival that is ahead, which may be over after the attacks.
        if card.effect == "swap_trophy" and out_of_turn.swap_gain(valuation, card.id) > 0:
            return Choice(f"play:{card.id}", "the swap pays")
    if "roll" in legal:
        return Choice("roll", "the spell is free")

    planner = Planner(valuation, hand)
    plan = planner.best_plan(position.monsters.values())
    for card in cards:
        if card.effect in _ALTER_THE_BOARD:
            best = moving.best_change(valuation, planner, moving.changes_by_card(valuation, planner, card))
            gain = best.worth - plan.worth - valuation.keeping(card.id)
            if gain > 0:
                return Choice(f"play:{card.id}", f"the better board is worth {gain:+.1f}", best.targets)
    asking = bargaining.ask(valuation, planner, plan, legal)
    if asking:
        return asking
    if plan.strikes:
        return _begin(valuation, plan)
    for action in legal:
        verb, _, name = action.partition(":")
        if verb == "boo" and _boo_gain(valuation, position.monsters[name]) > 0:
            return Choice(action, "its treasure is worth more than the chance of its trophy")
    for card in cards:
        if card.effect in _PLAYED_LAST:
            return Choice(f"play:{card.id}", "a point more" if card.effect == "bonus" else "for the castle")
    return Choice("done", "no card left is worth playing")


def _begin(valuation: Valuation, plan: Plan) -> Choice:
    """Starts on the plan. Monsters are slain before others are wounded, since a rival's answer may take more cards."""
    strike = max(plan.strikes, key=lambda strike: (strike.slays, strike.gain))
    first, *others = strike.volley.cards
    then = [f"monster:{strike.monster}"]
    if first.effect == "hit":
        then += [f"add:{card.id}" for card in others if card.effect != "damage"]
        then.append("strike")
    return Choice(f"play:{first.id}", _reason(valuation, strike), tuple(then))


def _reason(valuation: Valuation, strike: Strike) -> str:
    verb = "slay" if strike.slays else "wound"
    return f"to {verb} {valuation.box.monsters[strike.monster].name} is worth {strike.gain:+.1f}"


def _boo_gain(valuation: Valuation, monster: Monster) -> float:
    treasures = valuation.box.monsters[monster.id].treasures
    return treasures * valuation.treasure[valuation.seat] - valuation.standing(monster, monster.health)


def add_to_attack(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Decides what else goes into the attack that has begun."""
    position = valuation.position
    attack = position.now.attacks[-1]
    planner = Planner(valuation, position.players[valuation.seat].hand)
    hits = combat.count_of(position, attack, "hit")
    room = planner.weapons_to_a_hit * hits - combat.count_of(position, attack, "weapon")
    opening = Opening(attack.monster, attack.damage, room, position.deal_on(attack.monster))
    is_raid = position.now.raider is not None
    monsters = [position.monsters[attack.monster]] if is_raid else position.monsters.values()
    for strike in planner.best_plan(monsters, opening).strikes:
        if strike.monster == attack.monster:
            wanted = [f"add:{card.id}" for card in strike.volley.cards]
            action = next((action for action in wanted if action in legal), legal[0])
            return Choice(action, _reason(valuation, strike))
    return Choice(legal[0], "nothing is worth adding")


def aim(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Picks the target of the card that has been played, or of the Wizard's spell."""
    position = valuation.position
    pending = position.now.pending
    assert pending
    card = valuation.box.cards[pending.card] if pending.card else None
    if card and not legal[0].startswith("monster:"):
        return _aim_elsewhere(valuation, card.effect, legal)
    planner = Planner(valuation, position.players[valuation.seat].hand)
    if card and card.effect in ("hit", "damage"):
        room = planner.weapons_to_a_hit if card.effect == "hit" else 0

        def worth(action: str) -> float:
            name = action.removeprefix("monster:")
            opening = Opening(name, card.amount, room, position.deal_on(name))
            return planner.best_plan(position.monsters.values(), opening).worth

        return Choice(max(legal, key=worth), "the best turn follows from this target")
    if card:
        changes = moving.changes_by_card(valuation, planner, card, pending.monster)
    else:
        changes = moving.changes_by_spell(valuation, planner, pending.monster)
    targets = moving.best_change(valuation, planner, changes).targets
    first, *then = targets[1:] if pending.monster else targets
    return Choice(first, "the best turn follows from this move", tuple(then))


def _aim_elsewhere(valuation: Valuation, effect: str, legal: Sequence[str]) -> Choice:
    """Picks a wall, a trophy or a rival."""
    position = valuation.position
    things = {action: action.partition(":")[2] for action in legal}
    if effect == "bonus":
        # The best trophy is the one that a rival's swap would take.
        points = dict(position.players[valuation.seat].trophies)
        return Choice(min(legal, key=lambda action: points[things[action]]), "the least likely to be swapped away")
    if effect == "swap_trophy":
        return Choice(
            max(legal, key=lambda action: out_of_turn.swap_worth(valuation, int(things[action]))), "best swap"
        )
    if effect == "steal_treasure":
        return Choice(min(legal, key=lambda action: valuation.interest[int(things[action])]), "the closest rival")

    def need(action: str) -> float:
        arc = int(things[action])
        coming = [each for each in position.monsters.values() if each.arc == arc and each.ring != "castle"]
        fates = [valuation.fate(monster, monster.health) for monster in coming]
        return sum(fate.towers + fate.walls / 4 for fate in fates) + position.towers[arc - 1] / 10

    return Choice(max(legal, key=need), "the most is at stake behind this wall")


def rubble(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Picks the monster that a falling wall or tower damages."""

    def gain(action: str) -> float:
        monster = valuation.position.monsters[action.removeprefix("monster:")]
        # It has just moved, so the next seat plays before it moves again.
        monster = monster._replace(stopped=True)
        after = valuation.standing(monster, monster.health - 1) if monster.health > 1 else 0.0
        return after - valuation.standing(monster, monster.health)

    return Choice(max(legal, key=gain), "this wound serves us best")
