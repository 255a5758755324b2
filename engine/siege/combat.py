"""Attacks, bargains for help, and who gets what when a monster is slain."""

from collections.abc import Mapping

from engine.siege import board, piles, weaknesses
from engine.siege.position import Attack, Offer, SiegePosition, Trophy


def begin_attack(position: SiegePosition, seat: int, monster: str, card: str) -> None:
    """Starts an attack with a card that has been laid down.

    A potion strikes at once. A hit card waits for more cards, and a helper's weapon waits for a hit card.
    """
    printed = position.box.cards[card]
    position.now.attacks += (Attack(seat, monster, (card,), printed.amount),)
    if printed.effect == "damage":
        declare(position)


def add_card(position: SiegePosition, seat: int, card: str) -> None:
    """Lays a card down, and adds it to the latest attack."""
    piles.lay_down(position, seat, card)
    *earlier, attack = position.now.attacks
    added = attack._replace(cards=(*attack.cards, card), damage=attack.damage + position.box.cards[card].amount)
    position.now.attacks = (*earlier, added)


def count_of(position: SiegePosition, attack: Attack, effect: str) -> int:
    """Counts the attack's cards that have this effect."""
    return [position.box.cards[card].effect for card in attack.cards].count(effect)


def declare(position: SiegePosition) -> None:
    """Closes the latest attack, so that rivals may answer it. A raider's attack lands at once."""
    now = position.now
    *earlier, attack = now.attacks
    now.attacks = (*earlier, Attack(attack.seat, attack.monster, attack.cards, attack.damage, declared=True))
    position.tell(
        type="attack", seat=attack.seat, monster=attack.monster, cards=list(attack.cards), damage=attack.damage
    )
    if now.raider is None:
        now.moment = "attack"
        position.passed = 0
    else:
        land(position)


def land(position: SiegePosition) -> None:
    """Deals the latest attack's damage."""
    now = position.now
    attack = now.attacks[-1]
    now.attacks = now.attacks[:-1]
    monster = position.monsters.get(attack.monster)
    if monster is None:
        return  # A raider got there first.
    hits = monster.hits + weaknesses.hits_that_count(position, attack)
    position.monsters[monster.id] = monster.with_health(monster.health, hits)
    health = max(0, monster.health - attack.damage)
    cause = "attack"
    if health == 0 and not weaknesses.attack_may_slay(position, attack):
        health = 1
        cause = "spared"
    board.set_health(position, monster.id, health, cause)
    if not health:
        _slay(position, attack)


def _slay(position: SiegePosition, attack: Attack) -> None:
    """Takes the monster off the board, and shares out its trophy and its treasures."""
    monster = attack.monster
    now = position.now
    token = position.box.monsters[monster]
    slayer = position.active if now.raider is None else now.raider
    owner = weaknesses.trophy_taker(position, attack)
    shares = {slayer: token.treasures}
    deal = position.deal_on(monster)
    if deal:
        shares[slayer] -= deal.treasures
        shares[deal.seat] = deal.treasures
        if position.has_gift(deal.seat, "helper_bonus"):
            shares[deal.seat] += 1
    del position.monsters[monster]
    now.raider = None
    position.players[owner].trophies += (Trophy(monster, token.health),)
    position.tell(type="slay", seat=owner, monster=monster, points=token.health)
    for seat, count in shares.items():
        if position.foe_rule(seat, monster) != "no_treasure":
            award(position, seat, count)


def award(position: SiegePosition, seat: int, count: int) -> None:
    """Owes a seat some treasures. It draws them when the active seat has finished playing."""
    if count:
        position.players[seat].due += count
        position.tell(type="loot", seat=seat, count=count)


def ask_for_help(position: SiegePosition, monster: str) -> None:
    position.now.may_ask = False
    position.now.help_against = monster
    position.tell(type="ask", seat=position.active, monster=monster)


def hear_offers(position: SiegePosition, answers: Mapping[int, str]) -> None:
    """Makes the rivals' offers public. Declining looks the same as having no card."""
    now = position.now
    assert now.help_against
    offers = []
    for seat in sorted(answers):
        if answers[seat] != "decline":
            _, card, trophy, treasures = answers[seat].split(":")
            offers.append(Offer(seat, now.help_against, card, trophy == "trophy", int(treasures)))
    now.offers = tuple(offers)
    now.help_against = None
    position.tell(type="offers", offers=[offer._asdict() for offer in now.offers])


def settle_offers(position: SiegePosition, helper: int | None) -> None:
    """Accepts the offer of `helper`, whose card then starts an attack, or refuses them all if that is None."""
    now = position.now
    deal = next((offer for offer in now.offers if offer.seat == helper), None)
    now.deal = deal
    now.offers = ()
    position.tell(type="deal", seat=position.active, offer=deal._asdict() if deal else None)
    if deal:
        piles.lay_down(position, deal.seat, deal.card)
        striker = position.active if position.box.cards[deal.card].effect == "weapon" else deal.seat
        begin_attack(position, striker, deal.monster, deal.card)
