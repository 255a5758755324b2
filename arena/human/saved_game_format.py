"""The file of an unfinished game.

As in `arena.formats.stored`, each model here spells out its keys, so that renaming a field in the code changes no file.
"""

from pathlib import Path

from pydantic import Field

from arena.formats.stored import Stored, StoredFault, StoredLimits, StoredMove, StoredParameters
from arena.human.conduct import conduct_from_moves
from arena.human.messages import GameSetup
from arena.model.confinement import Confinement
from arena.model.match import Conduct, MatchRequest
from arena.model.playback import Playback
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.programs.finding import EXAMPLES
from engine.fields import FieldError, check_version
from engine.game import Json

FORMAT = "honey-arena-game"
VERSION = 3
# Stands for the folder of the bundled bots, which moves when the arena is reinstalled.
_BUNDLED = "{bundled}"


class _StoredConfinement(Stored):
    """The bounds that a bot runs within."""

    sandbox: bool = False
    memory: int = 0
    processes: int = 128
    scratch: int = 64
    build_time: float = 600.0
    readable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()

    @staticmethod
    def document(confinement: Confinement) -> Json:
        return {
            "sandbox": confinement.sandbox,
            "memory": confinement.memory,
            "processes": confinement.processes,
            "scratch": confinement.scratch,
            "build_time": confinement.build_time,
            "readable": confinement.readable,
            "hidden": confinement.hidden,
        }

    def value(self) -> Confinement:
        return Confinement(
            self.sandbox, self.memory, self.processes, self.scratch, self.build_time, self.readable, self.hidden
        )


class _StoredProgram(Stored):
    """One seat's player. A person has an empty command."""

    name: str
    command: tuple[str, ...]
    folder: str | None = None
    confinement: _StoredConfinement = Field(default_factory=_StoredConfinement)
    parameters: StoredParameters = Field(default_factory=dict)

    @staticmethod
    def document(program: Program) -> Json:
        # A command line runs in the current folder, which may be another when the game goes on.
        folder = program.folder or str(Path.cwd())
        document: Json = {
            "name": program.name,
            "command": program.command,
            "folder": folder.replace(str(EXAMPLES), _BUNDLED),
            "confinement": _StoredConfinement.document(program.confinement),
        }
        if program.parameters:
            document["parameters"] = program.parameters
        return document

    def value(self) -> Program:
        folder = self.folder.replace(_BUNDLED, str(EXAMPLES)) if self.folder else self.folder
        return Program(self.name, self.command, folder, self.confinement.value(), self.parameters)


class _StoredConduct(Stored):
    """What one seat has done wrong so far."""

    fault: StoredFault | None = None
    strikes: tuple[StoredFault, ...] = ()
    log: str = ""
    start_ms: float = 0.0
    open_fault_ms: float | None = None
    seated_at: int = 0

    @staticmethod
    def document(conduct: Conduct) -> Json:
        return {
            "fault": StoredFault.document(conduct.fault) if conduct.fault else None,
            "strikes": [StoredFault.document(strike) for strike in conduct.strikes],
            "log": conduct.log,
            "start_ms": conduct.start_ms,
            "open_fault_ms": conduct.open_fault_ms,
            "seated_at": conduct.seated_at,
        }

    def value(self) -> Conduct:
        fault = self.fault.value() if self.fault else None
        strikes = tuple(strike.value() for strike in self.strikes)
        return Conduct(fault, strikes, self.log, self.start_ms, self.open_fault_ms, self.seated_at)


class _StoredGame(Stored):
    """The whole file, as it is read."""

    game: str
    mode: str
    rules: Json
    seed: str
    limits: StoredLimits
    programs: list[_StoredProgram]
    moves: list[StoredMove]
    ladder: str | None
    human_time: float | None
    # Version 1 has none.
    conduct: list[_StoredConduct] | None = None


def _version_for(request: MatchRequest) -> int:
    """The lowest version whose readers resume the game rightly. Version 2 knows neither parameters nor time odds."""
    has_parameters = any(program.parameters for program in request.programs)
    return 3 if has_parameters or request.limits.odds else 2


def to_document(setup: GameSetup) -> Json:
    request = setup.request
    conduct = request.conduct or [Conduct()] * len(request.programs)
    return {
        "format": FORMAT,
        "version": _version_for(request),
        "game": request.ruleset.game,
        "mode": request.ruleset.mode,
        "seed": request.seed,
        "limits": StoredLimits.document(request.limits),
        "programs": [_StoredProgram.document(program) for program in request.programs],
        "ladder": setup.ladder,
        "human_time": setup.human_time,
        "moves": [StoredMove.document(move) for move in request.history],
        "conduct": [_StoredConduct.document(each) for each in conduct],
        "rules": request.ruleset.load().rules,
    }


def from_document(document: Json, file: Path) -> GameSetup:
    """Reads a game of any version. Raises `ValueError` if it is damaged, or if its moves break its rules."""
    check_version(document, VERSION)
    saved = _StoredGame.model_validate(document)
    limits = saved.limits.value_for(len(saved.programs))
    ruleset = Ruleset.of(saved.game, saved.mode, saved.rules)
    programs = tuple(program.value() for program in saved.programs)
    history = tuple(move.value() for move in saved.moves)
    # Playing the moves through is what checks them.
    list(Playback(ruleset, len(programs), saved.seed).steps(history))
    if saved.conduct is None:
        conduct = conduct_from_moves(history, programs, limits)
    else:
        conduct = tuple(each.value() for each in saved.conduct)
    if len(conduct) != len(programs):
        raise FieldError("conduct", "expected an entry for each seat")
    request = MatchRequest(ruleset, saved.seed, programs, limits, keep_logs=True, history=history, conduct=conduct)
    return GameSetup(request, saved.ladder, saved.human_time, file)
