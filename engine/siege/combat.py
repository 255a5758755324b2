"""Attacks, bargains for help, and who gets what when a monster is slain."""

from collections.abc import Mapping

from engine.siege import board, piles, weaknesses
from engine.siege.table import Attack, Offer, Table, Trophy


def begin_attack(table: Table, seat: int, monster: str, card: str) -> None:
    """With a card that has been laid down. A hit card waits for more cards, and a helper's weapon for a hit card."""
    printed = table.box.cards[card]
    table.now.attacks += (Attack(seat, monster, (card,), printed.amount),)
    if printed.effect == "damage":
        declare(table)


def add_card(table: Table, seat: int, card: str) -> None:
    piles.lay_down(table, seat, card)
    *earlier, attack = table.now.attacks
    added = attack._replace(cards=(*attack.cards, card), damage=attack.damage + table.box.cards[card].amount)
    table.now.attacks = (*earlier, added)


def count_of(table: Table, attack: Attack, effect: str) -> int:
    return sum(table.box.cards[card].effect == effect for card in attack.cards)


def declare(table: Table) -> None:
    now = table.now
    *earlier, attack = now.attacks
    now.attacks = (*earlier, attack._replace(declared=True))
    table.tell("attack", seat=attack.seat, monster=attack.monster, cards=list(attack.cards), damage=attack.damage)
    if now.raider is None:
        now.moment, table.passed = "attack", 0
    else:
        land(table)


def land(table: Table) -> None:
    now = table.now
    attack, now.attacks = now.attacks[-1], now.attacks[:-1]
    if (monster := table.monsters.get(attack.monster)) is None:
        return  # A raider got there first.
    table.monsters[monster.id] = monster._replace(hits=monster.hits + weaknesses.hits_that_count(table, attack))
    least = 0 if weaknesses.attack_may_slay(table, attack) else 1
    health = max(least, monster.health - attack.damage)
    board.set_health(table, monster.id, health, "spared" if attack.damage >= monster.health and least else "attack")
    if not health:
        _slay(table, attack)


def _slay(table: Table, attack: Attack) -> None:
    monster = attack.monster
    now, token = table.now, table.box.monsters[monster]
    slayer = table.active if now.raider is None else now.raider
    owner = weaknesses.trophy_taker(table, attack)
    shares = {slayer: token.treasures}
    if deal := table.deal_on(monster):
        shares[slayer] -= deal.treasures
        shares[deal.seat] = deal.treasures + table.has_gift(deal.seat, "helper_bonus")
    del table.monsters[monster]
    now.raider = None
    table.players[owner].trophies += (Trophy(monster, token.health),)
    table.tell("slay", seat=owner, monster=monster, points=token.health)
    for seat, count in shares.items():
        if table.foe_rule(seat, monster) != "no_treasure":
            award(table, seat, count)


def award(table: Table, seat: int, count: int) -> None:
    if count:
        table.players[seat].due += count
        table.tell("loot", seat=seat, count=count)


def ask_for_help(table: Table, monster: str) -> None:
    table.now.may_ask, table.now.help_against = False, monster
    table.tell("ask", seat=table.active, monster=monster)


def hear_offers(table: Table, answers: Mapping[int, str]) -> None:
    """Declining looks the same as having no card."""
    now = table.now
    assert now.help_against
    terms = {seat: answers[seat].split(":") for seat in sorted(answers) if answers[seat] != "decline"}
    now.offers = tuple(
        Offer(seat, now.help_against, card, trophy == "trophy", int(treasures))
        for seat, (_, card, trophy, treasures) in terms.items()
    )
    now.help_against = None
    table.tell("offers", offers=[offer._asdict() for offer in now.offers])


def settle_offers(table: Table, helper: int | None) -> None:
    now = table.now
    now.deal = deal = next((offer for offer in now.offers if offer.seat == helper), None)
    now.offers = ()
    table.tell("deal", seat=table.active, offer=deal._asdict() if deal else None)
    if deal:
        piles.lay_down(table, deal.seat, deal.card)
        striker = table.active if table.box.cards[deal.card].effect == "weapon" else deal.seat
        begin_attack(table, striker, deal.monster, deal.card)
