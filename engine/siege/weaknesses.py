"""Whether the characters at the table let an attack slay its monster. A blow that may not leaves 1 health."""

from engine.siege.table import Attack, Table

_HITS_FOR_A_HORDE = 3


def may_slay(table: Table, seat: int, monster: str) -> bool:
    """As far as this seat's own character goes."""
    rule = table.foe_rule(seat, monster)
    if rule == "needs_help":
        return table.deal_on(monster) is not None
    if rule == "three_hits":
        return table.monsters[monster].hits >= _HITS_FOR_A_HORDE
    return rule != "cannot_slay"


def attack_may_slay(table: Table, attack: Attack) -> bool:
    """Call it once the attack's own hits have been counted."""
    bound = {attack.seat}
    if table.box.edition.weakness_binds_partners:
        bound.update(_card_owners(table, attack))
    return all(may_slay(table, seat, attack.monster) for seat in bound)


def hits_that_count(table: Table, attack: Attack) -> int:
    """Against a monster that one seat needs three hit cards for, other seats' cards do not count."""
    cards = zip(attack.cards, _card_owners(table, attack), strict=True)
    hitters = [seat for card, seat in cards if table.box.cards[card].effect == "hit"]
    counting = [seat for seat in range(len(table.players)) if table.foe_rule(seat, attack.monster) == "three_hits"]
    if counting and table.box.edition.weakness_binds_partners:
        return sum(seat in counting for seat in hitters)
    return len(hitters)


def trophy_taker(table: Table, attack: Attack) -> int:
    """If the seat that was to have the trophy could not have slain the monster, the striker keeps it."""
    taker = table.active if table.now.raider is None else table.now.raider
    deal = table.deal_on(attack.monster)
    if deal and deal.trophy:
        taker = deal.seat
    if table.box.edition.weakness_binds_partners and not may_slay(table, taker, attack.monster):
        return attack.seat
    return taker


def _card_owners(table: Table, attack: Attack) -> list[int]:
    """For each card of the attack, the seat that played it. A helper's card is always the first."""
    if table.now.raider is not None:
        return [attack.seat] * len(attack.cards)
    first = attack.seat
    if table.now.deal and table.box.cards[attack.cards[0]].effect == "weapon":
        first = table.now.deal.seat
    return [first] + [table.active] * (len(attack.cards) - 1)
