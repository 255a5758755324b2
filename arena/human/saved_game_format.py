"""The file of an unfinished game.

The field names of the classes here are the file's keys, so they must never change. The rest of the code has classes of
its own, and each class here converts to and from one of those. Renaming a field there changes no file.
"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

from arena.base.durations import parse_duration
from arena.formats import replay
from arena.human.conduct import conduct_from_moves
from arena.human.messages import GameSetup
from arena.model.confinement import Confinement
from arena.model.match import Conduct, Fault, FaultKind, Limits, MatchRequest
from arena.model.playback import Playback
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.programs.finding import EXAMPLES
from engine.fields import FieldError, check_version
from engine.game import Json

FORMAT = "honey-arena-game"
VERSION = 2
# Stands for the folder of the bundled bots, which moves when the arena is reinstalled.
_BUNDLED = "{bundled}"


@dataclass(frozen=True)
class _SavedLimits:
    """The match's clocks, in seconds."""

    move_time: float = 1.0
    bank: float = 5.0
    start_time: float = 10.0
    strikes: int = 0
    clocked: bool = True

    @classmethod
    def of(cls, limits: Limits) -> Self:
        return cls(limits.move_time, limits.bank, limits.start_time, limits.strikes, limits.clocked)

    def as_limits(self) -> Limits:
        """Raises `FieldError` for a time that is out of range."""
        parse_duration(self.move_time, "limits.move_time")
        parse_duration(self.bank, "limits.bank", may_be_zero=True)
        parse_duration(self.start_time, "limits.start_time")
        return Limits(
            move_time=self.move_time,
            bank=self.bank,
            start_time=self.start_time,
            strikes=self.strikes,
            clocked=self.clocked,
        )


@dataclass(frozen=True)
class _SavedConfinement:
    """The bounds that a bot runs within."""

    sandbox: bool = False
    memory: int = 0
    processes: int = 128
    scratch: int = 64
    build_time: float = 600.0
    readable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()

    @classmethod
    def of(cls, confinement: Confinement) -> Self:
        return cls(
            sandbox=confinement.sandbox,
            memory=confinement.memory,
            processes=confinement.processes,
            scratch=confinement.scratch,
            build_time=confinement.build_time,
            readable=confinement.readable,
            hidden=confinement.hidden,
        )

    def as_confinement(self) -> Confinement:
        return Confinement(
            sandbox=self.sandbox,
            memory=self.memory,
            processes=self.processes,
            scratch=self.scratch,
            build_time=self.build_time,
            readable=self.readable,
            hidden=self.hidden,
        )


@dataclass(frozen=True)
class _SavedProgram:
    """One seat's player. A person has an empty command."""

    name: str
    command: tuple[str, ...]
    folder: str | None = None
    confinement: _SavedConfinement = _SavedConfinement()

    @classmethod
    def of(cls, program: Program) -> Self:
        # A command line runs in the current folder, which may be another when the game goes on.
        folder = program.folder or str(Path.cwd())
        folder = folder.replace(str(EXAMPLES), _BUNDLED)
        return cls(program.name, program.command, folder, _SavedConfinement.of(program.confinement))

    def as_program(self) -> Program:
        folder = self.folder.replace(_BUNDLED, str(EXAMPLES)) if self.folder else self.folder
        confinement = self.confinement.as_confinement()
        return Program(name=self.name, command=self.command, folder=folder, confinement=confinement)


@dataclass(frozen=True)
class _SavedFault:
    """A strike or a forfeit, with its evidence."""

    kind: FaultKind
    detail: str
    request: str = ""
    reply: str = ""
    exit: str = ""

    @classmethod
    def of(cls, fault: Fault) -> Self:
        return cls(fault.kind, fault.detail, fault.request, fault.reply, fault.exit)

    def as_fault(self) -> Fault:
        return Fault(kind=self.kind, detail=self.detail, request=self.request, reply=self.reply, exit=self.exit)


@dataclass(frozen=True)
class _SavedConduct:
    """What one seat has done wrong so far."""

    fault: _SavedFault | None = None
    strikes: tuple[_SavedFault, ...] = ()
    log: str = ""
    start_ms: float = 0.0
    open_fault_ms: float | None = None
    seated_at: int = 0

    @classmethod
    def of(cls, conduct: Conduct) -> Self:
        return cls(
            fault=_SavedFault.of(conduct.fault) if conduct.fault else None,
            strikes=tuple(_SavedFault.of(strike) for strike in conduct.strikes),
            log=conduct.log,
            start_ms=conduct.start_ms,
            open_fault_ms=conduct.open_fault_ms,
            seated_at=conduct.seated_at,
        )

    def as_conduct(self) -> Conduct:
        return Conduct(
            fault=self.fault.as_fault() if self.fault else None,
            strikes=tuple(strike.as_fault() for strike in self.strikes),
            log=self.log,
            start_ms=self.start_ms,
            open_fault_ms=self.open_fault_ms,
            seated_at=self.seated_at,
        )


class _SavedGame(BaseModel):
    """The whole file, as it is read."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    game: str
    mode: str
    rules: Json
    seed: str
    limits: _SavedLimits
    programs: list[_SavedProgram]
    moves: list[replay.StoredMove]
    ladder: str | None
    human_time: float | None
    # Version 1 has none.
    conduct: list[_SavedConduct] | None = None


def to_document(setup: GameSetup) -> Json:
    request = setup.request
    conduct = request.conduct or [Conduct()] * len(request.programs)
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": request.ruleset.game,
        "mode": request.ruleset.mode,
        "seed": request.seed,
        "limits": asdict(_SavedLimits.of(request.limits)),
        "programs": [asdict(_SavedProgram.of(program)) for program in request.programs],
        "ladder": setup.ladder,
        "human_time": setup.human_time,
        "moves": [replay.move_document(move) for move in request.history],
        "conduct": [asdict(_SavedConduct.of(each)) for each in conduct],
        "rules": request.ruleset.load().rules,
    }


def from_document(document: Json, file: Path) -> GameSetup:
    """Reads a game of any version. Raises `ValueError` if it is damaged, or if its moves break its rules."""
    check_version(document, VERSION)
    saved = _SavedGame.model_validate(document)
    limits = saved.limits.as_limits()
    ruleset = Ruleset.of(saved.game, saved.mode, saved.rules)
    programs = tuple(program.as_program() for program in saved.programs)
    history = tuple(move.as_move() for move in saved.moves)
    # Playing the moves through is what checks them.
    list(Playback(ruleset, len(programs), saved.seed).steps(history))
    if saved.conduct is None:
        conduct = conduct_from_moves(history, programs, limits)
    else:
        conduct = tuple(each.as_conduct() for each in saved.conduct)
    if len(conduct) != len(programs):
        raise FieldError("conduct", "expected an entry for each seat")
    request = MatchRequest(ruleset, saved.seed, programs, limits, keep_logs=True, history=history, conduct=conduct)
    return GameSetup(request, saved.ladder, saved.human_time, file)
