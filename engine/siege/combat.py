"""Attacks, bargains for help, and who gets what when a monster is slain."""

from collections.abc import Mapping

from engine.siege import board, piles, weaknesses
from engine.siege.position import Attack, Offer, SiegePosition, Trophy


def begin_attack(position: SiegePosition, seat: int, monster: str, card: str) -> None:
    """With a card that has been laid down. A hit card waits for more cards, and a helper's weapon for a hit card."""
    printed = position.box.cards[card]
    position.now.attacks += (Attack(seat, monster, (card,), printed.amount),)
    if printed.effect == "damage":
        declare(position)


def add_card(position: SiegePosition, seat: int, card: str) -> None:
    piles.lay_down(position, seat, card)
    *earlier, attack = position.now.attacks
    added = attack._replace(cards=(*attack.cards, card), damage=attack.damage + position.box.cards[card].amount)
    position.now.attacks = (*earlier, added)


def count_of(position: SiegePosition, attack: Attack, effect: str) -> int:
    return sum(position.box.cards[card].effect == effect for card in attack.cards)


def declare(position: SiegePosition) -> None:
    now = position.now
    *earlier, attack = now.attacks
    now.attacks = (*earlier, attack._replace(declared=True))
    position.tell("attack", seat=attack.seat, monster=attack.monster, cards=list(attack.cards), damage=attack.damage)
    if now.raider is None:
        now.moment, position.passed = "attack", 0
    else:
        land(position)


def land(position: SiegePosition) -> None:
    now = position.now
    attack, now.attacks = now.attacks[-1], now.attacks[:-1]
    if (monster := position.monsters.get(attack.monster)) is None:
        return  # A raider got there first.
    position.monsters[monster.id] = monster._replace(hits=monster.hits + weaknesses.hits_that_count(position, attack))
    least = 0 if weaknesses.attack_may_slay(position, attack) else 1
    health = max(least, monster.health - attack.damage)
    board.set_health(position, monster.id, health, "spared" if attack.damage >= monster.health and least else "attack")
    if not health:
        _slay(position, attack)


def _slay(position: SiegePosition, attack: Attack) -> None:
    monster = attack.monster
    now, token = position.now, position.box.monsters[monster]
    slayer = position.active if now.raider is None else now.raider
    owner = weaknesses.trophy_taker(position, attack)
    shares = {slayer: token.treasures}
    if deal := position.deal_on(monster):
        shares[slayer] -= deal.treasures
        shares[deal.seat] = deal.treasures + position.has_gift(deal.seat, "helper_bonus")
    del position.monsters[monster]
    now.raider = None
    position.players[owner].trophies += (Trophy(monster, token.health),)
    position.tell("slay", seat=owner, monster=monster, points=token.health)
    for seat, count in shares.items():
        if position.foe_rule(seat, monster) != "no_treasure":
            award(position, seat, count)


def award(position: SiegePosition, seat: int, count: int) -> None:
    if count:
        position.players[seat].due += count
        position.tell("loot", seat=seat, count=count)


def ask_for_help(position: SiegePosition, monster: str) -> None:
    position.now.may_ask, position.now.help_against = False, monster
    position.tell("ask", seat=position.active, monster=monster)


def hear_offers(position: SiegePosition, answers: Mapping[int, str]) -> None:
    """Declining looks the same as having no card."""
    now = position.now
    assert now.help_against
    terms = {seat: answers[seat].split(":") for seat in sorted(answers) if answers[seat] != "decline"}
    now.offers = tuple(
        Offer(seat, now.help_against, card, trophy == "trophy", int(treasures))
        for seat, (_, card, trophy, treasures) in terms.items()
    )
    now.help_against = None
    position.tell("offers", offers=[offer._asdict() for offer in now.offers])


def settle_offers(position: SiegePosition, helper: int | None) -> None:
    now = position.now
    now.deal = deal = next((offer for offer in now.offers if offer.seat == helper), None)
    now.offers = ()
    position.tell("deal", seat=position.active, offer=deal._asdict() if deal else None)
    if deal:
        piles.lay_down(position, deal.seat, deal.card)
        striker = position.active if position.box.cards[deal.card].effect == "weapon" else deal.seat
        begin_attack(position, striker, deal.monster, deal.card)
