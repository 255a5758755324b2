"""Errors that a user reads. Each message gives the place and the cure, and none shows a traceback."""


class ArenaError(Exception):
    """The job failed."""

    exit_status = 1


class WrongCall(ArenaError):
    """The job never began: an argument, or a file that sets the job up, is wrong."""

    exit_status = 2


class MachineFailure(ArenaError):
    """The referee or the machine failed. No bot is to blame, and the match is void."""


class Unplayable(MachineFailure):
    """No worker of the cluster can run all the bots of this match. `bots` has those that none can run at all."""

    def __init__(self, bots: list[str]) -> None:
        super().__init__(bots)
        self.bots = bots


def first_in(error: BaseException) -> BaseException:
    """The first real error within an exception group. trio wraps whatever leaves a nursery in one."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
