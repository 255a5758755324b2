"""The settings and cards that a ladder plays by, and the one moment at which they are read.

A run or a server reads the files when it starts, and stores what it read. For as long as it lives, every process
that opens the ladder uses the stored terms. So no bot is built under one setting and played under another. Only the
contest's limits and deadline follow the file at once, and while the file has a mistake the last good ones hold.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from arena.base.errors import ArenaError, WrongCall
from arena.competition.ladders import contest
from arena.competition.ladders.layout import CARDS, DATABASE, SETTINGS
from arena.competition.ladders.settings import Settings, read_settings_file, settings_from
from arena.model.ruleset import Ruleset, choose_ruleset
from engine.game import Json
from ladder.database import StoreError
from ladder.store import Store


@dataclass(frozen=True)
class Terms:
    folder: Path
    # The keys of `ladder.toml`, as they were typed.
    fields: Json
    # None until the card file is needed: most commands work without it.
    rules_json: str | None = None

    @cached_property
    def settings(self) -> Settings:
        return settings_from(self.fields, self.folder.resolve())

    @cached_property
    def ruleset(self) -> Ruleset:
        if self.rules_json is None:
            return choose_ruleset(self.settings.game, self.settings.mode, self.folder / CARDS)
        return Ruleset(self.settings.game, self.settings.mode, self.rules_json)


def terms_in_files(folder: Path, store: Store) -> Terms:
    fields, settings = read_settings_file(folder / SETTINGS)
    game = store.game()
    if settings.game != game:
        raise WrongCall(f'{folder / SETTINGS}: game: this ladder rates {game}. Put back game = "{game}".')
    return Terms(folder, fields)


def stored_terms(folder: Path, store: Store) -> Terms | None:
    text = store.terms()
    if text is None:
        return None
    try:
        document = json.loads(text)
        return Terms(folder, document["settings"], document["rules"])
    except (ValueError, KeyError, TypeError):
        raise ArenaError(f"{folder / DATABASE}: its settings are damaged. Restore it from a backup.") from None


def store_terms(terms: Terms, store: Store) -> None:
    # A deadline is the one value that JSON has no type for, and it reads the same as text.
    store.set_terms(json.dumps({"settings": terms.fields, "rules": terms.ruleset.rules_json}, default=str))


def terms_in_force(folder: Path, store: Store) -> Terms:
    """While a run or a server is alive."""
    stored = stored_terms(folder, store)
    if stored is None:
        return terms_in_files(folder, store)
    try:
        typed = terms_in_files(folder, store)
    except ArenaError:
        return stored
    if typed.settings.contest == stored.settings.contest:
        return stored
    kept = {key: value for key, value in stored.fields.items() if key not in contest.KEYS}
    followed = {key: value for key, value in typed.fields.items() if key in contest.KEYS}
    terms = replace(stored, fields=kept | followed)
    with suppress(StoreError):  # Whoever may only read the ladder leaves this to the server.
        store_terms(terms, store)
    return terms


def changed_keys(before: Terms, after: Terms) -> list[str]:
    """Of the settings that are read only at the start."""
    keys = dict.fromkeys([*before.fields, *after.fields])
    return [key for key in keys if key not in contest.KEYS and before.fields.get(key) != after.fields.get(key)]
