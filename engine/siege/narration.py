"""Cards, characters and events in words. Events are in the past tense, which fits a name and "You" alike."""

from collections.abc import Sequence

from engine.game import Json
from engine.siege.box import FIGHTING_RINGS, RINGS, Box, Card, Character, Curse, Token

_CARDS = {
    "hit": "1 damage {where}",
    "weapon": "+{amount} damage on a hit card",
    "damage": "{amount} damage {where}, without a hit card",
    "move": "moves a monster {where} to the {to} ring",
    "stop": "a monster {where} does not move this turn",
    "replace": "discards a monster {where}, and moves another to its space",
    "fortify": "a wall takes one more blow",
    "rebuild": "puts up a fallen wall",
    "draw": "draws {amount} castle cards",
    "redraw": "discard any number of castle cards before you draw",
    "bonus": "+{amount} to one of your trophies",
    "steal_treasure": "takes a random treasure from a rival",
    "swap_trophy": "any time: swaps your cheapest trophy for the best of a rival who is ahead",
    "heal": "any time: every monster heals, and you draw a treasure for each",
    "grow": "in a rival's attack: the monster gains {amount} health, and you draw a treasure",
    "raid": "in a rival's attack: try to slay the monster first",
}
_CURSES = {
    "no_help": "no help in their next turn",
    "clockwise": "all monsters move one arc on",
    "anticlockwise": "all monsters move one arc back",
    "advance": "monsters in {colour} arcs advance",
    "mend": "every wounded monster heals 1",
    "lose_card": "a castle card is lost",
}
_GIFTS = {
    "two_weapons": "may put two weapons on a hit card",
    "teleport": "once a turn may roll, and on 4 to 6 move any monster",
    "steal": "may draw one castle card from a rival's hand",
    "extra_card": "holds one more castle card",
    "salvage": "may draw one of the three oldest castle discards",
    "treasure_points": "scores 1 for each treasure in hand at the end",
    "helper_bonus": "gets one more treasure for helping to slay",
}
_FOE_RULES = {
    "needs_help": "cannot slay {} without help",
    "no_specials": "plays no special card against {}",
    "cannot_slay": "cannot slay {}",
    "three_hits": "needs three hit cards in a turn to slay {}",
    "boo": "may scare {} away, and take its treasure",
    "no_treasure": "gets no treasure for {}",
}
_ABILITIES = {"no_help": "no help against it", "swift": "arrives on the archer ring"}
_STRUCTURES = {"wall": "Wall {}", "tower": "Tower {}", "fortify": "The fortification of wall {}"}


def describe_card(card: Card) -> str:
    return _CARDS[card.effect].format(where=_describe_reach(card), amount=card.amount, to=card.to)


def _describe_reach(card: Card) -> str:
    rings = tuple(card.rings)
    if rings == RINGS:
        where = "anywhere"
    elif rings == FIGHTING_RINGS:
        where = "on the three fighting rings"
    else:
        where = f"on the {' or '.join(rings)} ring"
    return f"{where}, in a {card.colour} arc" if card.colour else where


def describe_curse(curse: Curse) -> str:
    return _CURSES[curse.effect].format(colour=curse.colour or "all")


def describe_character(character: Character) -> str:
    parts = [_GIFTS[character.gift]]
    if character.foe_rule:
        parts.append(_FOE_RULES[character.foe_rule].format(character.foe))
    return "; ".join(parts)


def describe_token(token: Token) -> str:
    parts = [f"worth {_counted(token.health, 'point')} and {_counted(token.treasures, 'treasure')}"]
    if token.floor:
        parts.append(f"its last {token.floor} health must go in one turn")
    if token.ability:
        parts.append(_ABILITIES[token.ability])
    return "; ".join(parts)


def describe_price(trophy: bool, treasures: int) -> str:
    """Says what a helper asks for."""
    parts = []
    if trophy:
        parts.append("the trophy")
    if treasures:
        parts.append(_counted(treasures, "treasure"))
    return " and ".join(parts) or "nothing"


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def narrate(event: Json, names: Sequence[str], box: Box) -> str:
    """Puts an event into words. Each of the three functions below returns None for an event that is not its own."""
    who = names[event["seat"]] if "seat" in event else ""
    monster = box.monsters[event["monster"]].name if "monster" in event else ""
    words = (
        _about_cards(event, who, names, box)
        or _about_fights(event, who, monster, names, box)
        or _about_board(event, who, monster, box)
    )
    if not words:
        raise ValueError(f"not an event of Munchkin Panic: {event}")
    return words


def _about_cards(event: Json, who: str, names: Sequence[str], box: Box) -> str | None:
    card = box.cards[event["card"]].name if "card" in event else f"a {event.get('deck')} card"
    match event:
        case {"type": "turn", "turn": turn}:
            return f"Turn {turn}: {who}\n"
        case {"type": "draw", "cards": cards}:
            return f"{who} drew {', '.join(box.cards[each].name for each in cards)}"
        case {"type": "draw", "deck": deck, "count": count}:
            return f"{who} drew {_counted(count, f'{deck} card')}"
        case {"type": "shuffle", "deck": deck}:
            return f"The {deck} discards were shuffled into a new deck"
        case {"type": "discard"}:
            return f"{who} discarded {card}"
        case {"type": "play"}:
            return f"{who} played {card}"
        case {"type": "salvage"}:
            return f"{who} salvaged {card}"
        case {"type": "give", "to": to, "cause": "charity"}:
            return f"{who} gave {card} to {names[to]}"
        case {"type": "give", "to": to}:
            return f"{names[to]} stole {card} from {who}"
        case {"type": "bonus", "trophy": trophy, "points": points}:
            return f"{who} added {points} to the trophy {box.monsters[trophy].name}"
        case {"type": "swap", "rival": rival, "gave": gave, "took": took}:
            return f"{who} gave {names[rival]} {box.monsters[gave].name}, and took {box.monsters[took].name}"
        case {"type": "roll", "roll": roll, "success": success}:
            return f"{who} rolled {roll}, and the spell {'worked' if success else 'failed'}"
    return None


def _about_fights(event: Json, who: str, monster: str, names: Sequence[str], box: Box) -> str | None:
    def terms(offer: Json) -> str:
        return f"{box.cards[offer['card']].name} for {describe_price(offer['trophy'], offer['treasures'])}"

    match event:
        case {"type": "attack", "damage": damage, "cards": cards}:
            hits = sum(box.cards[card].effect == "hit" for card in cards)
            return f"{who} attacked {monster} for {damage}" + (f", with {hits} hit cards" if hits > 1 else "")
        case {"type": "health", "cause": "spared"}:
            return f"{monster} is left with 1 health: this character cannot slay it so"
        case {"type": "health", "cause": "big", "health": health}:
            return f"{monster} healed to {health}: its last points must go in one turn"
        case {"type": "health", "health": health, "change": change, "cause": cause}:
            source = " from the rubble" if cause == "structure" else ""
            return f"{monster} {'gained' if change > 0 else 'lost'} {abs(change)} health{source}, and has {health}"
        case {"type": "slay", "points": points}:
            return f"{monster} was slain: {who} took the trophy, for {_counted(points, 'point')}"
        case {"type": "loot", "count": count}:
            return f"{who} won {_counted(count, 'treasure')}"
        case {"type": "ask"}:
            return f"{who} asked for help against {monster}"
        case {"type": "offers", "offers": []}:
            return "Nobody offered help"
        case {"type": "offers", "offers": offers}:
            return "; ".join(f"{names[each['seat']]} offered {terms(each)}" for each in offers)
        case {"type": "deal", "offer": offer}:
            return f"{who} accepted {terms(offer)} from {names[offer['seat']]}" if offer else f"{who} took no offer"
    return None


def _about_board(event: Json, who: str, monster: str, box: Box) -> str | None:
    match event:
        case {"type": "arrive", "ring": ring, "arc": arc}:
            return f"{monster} arrived at {ring} {arc}"
        case {"type": "move", "moves": [only]}:
            return f"{box.monsters[only['monster']].name} moved to {only['ring']} {only['arc']}"
        case {"type": "move", "moves": moves}:
            return f"{len(moves)} monsters moved"
        case {"type": "stop"}:
            return f"{monster} was stopped for this turn"
        case {"type": "remove", "cause": cause}:
            how = {"structure": "died in the rubble", "boo": "was scared away"}.get(cause, "was discarded")
            return f"{monster} {how}, and is nobody's trophy"
        case {"type": "fall" | "build" as kind, "structure": structure, "arc": arc}:
            return f"{_STRUCTURES[structure].format(arc)} {'fell' if kind == 'fall' else 'was put up'}"
        case {"type": "curse", "curse": curse}:
            return f"{who} drew the curse {box.curses[curse].name}: {describe_curse(box.curses[curse])}"
        case {"type": "end", "outcome": outcome}:
            return "The castle has held" if outcome == "held" else "The castle has fallen"
    return None
