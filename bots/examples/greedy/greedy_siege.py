"""Munchkin Panic: strikes wherever it can, the nearest danger first, and sells help at a fair price."""

from typing import Any

Json = dict[str, Any]

DANGER = {"forest": 0, "archer": 1, "knight": 2, "swordsman": 3, "castle": 5}
INWARD = {"forest": "archer", "archer": "knight", "knight": "swordsman", "swordsman": "swordsman", "castle": "castle"}
COLOURS = ("red", "red", "green", "green", "blue", "blue")


def reaches(card: Json, ring: str, arc: int) -> bool:
    return ring in card["rings"] and card["colour"] in (None, COLOURS[arc - 1])


class Defender:
    """Each kind of decision has a method that gives an action its worth. Doing nothing is worth 0."""

    def __init__(self, start: Json, helps: bool) -> None:
        self.seat, self.helps = start["seat"], helps
        self.edition = start["rules"].get("edition", 1)
        self.cards, self.tokens, self.characters = (
            {each["id"]: each for each in start["rules"][part]} for part in ("cards", "monsters", "characters")
        )

    def choose(self, request: Json) -> str:
        self.view = view = request["view"]
        self.hand = [self.cards[card] for card in view["hand"]]
        self.monsters = {monster["id"]: monster for monster in view["monsters"]}
        worth = getattr(self, request["decision"])
        best: str = max(request["legal"], key=lambda action: worth(*action.split(":")) if ":" in action else 0)
        return "roll" if "roll" in request["legal"] and best == "done" else best

    def firepower(self, monster: Json) -> tuple[int, int]:
        """The damage that this hand can deal with castle cards alone, and with its treasures too."""
        blows = [card for card in self.hand if reaches(card, monster["ring"], monster["arc"])]
        hits = sum(card["effect"] == "hit" for card in blows)
        others = [card for card in blows if card["effect"] == "damage"]
        weapons = sorted((card["amount"] for card in self.hand if card["effect"] == "weapon"), reverse=True)
        cheap = hits + sum(card["amount"] for card in others if card["deck"] == "castle")
        return cheap, hits + sum(weapons[:hits]) + sum(card["amount"] for card in others)

    def foe_rule(self, monster: Json) -> str | None:
        character = self.characters.get(self.view["players"][self.seat]["character"], {})
        return character["foe_rule"] if character.get("foe") == self.tokens[monster["id"]]["name"] else None

    def is_spared(self, monster: Json) -> bool:
        """Our character cannot finish it off alone."""
        return self.foe_rule(monster) in ("cannot_slay", "needs_help", "three_hits")

    def is_spared_even_with_help(self, monster: Json) -> bool:
        return self.edition >= 2 and self.foe_rule(monster) in ("cannot_slay", "three_hits")

    def can_slay(self, monster: Json) -> bool:
        return self.firepower(monster)[1] >= monster["health"] and not self.is_spared(monster)

    def aimed(self, card: Json, monster: Json) -> float:
        token, danger = self.tokens[monster["id"]], DANGER[monster["ring"]]
        if card["effect"] in ("hit", "damage"):
            # The narrowest card goes first, and a treasure only where castle cards fall short.
            dear = card["deck"] == "treasure"
            if self.can_slay(monster):
                needless = dear and self.firepower(monster)[0] >= monster["health"]
                return 0 if needless else float(20 + 2 * danger + token["health"] - 3 * dear - len(card["rings"]) / 4)
            lasting = monster["health"] > max(
                self.is_spared(monster), token["health"] - 2 if token["health"] > 3 else 0
            )
            return 0 if not lasting or (dear and danger < 5) else float(2 + danger - len(card["rings"]) / 4)
        if card["effect"] == "replace":
            return float(monster["health"] + danger - 4)
        if card["to"] == "swordsman":
            return 9 if monster["ring"] == "castle" else 0
        return 0 if danger < 3 else float(danger + monster["health"] - 4) / 2

    def target(self, kind: str, *which: str) -> float:
        pending = self.view["pending"]
        if kind == "space":
            return -DANGER[which[0]]
        if kind == "wall":
            return sum(DANGER[each["ring"]] % 5 for each in self.monsters.values() if each["arc"] == int(which[0]))
        if kind == "seat":
            return max([0, *(trophy["points"] for trophy in self.view["players"][int(which[0])]["trophies"])])
        if kind == "trophy":
            return 0
        monster = self.monsters[which[0]]
        if pending["card"] and not pending["monster"]:
            return self.aimed(self.cards[pending["card"]], monster)
        return float(DANGER[monster["ring"]] * monster["health"])

    def play(self, verb: str, name: str) -> float:
        if verb == "boo":
            return 8
        if verb == "ask":
            monster = self.monsters[name]
            short = monster["health"] - self.firepower(monster)[1]
            if self.can_slay(monster) or monster["ring"] == "forest" or self.is_spared_even_with_help(monster):
                return 0
            # Before any mere wound is dealt, and best where one more card would finish it.
            return DANGER[monster["ring"]] + (14 if short <= 1 else 10)
        card = self.cards[name]
        if card["rings"]:
            in_reach = [each for each in self.monsters.values() if reaches(card, each["ring"], each["arc"])]
            return max(self.aimed(card, monster) for monster in in_reach if not monster["stopped"] or card["amount"])
        return self.react(verb, name) if card["type"] in ("enhancer", "curse") else 50

    def react(self, _: str, name: str) -> float:
        effect, safe = self.cards[name]["effect"], sum(self.view["towers"]) > 4
        if effect == "swap_trophy":
            players = self.view["players"]
            mine = players[self.seat]
            best = max(won["points"] for each in players if each["score"] > mine["score"] for won in each["trophies"])
            return float(best - min(won["points"] for won in mine["trophies"]) - 1)
        if effect in ("raid", "grow"):
            monster = self.monsters[self.view["attacks"][0]["monster"]]
            return float(self.can_slay(monster) if effect == "raid" else safe and monster["ring"] == "archer")
        return float(effect == "steal_treasure")

    def raid(self, _: str, name: str) -> float:
        return 2 if self.cards[name]["effect"] == "hit" else 1

    def weapon(self, _: str, name: str) -> float:
        attack = self.view["attacks"][-1]
        monster = self.monsters[attack["monster"]]
        short, amount = monster["health"] - attack["damage"], self.cards[name]["amount"]
        cheap, most = self.firepower(monster)
        if self.cards[name]["effect"] == "hit":
            # One attack leaves rivals no moment to take a wounded monster. A weapon that is needed goes on first.
            finishes = 0 < short <= most and not self.is_spared(monster)
            return 1 - len(self.cards[name]["rings"]) / 4 if finishes else 0
        if short <= cheap or short > max(most + amount, amount) or self.is_spared(monster):
            return 0
        return float(10 - amount if amount >= short - cheap else amount)

    def hit(self, _: str, name: str) -> float:
        return -len(self.cards[name]["rings"])

    def offer(self, _: str, name: str, trophy: str, treasures: str) -> float:
        card, token = self.cards[name], self.tokens[self.view["help_against"]]
        dear = card["deck"] == "treasure"
        if not self.helps or trophy == "trophy" or (dear and DANGER[self.monsters[token["id"]]["ring"]] < 3):
            return -1
        return float(5 - dear - abs(int(treasures) - min(1 + dear, token["treasures"])))

    def accept(self, _: str, seat: str) -> float:
        offer = next(each for each in self.view["offers"] if each["seat"] == int(seat))
        danger = DANGER[self.monsters[offer["monster"]]["ring"]]
        return float(2 * self.cards[offer["card"]]["amount"] + danger - offer["treasures"] - 3 * offer["trophy"])

    def use(self, card: Json) -> float:
        """How much a card is worth keeping."""
        if card["effect"] not in ("hit", "damage"):
            return float(card["amount"] + 1) if card["effect"] != "swap_trophy" or len(self.view["players"]) > 1 else 0
        now = any(reaches(card, each["ring"], each["arc"]) for each in self.monsters.values())
        soon = any(reaches(card, INWARD[each["ring"]], each["arc"]) for each in self.monsters.values())
        return float(2 * now + soon / 2 + (card["amount"] - 1) / 2 + (card["deck"] == "treasure"))

    def discard(self, verb: str, name: str) -> float:
        idle = sum(self.use(card) < 1 for card in self.hand if card["deck"] == "castle")
        return 2 * (idle > 2) if verb == "play" else 1 - self.use(self.cards[name])

    def draw(self, verb: str, name: str) -> float:
        return self.use(self.cards[name]) - 1 if verb == "salvage" else 0

    def charity(self, _: str, name: str, *__: str) -> float:
        return -self.use(self.cards[name])

    def rubble(self, _: str, name: str) -> float:
        return float(-self.monsters[name]["health"])
