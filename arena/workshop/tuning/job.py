"""What `arena tune` has been asked to do, and the match request for each of its fixtures."""

import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path

from arena.base.errors import WrongCall
from arena.formats.stored import StoredLimits
from arena.model.match import Limits, MatchRequest, seed_in_series
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.programs.contents import content_hash
from arena.programs.manifest import FILE_NAME, Bot
from arena.programs.parameters import EXAMPLE, Parameter
from arena.workshop.tuning.schedule import FEWEST_TURNS, Schedule, schedule_for
from arena.workshop.tuning.tuning import Fixture
from engine.game import Json


def free_parameters(bot: Bot) -> list[Parameter]:
    """The parameters to tune. One that the BOT argument sets is held at that value. Raises if none is left."""
    if not bot.manifest.parameters:
        raise WrongCall(
            f"{bot.name} has no parameters to tune. Name a folder whose {FILE_NAME} ends in lines like these, "
            f"and have the bot read the values from `start`:\n\n  [parameters]\n  {EXAMPLE}"
        )
    held = {setting.name for setting in bot.settings}
    free = [each for each in bot.manifest.parameters if each.name not in held and each.low < each.high]
    if not free:
        raise WrongCall(f"{bot.name} has every parameter held at one value. Leave one of them free to be tuned.")
    return free


@dataclass(frozen=True)
class TuningJob:
    """The bot, its rivals, and the conditions of play."""

    bot: Bot
    program: Program
    # Empty if the bot plays against its own defaults, or alone.
    against: tuple[Program, ...]
    ruleset: Ruleset
    limits: Limits
    players: int
    most_matches: int
    # None leaves it to chance, or to the run that is resumed.
    typed_seed: str | None

    def __post_init__(self) -> None:
        if self.against and self.players == 1:
            raise WrongCall("At a table of one there is no seat for a rival. Leave out --against.")
        fewest = FEWEST_TURNS * self._turn
        if self.most_matches < fewest:
            raise WrongCall(f"-n {self.most_matches} is too few matches. Give {fewest} at least, and better thousands.")

    @property
    def sides(self) -> int:
        """It is 2 if the winner and the defaults never meet, so that each needs confirming matches of its own."""
        return 2 if self.against or self.players == 1 else 1

    @property
    def schedule(self) -> Schedule:
        return schedule_for(self.most_matches, self._turn, self.sides)

    @property
    def rivals(self) -> tuple[Program, ...]:
        return self.against or (self.program,)

    @property
    def _turn(self) -> int:
        return self.players * len(self.rivals)

    def seat_in(self, fixture: Fixture) -> int:
        return fixture.table % self.players

    def seating_of(self, fixture: Fixture) -> list[int]:
        """Who sits in each seat: 0 is the bot that is tuned, and its rivals count from 1."""
        first_rival = fixture.table // self.players
        seating = [1 + (first_rival + step) % len(self.rivals) for step in range(self.players - 1)]
        seating.insert(self.seat_in(fixture), 0)
        return seating

    def request_for(self, fixture: Fixture, seed: str) -> MatchRequest:
        # With a name of its own, it never shares a process with the defaults.
        name = f"{self.program.name} (tuned)"
        tuned = replace(self.program, name=name, parameters={**self.program.parameters, **fixture.values})
        entrants = [tuned, *self.rivals]
        programs = tuple(entrants[entrant] for entrant in self.seating_of(fixture))
        return MatchRequest(self.ruleset, seed_in_series(seed, fixture.number), programs, self.limits)

    def conditions(self) -> Json:
        """All that the results depend on. Each key is what a message calls that part."""
        return {
            "the bot's files": _files_of(self.program),
            "the held parameters": {setting.name: setting.value for setting in self.bot.settings},
            "the rivals": [[_files_of(rival), dict(rival.parameters)] for rival in self.against],
            "the game": [self.ruleset.game, self.ruleset.mode, self.ruleset.digest],
            "the table size": self.players,
            "the clocks": StoredLimits.document(self.limits),
            "the sandbox": [self.program.confinement.sandbox, self.program.confinement.memory],
            "the number of matches": list(self.schedule),
            "the seed": self.typed_seed,
        }


def _files_of(program: Program) -> list[str]:
    """Changes whenever the bot does. Of a bot without a folder, only the files that its command names are known."""
    if program.folder:
        return [content_hash(Path(program.folder), virtualenvs=False)]
    named = [Path(word) for word in program.command if os.path.isfile(word)]
    return [*program.command, *(hashlib.sha256(path.read_bytes()).hexdigest() for path in named)]
