"""A game, its mode and its cards, as a value that can be sent or stored."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from arena.base.errors import ArenaError, WrongCall
from arena.base.files import read_toml
from engine.catalog import BrokenPlugIn, find_game, find_mode
from engine.editions import FIRST_EDITION, LaterEdition, read_edition, with_edition
from engine.fields import FieldError
from engine.game import Game, Json


@dataclass(frozen=True)
class Ruleset:
    """Make one from a card file with `choose_ruleset`, and get its `Game` from `load`."""

    game: str
    mode: str
    # As text, so that the value is hashable and cheap to send.
    rules_json: str

    @classmethod
    def of(cls, game: str, mode: str, rules: Json) -> Self:
        return cls(game, mode, json.dumps(rules, separators=(",", ":")))

    @property
    def digest(self) -> str:
        """A hash that names the cards and the edition by their content."""
        return _digest(self.rules_json)

    @property
    def edition(self) -> int:
        game = self.load()
        # A plug-in that knows nothing of editions may mean something else by that key.
        if game.latest_edition == FIRST_EDITION:
            return FIRST_EDITION
        return read_edition(game.rules, game.latest_edition)

    @property
    def replays_on_first_edition(self) -> bool:
        """Whether a release that knows nothing of editions recomputes a match on these rules rightly."""
        return self.edition == FIRST_EDITION or self.load().editions_replay_alike

    def in_edition(self, edition: int) -> Self:
        """The same cards, under another edition's rules."""
        if edition == self.edition:
            return self
        return self.of(self.game, self.mode, with_edition(json.loads(self.rules_json), edition))

    def load(self) -> Game:
        return _load(self)


@lru_cache(maxsize=16)
def _digest(rules_json: str) -> str:
    canonical = json.dumps(json.loads(rules_json), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


@lru_cache(maxsize=16)
def _load(ruleset: Ruleset) -> Game:
    try:
        game = find_game(ruleset.game)
        return game.from_rules(json.loads(ruleset.rules_json), find_mode(game, ruleset.mode))
    except (LaterEdition, BrokenPlugIn) as error:
        # Readers take any other FieldError to mean that what they read is damaged.
        raise ArenaError(f"{ruleset.game}: {error}") from None


def choose_ruleset(
    game_name: str, mode: str | None = None, cards: Path | None = None, seats: int | None = None
) -> Ruleset:
    """Reads the card file, or else the game's shipped one.

    Without a mode, `seats` picks one that has such a table.
    """
    try:
        game = find_game(game_name)
        mode = find_mode(game, mode, seats)
    except FieldError as error:
        raise WrongCall(str(error)) from None
    with read_toml(cards or game.shipped_cards) as document:
        return Ruleset.of(game.name, mode, game.from_card_file(document, mode).rules)


def check_table_size(ruleset: Ruleset, seats: int) -> None:
    """Raises unless the game can seat that many."""
    game = ruleset.load()
    sizes = game.table_sizes
    if seats not in sizes:
        allowed = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else str(sizes[0])
        mode = f" in the mode {game.mode}" if len(game.modes) > 1 else ""
        raise WrongCall(f"{game.title} seats {allowed}{mode}, not {seats}. Name one bot for each seat.")
