"""Whether the characters at the table let an attack slay its monster. A blow that may not leaves 1 health."""

from engine.siege.position import Attack, SiegePosition

_HITS_FOR_A_HORDE = 3


def may_slay(position: SiegePosition, seat: int, monster: str) -> bool:
    """Says whether this seat's own character lets it slay the monster."""
    rule = position.foe_rule(seat, monster)
    if rule == "needs_help":
        return position.deal_on(monster) is not None
    if rule == "three_hits":
        return position.monsters[monster].hits >= _HITS_FOR_A_HORDE
    return rule != "cannot_slay"


def attack_may_slay(position: SiegePosition, attack: Attack) -> bool:
    """Says whether every seat that the attack binds may slay. Call it once its own hits have been counted."""
    if attack.monster not in position.box.foes:
        return True
    bound = {attack.seat}
    if position.box.edition.weakness_binds_partners:
        bound.update(_card_owners(position, attack))
    return all(may_slay(position, seat, attack.monster) for seat in bound)


def hits_that_count(position: SiegePosition, attack: Attack) -> int:
    """Counts the attack's hit cards.

    Against a monster that one seat needs three hit cards for, other seats' cards do not count.
    """
    is_hit = [position.box.cards[card].effect == "hit" for card in attack.cards]
    if attack.monster in position.box.foes and position.box.edition.weakness_binds_partners:
        seats = range(len(position.players))
        counting = [seat for seat in seats if position.foe_rule(seat, attack.monster) == "three_hits"]
        if counting:
            owners = _card_owners(position, attack)
            return sum(hit and owner in counting for hit, owner in zip(is_hit, owners, strict=True))
    return sum(is_hit)


def trophy_taker(position: SiegePosition, attack: Attack) -> int:
    """Says who gets the trophy. If the seat that was to have it may not slay the monster, the striker keeps it."""
    taker = position.active if position.now.raider is None else position.now.raider
    deal = position.deal_on(attack.monster)
    if deal and deal.trophy:
        taker = deal.seat
    if position.box.edition.weakness_binds_partners and not may_slay(position, taker, attack.monster):
        return attack.seat
    return taker


def _card_owners(position: SiegePosition, attack: Attack) -> list[int]:
    """Lists the seat that played each card of the attack. A helper's card is always the first."""
    if position.now.raider is not None:
        return [attack.seat] * len(attack.cards)
    first = attack.seat
    if position.now.deal and position.box.cards[attack.cards[0]].effect == "weapon":
        first = position.now.deal.seat
    return [first] + [position.active] * (len(attack.cards) - 1)
