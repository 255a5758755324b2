"""Cards and events in words."""

from collections.abc import Mapping, Sequence

from engine.game import Json
from engine.honey.cards import BONUSES, Card


def bonus_lines(card: Card) -> list[str]:
    """Puts each bonus into words, such as `right honey/swarm +1`."""
    lines = []
    for side in BONUSES:
        bonus: Mapping[str, int] = getattr(card, side)
        for extra in sorted(set(bonus.values()), reverse=True):
            kinds = "/".join(kind for kind in bonus if bonus[kind] == extra)
            lines.append(f"{side} {kinds} +{extra}")
    return lines


def describe_card(card: Card) -> str:
    if card.kind == "swarm":
        return "swarm"
    parts = [f"{card.kind} {card.base}", *bonus_lines(card)]
    if card.gift:
        parts.append("gift")
    return ", ".join(parts)


def narrate(event: Json, names: Sequence[str], cards: Mapping[str, Card]) -> str:
    match event:
        case {"type": "reveal", "round": number, "cards": revealed}:
            plays = [
                f"{name} plays {card} ({describe_card(cards[card])})"
                for name, card in zip(names, revealed, strict=True)
            ]
            return "\n".join([f"Round {number}", *plays])
        case {"type": "draw", "seat": seat, "card": card}:
            return f"{names[seat]} draws {card} ({describe_card(cards[card])})"
        case {"type": "draw", "seat": seat, "deck": deck}:
            return f"{names[seat]} draws a {deck} card"
        case {"type": "gain", "seat": seat, "honey": honey, "cause": cause}:
            reason = {"gift": " as a gift", "consolation": " as consolation"}.get(cause, "")
            return f"{names[seat]} gains {honey} honey{reason}"
        case {"type": "eat", "seat": seat}:
            return f"{names[seat]} eats all its honey and gains 1 experience"
        case {"type": "swarm", "card": card, "winners": winners}:
            who = " and ".join(names[seat] for seat in winners)
            return f"Swarm {card} goes to {who or 'nobody'}"
    raise ValueError(f"not an event of Proper Honey: {event}")
