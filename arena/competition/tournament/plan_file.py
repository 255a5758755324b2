"""The small TOML file from which a tournament is made."""

import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.base.files import read_toml
from arena.competition.ladders.settings import Settings, settings_from
from arena.competition.ladders.settings import keys as ladder_keys
from arena.competition.tournament.charter import fewest_seats
from arena.programs.finding import find_bot
from arena.programs.manifest import Bot, check_name
from arena.programs.naming import told_apart
from engine.catalog import find_game
from engine.fields import FieldError, check_version, known_keys, one_of, quoted, true_or_false, whole_number
from engine.game import Json
from ladder.store import name_key
from ladder.tournaments import FORMATS, MAX_MATCHES, MOST_SEATS, Plan

VERSION = 1
MOST_BOTS = 512
_KEYS = ("version", "title", "format", "turns", "rounds", "shuffle", "bots", "cards")


class Design(NamedTuple):
    """What the organizer has asked for."""

    plan: Plan
    # Whether to draw the seeding by lot.
    shuffle: bool
    settings: Settings
    cards: Path | None


class PlanFile(NamedTuple):
    """What a plan file holds, with each bot under its name in the tournament."""

    design: Design
    bots: dict[str, Bot]


def read_plan_file(path: Path) -> PlanFile:
    """Reads and checks the file. It may also hold any key of `ladder.toml`."""
    with read_toml(path) as document:
        check_version(document, VERSION)
        fields = known_keys(document, (*_KEYS, *ladder_keys()))
        settings = settings_from({"players": 2, **fields}, path.parent.resolve())
        entries = _read_entries(fields.get("bots"))
        # The plan is checked before any bot is looked for, with the entries standing in for the names.
        plan = plan_from({"title": path.stem, **fields}, tuple(each.text for each in entries), settings)
        shuffle = true_or_false(fields.get("shuffle", False), "shuffle")
        bots = _find_bots(entries, path.parent, settings.game)
        cards = path.parent / str(fields["cards"]) if "cards" in fields else None
        return PlanFile(Design(replace(plan, bots=tuple(bots)), shuffle, settings, cards), bots)


def plan_from(fields: Json, bots: tuple[str, ...], settings: Settings) -> Plan:
    """Checks the keys of a plan, whether they come from a file or from flags."""
    if len(settings.players) > 1 or not 2 <= settings.players[0] <= MOST_SEATS:
        raise FieldError("players", f"a tournament has one table size, of 2 to {MOST_SEATS} seats. Give one number.")
    [players] = settings.players
    if not players <= len(bots) <= MOST_BOTS:
        raise FieldError(
            "bots", f"a tournament at {players} seats needs {players} to {MOST_BOTS} bots, not {len(bots)}."
        )
    plan = Plan(
        check_name(fields["title"], "title"),
        one_of(fields.get("format", FORMATS[0]), FORMATS, "format"),
        bots,
        players,
        whole_number(fields.get("turns", 5), range(1, 10_001), "turns"),
        whole_number(fields.get("rounds", (len(bots) - 1).bit_length()), range(1, 101), "rounds"),
        fewest_seats(find_game(settings.game).modes[settings.mode]),
    )
    if plan.most_matches() > MAX_MATCHES:
        raise FieldError(
            "turns", f"that is {plan.most_matches():,} matches, over {MAX_MATCHES:,}. Lower it, or try swiss."
        )
    return plan


class _Entry(NamedTuple):
    """One BOT, as it was typed."""

    # None in a list, where a bot goes by its own name.
    name: str | None
    text: str


def _read_entries(listed: object) -> list[_Entry]:
    """Reads a list of BOTs, or a table of names and BOTs."""
    if isinstance(listed, list) and all(isinstance(each, str) for each in listed):
        entries = [_Entry(None, text) for text in listed]
    elif isinstance(listed, dict) and all(isinstance(each, str) for each in listed.values()):
        entries = [_Entry(check_name(name, "bots"), text) for name, text in listed.items()]
    else:
        raise FieldError("bots", 'expected a list, like ["greedy", "my-bot"], or a table, like { ann = "ann/bot" }.')
    if any("\0" in each.text for each in entries):
        raise FieldError("bots", "one has a zero byte. Remove it.")
    return entries


def _find_bots(entries: list[_Entry], folder: Path, game: str) -> dict[str, Bot]:
    """Finds each bot, and gives different names to those that would share one."""
    found = [find_bot(_from_folder(each.text, folder), game, folder) for each in entries]
    names = [entry.name or bot.name for entry, bot in zip(entries, found, strict=True)]
    namesakes: defaultdict[str, list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        if entry.name is None:
            namesakes[name_key(names[index])].append(index)
    for group in namesakes.values():
        if len(group) > 1:
            apart = told_apart([found[index] for index in group], [entries[index].text for index in group])
            for index, name in zip(group, apart, strict=True):
                names[index] = name
    bots: dict[str, Bot] = {}
    for chosen, bot in zip(names, found, strict=True):
        name = check_name(chosen, "bots")
        if name_key(name) in map(name_key, bots):
            raise FieldError("bots", f"two are named {quoted(name)}. Name them in a table, like {{ ann = 'ann/bot' }}.")
        bots[name] = bot
    return bots


def _from_folder(text: str, folder: Path) -> str:
    """A path is taken from the file's own folder."""
    return str((folder / text).absolute()) if os.path.exists(folder / text) else text
