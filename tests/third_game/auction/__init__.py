"""A whole game, as a package of its own would add it."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import ClassVar, Self

from honey_arena.rules import Decision, Dice, Event, FieldError, Game, Json, Result, State, Survey, ranks_by


class AuctionState(State):
    def __init__(self, prizes: list[int], players: int) -> None:
        self.prizes = prizes
        self.hands = [list(range(1, len(prizes) + 1)) for _ in range(players)]
        self.points = [0] * players
        self.sold: list[int] = []

    def decisions(self) -> Mapping[int, Decision]:
        return {seat: Decision("bid", [f"bid:{bid}" for bid in hand]) for seat, hand in enumerate(self.hands) if hand}

    def view(self, seat: int | None) -> Json:
        hand = [] if seat is None else self.hands[seat][:]
        return {"prize": self.prizes[0] if self.prizes else None, "points": self.points[:], "hand": hand}

    def _advance(self, actions: Mapping[int, str]) -> list[Event]:
        bids = [int(actions[seat].removeprefix("bid:")) for seat in sorted(actions)]
        self.sold.append(prize := self.prizes.pop(0))
        for seat, bid in enumerate(bids):
            self.hands[seat].remove(bid)
            self.points[seat] += prize * (bid == max(bids) and bids.count(bid) == 1)
        return [Event({"type": "sale", "prize": prize, "bids": bids})]

    def result(self) -> Result:
        return Result(ranks_by(self.points), [{"points": points} for points in self.points])

    def survey(self) -> Survey:
        return Survey(len(self.sold), "the last prize", [""] * len(self.hands))

    def copy(self) -> Self:
        return deepcopy(self)

    def pieces(self) -> list[str]:
        return [str(prize) for prize in self.sold + self.prizes]

    def redealt(self, seat: int | None, dice: Dice) -> Self:
        twin = self.copy()
        twin.prizes[1:] = dice.shuffled(twin.prizes[1:])
        return twin


class Auction(Game):
    """Prizes come up one by one. All bid a card at once, and the highest bid wins, unless it is tied."""

    name = "auction"
    title = "Auction"
    modes: ClassVar[Mapping[str, range]] = {"standard": range(2, 5)}
    shipped_cards = Path(__file__).with_name("cards.toml")
    look = "auction.look:AuctionLook"

    def __init__(self, rules: Json, mode: str) -> None:
        prizes = rules.get("prizes")
        if not isinstance(prizes, list) or not prizes or not all(type(prize) is int for prize in prizes):
            raise FieldError("prizes", "expected a list of numbers, like [1, 2, 3].")
        self.rules, self.mode = {"prizes": prizes}, mode

    @classmethod
    def from_card_file(cls, document: Json, mode: str) -> Self:
        return cls(document, mode)

    @classmethod
    def from_rules(cls, rules: Json, mode: str) -> Self:
        return cls(rules, mode)

    def deal(self, players: int, seed: str) -> AuctionState:
        return AuctionState(Dice(seed, "deal").shuffled(self.rules["prizes"]), players)

    def narrate(self, event: Json, names: Sequence[str]) -> str:
        return f"For {event['prize']}: " + ", ".join(
            f"{name} bid {bid}" for name, bid in zip(names, event["bids"], strict=True)
        )

    def card_actions(self) -> Mapping[str, str]:
        return {f"bid:{bid}": f"{bid} a bid" for bid in range(1, len(self.rules["prizes"]) + 1)}
