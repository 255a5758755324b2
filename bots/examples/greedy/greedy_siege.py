"""Munchkin Panic: strikes wherever it can, the nearest danger first, and sells help at a fair price."""

from typing import Any, NamedTuple

Json = dict[str, Any]

# How urgent a monster on each ring is.
DANGER = {"forest": 0, "archer": 1, "knight": 2, "swordsman": 3, "castle": 5}
INWARD = {"forest": "archer", "archer": "knight", "knight": "swordsman", "swordsman": "swordsman", "castle": "castle"}
COLOURS = ("red", "red", "green", "green", "blue", "blue")


def reaches(card: Json, ring: str, arc: int) -> bool:
    return ring in card["rings"] and card["colour"] in (None, COLOURS[arc - 1])


def by_id(entries: list[Json]) -> dict[str, Json]:
    return {entry["id"]: entry for entry in entries}


def breadth(card: Json) -> float:
    """Returns a small cost for spending a card that reaches many rings, so that the narrowest card goes first."""
    return len(card["rings"]) / 4


class Firepower(NamedTuple):
    """The damage that a hand can deal to one monster."""

    with_castle_cards: int
    with_treasures_too: int


class Defender:
    """Plays one match of Munchkin Panic.

    Each kind of decision has a method of the same name. It gets the parts of an action, such as "play" and a card's id,
    and returns what that action is worth. Doing nothing is worth 0.
    """

    def __init__(self, start: Json, helps: bool) -> None:
        rules = start["rules"]
        self.seat = start["seat"]
        self.helps = helps
        self.edition = rules.get("edition", 1)
        self.cards = by_id(rules["cards"])
        self.tokens = by_id(rules["monsters"])
        self.characters = by_id(rules["characters"])

    def choose(self, request: Json) -> str:
        self.view = request["view"]
        self.hand = [self.cards[card] for card in self.view["hand"]]
        self.monsters = by_id(self.view["monsters"])
        worth = getattr(self, request["decision"])
        best: str = max(request["legal"], key=lambda action: worth(*action.split(":")) if ":" in action else 0)
        # A roll costs nothing, so it is taken before the turn ends.
        if best == "done" and "roll" in request["legal"]:
            return "roll"
        return best

    def firepower(self, monster: Json) -> Firepower:
        blows = [card for card in self.hand if reaches(card, monster["ring"], monster["arc"])]
        hits = sum(card["effect"] == "hit" for card in blows)
        potions = [card for card in blows if card["effect"] == "damage"]
        weapons = sorted((card["amount"] for card in self.hand if card["effect"] == "weapon"), reverse=True)
        with_castle_cards = hits + sum(card["amount"] for card in potions if card["deck"] == "castle")
        # Each hit card carries one weapon.
        with_treasures_too = hits + sum(weapons[:hits]) + sum(card["amount"] for card in potions)
        return Firepower(with_castle_cards, with_treasures_too)

    def foe_rule(self, monster: Json) -> str | None:
        """Returns the rule that our character has against this monster, if it has one."""
        character = self.characters.get(self.view["players"][self.seat]["character"], {})
        return character["foe_rule"] if character.get("foe") == self.tokens[monster["id"]]["name"] else None

    def is_spared(self, monster: Json) -> bool:
        """Says whether our character cannot finish this monster off alone."""
        return self.foe_rule(monster) in ("cannot_slay", "needs_help", "three_hits")

    def is_spared_even_with_help(self, monster: Json) -> bool:
        return self.edition >= 2 and self.foe_rule(monster) in ("cannot_slay", "three_hits")

    def can_slay(self, monster: Json) -> bool:
        return self.firepower(monster).with_treasures_too >= monster["health"] and not self.is_spared(monster)

    def aimed(self, card: Json, monster: Json) -> float:
        """Says what this card is worth when it is played on this monster."""
        danger = DANGER[monster["ring"]]
        if card["effect"] in ("hit", "damage"):
            return self.blow(card, monster)
        if card["effect"] == "replace":
            return float(monster["health"] + danger - 4)
        if card["to"] == "swordsman":
            return 9 if monster["ring"] == "castle" else 0
        return 0 if danger < 3 else float(danger + monster["health"] - 4) / 2

    def blow(self, card: Json, monster: Json) -> float:
        """Prefers a blow that leads to a kill, and spends a treasure only where castle cards fall short."""
        printed_health = self.tokens[monster["id"]]["health"]
        danger = DANGER[monster["ring"]]
        is_treasure = card["deck"] == "treasure"
        if self.can_slay(monster):
            if is_treasure and self.firepower(monster).with_castle_cards >= monster["health"]:
                return 0
            price = 3 if is_treasure else 0
            return float(20 + 2 * danger + printed_health - price - breadth(card))
        # A big monster heals back to 2 below its printed health, and one that we must spare keeps 1.
        least_health = 1 if self.is_spared(monster) else 0
        if printed_health > 3:
            least_health = printed_health - 2
        if monster["health"] <= least_health or (is_treasure and danger < 5):
            return 0
        return float(2 + danger - breadth(card))

    def target(self, kind: str, *which: str) -> float:
        """Sends a monster far out, builds where monsters are coming, and robs the seat with the best trophy."""
        pending = self.view["pending"]
        if kind == "space":
            return -DANGER[which[0]]
        if kind == "wall":
            in_arc = [monster for monster in self.monsters.values() if monster["arc"] == int(which[0])]
            return sum(DANGER[monster["ring"]] for monster in in_arc if monster["ring"] != "castle")
        if kind == "seat":
            trophies = self.view["players"][int(which[0])]["trophies"]
            return float(max((trophy["points"] for trophy in trophies), default=0))
        if kind == "trophy":
            return 0
        monster = self.monsters[which[0]]
        if pending["card"] and not pending["monster"]:
            return self.aimed(self.cards[pending["card"]], monster)
        return float(DANGER[monster["ring"]] * monster["health"])

    def play(self, verb: str, name: str) -> float:
        """Values a card by its best target. A card that needs no monster is played first."""
        if verb == "boo":
            return 8
        if verb == "ask":
            return self.asking_for_help(self.monsters[name])
        card = self.cards[name]
        if card["rings"]:
            in_reach = [each for each in self.monsters.values() if reaches(card, each["ring"], each["arc"])]
            return max(self.aimed(card, monster) for monster in in_reach if not monster["stopped"] or card["amount"])
        return self.react(verb, name) if card["type"] in ("enhancer", "curse") else 50

    def asking_for_help(self, monster: Json) -> float:
        """Asks before any mere wound is dealt, and most gladly where one more card would finish the monster."""
        if self.can_slay(monster) or monster["ring"] == "forest" or self.is_spared_even_with_help(monster):
            return 0
        missing = monster["health"] - self.firepower(monster).with_treasures_too
        return DANGER[monster["ring"]] + (14 if missing <= 1 else 10)

    def react(self, _: str, name: str) -> float:
        """Raids what it can slay, and strengthens a rival's monster only while the castle is safe."""
        effect = self.cards[name]["effect"]
        if effect == "swap_trophy":
            return self.swap_gain() - 1
        if effect in ("raid", "grow"):
            monster = self.monsters[self.view["attacks"][0]["monster"]]
            if effect == "raid":
                return float(self.can_slay(monster))
            castle_is_safe = sum(self.view["towers"]) > 4
            return float(castle_is_safe and monster["ring"] == "archer")
        return float(effect == "steal_treasure")

    def swap_gain(self) -> float:
        """Returns the points won by swapping our cheapest trophy for the best one of a seat that is ahead."""
        me = self.view["players"][self.seat]
        on_offer = []
        for player in self.view["players"]:
            if player["score"] > me["score"]:
                on_offer += [trophy["points"] for trophy in player["trophies"]]
        return float(max(on_offer) - min(trophy["points"] for trophy in me["trophies"]))

    def raid(self, _: str, name: str) -> float:
        return 2 if self.cards[name]["effect"] == "hit" else 1

    def weapon(self, _: str, name: str) -> float:
        """Adds a card to the attack only if that leads to a kill, and then the smallest weapon that is enough."""
        card = self.cards[name]
        attack = self.view["attacks"][-1]
        monster = self.monsters[attack["monster"]]
        if self.is_spared(monster):
            return 0
        missing = monster["health"] - attack["damage"]
        with_castle_cards, with_treasures_too = self.firepower(monster)
        if card["effect"] == "hit":
            # One attack leaves rivals no moment to take a wounded monster. A weapon that is needed goes on first.
            return 1 - breadth(card) if 0 < missing <= with_treasures_too else 0
        amount = card["amount"]
        if missing <= with_castle_cards or missing > with_treasures_too + amount:
            return 0
        is_enough = amount >= missing - with_castle_cards
        return float(10 - amount if is_enough else amount)

    def hit(self, _: str, name: str) -> float:
        return -len(self.cards[name]["rings"])

    def offer(self, _: str, name: str, trophy: str, treasures: str) -> float:
        """Asks one treasure for a castle card, and two for a treasure, which it offers only against a near monster."""
        token = self.tokens[self.view["help_against"]]
        is_treasure = self.cards[name]["deck"] == "treasure"
        is_far = DANGER[self.monsters[token["id"]]["ring"]] < 3
        if not self.helps or trophy == "trophy" or (is_treasure and is_far):
            return -1
        fair_price = min(2 if is_treasure else 1, token["treasures"])
        keenness = 4 if is_treasure else 5
        return float(keenness - abs(int(treasures) - fair_price))

    def accept(self, _: str, seat: str) -> float:
        offer = next(each for each in self.view["offers"] if each["seat"] == int(seat))
        danger = DANGER[self.monsters[offer["monster"]]["ring"]]
        price = offer["treasures"] + (3 if offer["trophy"] else 0)
        return float(2 * self.cards[offer["card"]]["amount"] + danger - price)

    def use(self, card: Json) -> float:
        """Says how much a card is worth keeping."""
        if card["effect"] == "swap_trophy" and len(self.view["players"]) == 1:
            return 0
        if card["effect"] not in ("hit", "damage"):
            return float(card["amount"] + 1)
        worth: float = (card["amount"] - 1) / 2
        if any(reaches(card, each["ring"], each["arc"]) for each in self.monsters.values()):
            worth += 2
        if any(reaches(card, INWARD[each["ring"]], each["arc"]) for each in self.monsters.values()):
            worth += 0.5
        if card["deck"] == "treasure":
            worth += 1
        return worth

    def discard(self, verb: str, name: str) -> float:
        if verb == "play":
            # The card lets us discard any number, which pays when several are idle.
            idle = sum(self.use(card) < 1 for card in self.hand if card["deck"] == "castle")
            return 2 if idle > 2 else 0
        return 1 - self.use(self.cards[name])

    def draw(self, verb: str, name: str) -> float:
        return self.use(self.cards[name]) - 1 if verb == "salvage" else 0

    def charity(self, _: str, name: str, *__: str) -> float:
        return -self.use(self.cards[name])

    def rubble(self, _: str, name: str) -> float:
        return float(-self.monsters[name]["health"])
