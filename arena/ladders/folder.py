"""A ladder on disk: settings, cards, a database, and a snapshot of each bot."""

import fcntl
import json
import math
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Self

from arena import replay
from arena.errors import ArenaError, WrongCall
from arena.ladders.layout import CARDS, DATABASE, INCOMING, PLAN, SETTINGS, SNAPSHOTS, database_in
from arena.ladders.settings import Settings, read_settings, settings_text
from arena.matches import MatchRecord
from arena.programs.contents import remove_tree, sync_tree
from arena.programs.manifest import Bot, read_run
from arena.programs.program import Program
from arena.programs.snapshots import take_snapshot
from arena.results import result_line
from arena.rulesets import Ruleset, choose_ruleset
from arena.sandbox.confinement import Confinement
from arena.sandbox.orders import can_find
from arena.sandbox.probe import require_sandbox
from engine.catalog import find_game
from engine.fields import did_you_mean
from ladder.entrants import Entrants
from ladder.store import NameTaken, Store, StoredReplay, StoredSeat, name_key


class InUse(ArenaError):
    """Another process is doing this job for the ladder."""


def create_ladder(path: Path, settings: Settings, cards: Path | None = None) -> None:
    if (path / DATABASE).exists():
        raise WrongCall(f"{path} is a ladder already. Edit its {SETTINGS}, or name a new folder.")
    if path.exists() and not path.is_dir():
        raise WrongCall(f"{path} is a file. Name a new or empty folder.")
    if taken := [name for name in (SETTINGS, CARDS, SNAPSHOTS) if (path / name).exists()]:
        raise WrongCall(f"{path} already holds {taken[0]}, which a ladder would use. Name a new or empty folder.")
    choose_ruleset(settings.game, settings.mode, cards)
    path.mkdir(parents=True, exist_ok=True)
    try:
        # Its own copy, so that an upgrade does not change the cards under a running contest.
        shutil.copyfile(cards or find_game(settings.game).shipped_cards, path / CARDS)
        (path / SETTINGS).write_text(settings_text(settings), "utf-8")
        with Store(path / DATABASE, create_for=settings.game):
            pass
    except BaseException:
        for name in (SETTINGS, CARDS, DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm"):
            (path / name).unlink(missing_ok=True)
        raise


class Ladder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(database_in(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.__exit__()

    @cached_property
    def settings(self) -> Settings:
        settings = read_settings(self.path / SETTINGS)
        if settings.game != (game := self.store.game()):
            raise WrongCall(f'{self.path / SETTINGS}: game: this ladder rates {game}. Put back game = "{game}".')
        return settings

    @cached_property
    def confinement(self) -> Confinement:
        """No bot is run or built without this, so a sandbox that cannot work is never passed over."""
        bounds = self.settings.confinement
        require_sandbox(bounds, f'--sandbox off (sandbox = "off" in {self.path / SETTINGS})')
        return bounds

    @cached_property
    def ruleset(self) -> Ruleset:
        return choose_ruleset(self.settings.game, self.settings.mode, self.path / CARDS)

    def program(self, name: str, snapshot: str) -> Program:
        folder = self.path.resolve() / SNAPSHOTS / snapshot
        if not folder.is_dir():
            raise ArenaError(f"{folder}, the snapshot of {name}, is gone. Restore it from a backup.")
        return Program(name, read_run(folder), str(folder), self.confinement)

    def programs_named(self, names: Sequence[str]) -> tuple[Program, ...]:
        bots = {name_key(name): (name, each.snapshot) for name, each in self.store.bots().items() if each.snapshot}
        if strangers := [name for name in names if name_key(name) not in bots]:
            raise WrongCall(f"This ladder has no bot named {strangers[0]}.")
        return tuple(self.program(*bots[name_key(name)]) for name in names)

    def add(self, bot: Bot, name: str) -> None:
        if (self.path / PLAN).exists():
            raise WrongCall(f"{self.path} is a tournament, and its bots are fixed. Make a new one.")
        # The name is an entrant's text, so only its harmless letters reach the path.
        snapshot = f"{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-') or 'bot'}-{secrets.token_hex(4)}"
        try:
            self.require_open_entries()
            self.store.check_name_is_free(name)
            with self.new_snapshot(bot, name, snapshot), self.store.writing():
                # A build can take minutes.
                self.require_open_entries()
                self.store.add_bot(name, snapshot)
        except NameTaken:
            raise WrongCall(f"{self.path} already has a bot named {name}. Give another with --name.") from None

    def require_open_entries(self) -> None:
        if self.store.freeze():
            raise WrongCall(f"{self.path} is frozen. To open it again: arena ladder freeze DIR --undo")

    @contextmanager
    def new_snapshot(self, bot: Bot, name: str, snapshot: str) -> Iterator[Program]:
        """Built, and safely on the disk. List it in the block: if that fails, the snapshot is removed."""
        folder, bounds = self.path.resolve() / SNAPSHOTS / snapshot, self.confinement
        folder.mkdir(parents=True)
        try:
            take_snapshot(bot, folder, bounds, leave_out=[self.path.resolve()])
            program = self.program(name, snapshot)
            if not can_find(program.argv[0], folder, bounds):
                cure = f", or list its folder as readable in {SETTINGS}" * bounds.sandbox
                raise WrongCall(
                    f"{name} runs {program.argv[0]}, which is missing or not executable. Install or correct it{cure}."
                )
            sync_tree(folder)
            yield program
        except BaseException:
            if snapshot not in {each.snapshot for each in self.store.bots().values()}:
                remove_tree(folder)
            raise

    def playing(self) -> dict[str, str]:
        """The snapshot of each bot that can be paired."""
        bots = self.store.bots().items()
        return {name: each.snapshot for name, each in bots if each.snapshot and not (each.retired or each.voided)}

    def owners(self) -> dict[str, str]:
        return {name: each.owner for name, each in self.store.bots().items() if each.owner}

    def enrol_person(self, name: str) -> str:
        """Returns the name as the ladder spells it."""
        for known, listing in self.store.bots().items():
            if name_key(known) == name_key(name):
                if listing.snapshot:
                    raise WrongCall(f"{known} is a bot on {self.path}. Give another --name.")
                return known
        self.store.add_bot(name, None)
        return name

    def known(self, name: str) -> str:
        if name not in (names := self.store.bots()):
            nearest = did_you_mean(name, list(names)) if 0 < len(names) < 20 else "The standings list the names."
            raise WrongCall(f"{self.path} has no bot named {name}. {nearest}")
        return name

    def retire(self, name: str, retired: bool = True) -> None:
        if retired:
            self.store.set_retired(self.known(name), True)
        else:
            Entrants(self.store).put_in_play(self.known(name))

    def save(self, record: MatchRecord, fixture: str | None = None) -> str:
        """Returns the result line, which is safe to announce once any transaction around this call has ended."""
        line = result_line(record)
        packed = zlib.compress(json.dumps(replay.to_document(record), separators=(",", ":")).encode(), 3)
        stored = StoredReplay(packed, record.ruleset.digest, record.ruleset.rules_json)
        with self.store.writing():
            self.store.add_match(record.match, _stored_seats(record), line, stored, fixture)
            if self.settings.replays:
                self.store.trim_replays(self.settings.replays << 20)
        return line

    def export(self) -> Iterator[str]:
        voided = {name for name, each in self.store.bots().items() if each.voided}
        freeze = self.store.freeze()
        last_earlier = freeze.after_match if freeze and freeze.after_match is not None else math.inf
        for number, line in enumerate(self.store.results(), 1):
            marks = ""
            if number > last_earlier:
                marks += ',"fresh":true'
            if voided and any(seat["bot"] in voided for seat in json.loads(line)["seats"]):
                marks += ',"void":true'
            yield f"{line[:-1]}{marks}}}"

    def replay(self, match: str) -> MatchRecord:
        if not (stored := self.store.replay(match.strip().lower())):
            if self.store.has_match(match.strip().lower()):
                raise WrongCall(f"The replay of match {match} was dropped to save space. See replays in {SETTINGS}.")
            raise WrongCall(f"{self.path} has no match {match}. `arena ladder export` lists their ids.")
        place = f"{self.path / DATABASE}, match {match}"
        try:
            document = {**json.loads(zlib.decompress(stored.replay)), "rules": json.loads(stored.rules)}
        except (zlib.error, ValueError):
            raise ArenaError(f"{place}: the replay is damaged. Restore the ladder from a backup.") from None
        return replay.from_document(document, place)

    def sole_runner(self) -> AbstractContextManager[None]:
        complaint = (
            f"{self.path} is already running in another process. Stop that run first, or look on with `arena watch`."
        )
        return _alone(self.path, complaint)

    def sole_server(self) -> AbstractContextManager[None]:
        (self.path / INCOMING).mkdir(exist_ok=True)
        return _alone(self.path / INCOMING, f"{self.path} is already served by another process. Stop that first.")


@contextmanager
def _alone(folder: Path, complaint: str) -> Iterator[None]:
    """The kernel drops the lock when its holder dies, so a `kill -9` leaves nothing to clean up."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(complaint) from None
        yield
    finally:
        os.close(descriptor)


def _stored_seats(record: MatchRecord) -> list[StoredSeat]:
    seats = []
    for number, seat in enumerate(record.seats):
        times = [move.ms for move in record.moves if move.seat == number and move.ms is not None]
        fault = seat.fault.kind if seat.fault else None
        timing = len(times), sum(times), max(times, default=0.0)
        seats.append(StoredSeat(seat.bot, seat.rank, fault, *timing, record.held_by(number)))
    return seats
