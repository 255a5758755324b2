"""Trees on Windows. Each is a Job Object, which holds every descendant, and kills them when its last handle closes.

The referee has the only handle, so that happens even if the referee is killed.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "win32" or not TYPE_CHECKING

import ctypes
import subprocess
import time
from contextlib import suppress
from functools import cache

import psutil

from arena.system.launch import Launch
from arena.system.portable.tree import Spawning, Tree
from arena.system.windows.api import checked, kernel32, use_fine_timers
from arena.system.windows.commands import as_windows_runs_it

_CREATE_SUSPENDED = 0x4
_RIGHTS_TO_ASSIGN = 0x0100 | 0x0001
_KILL_ON_CLOSE = 0x2000
# Without these, a crash or a missing DLL opens a dialog, and the bot waits for a click.
_DIE_ON_CRASH = 0x400
_NO_ERROR_DIALOGS = 0x0001 | 0x0002 | 0x8000
# The kinds of information that a job takes or gives.
_PROCESS_IDS = 3
_EXTENDED_LIMITS = 9
_MOST_LISTED = 1024
_LONGEST_KILL = 2.0


class _ExtendedLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Only its flags are used."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_limits", ctypes.c_size_t * 2),
        ("process_limit", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("scheduling", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits_and_peaks", ctypes.c_size_t * 4),
    )


class _ProcessIds(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", ctypes.c_uint32), ("listed", ctypes.c_uint32), ("ids", ctypes.c_size_t * _MOST_LISTED))


def _new_job(flags: int) -> int:
    job = checked(kernel32().CreateJobObjectW(None, None))
    limits = _ExtendedLimits(flags=flags)
    checked(kernel32().SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)))
    return job


@cache
def _tie_children_to_this_process() -> None:
    """Puts this process in a job that ends with it, and so every process that it starts from now on.

    A bot joins its own job a moment after it is made. If the referee were killed in that moment, the bot would
    otherwise stay for ever, suspended.
    """
    job = _new_job(_KILL_ON_CLOSE)
    checked(kernel32().AssignProcessToJobObject(job, kernel32().GetCurrentProcess()))


class _JobTree(Tree):
    """Its first process starts suspended, so that it cannot start another before it is in the job."""

    def __init__(self) -> None:
        _tie_children_to_this_process()
        self._job: int | None = _new_job(_KILL_ON_CLOSE | _DIE_ON_CRASH)
        self._known: dict[int, psutil.Process] = {}

    def spawning(self, launch: Launch) -> Spawning:
        launch = as_windows_runs_it(launch)
        # In a group of its own, it does not get the Ctrl-C that is meant for the referee.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        return Spawning(launch.argv, {"cwd": launch.folder, "env": launch.environment, "creationflags": flags})

    def adopt(self, pid: int) -> None:
        process = psutil.Process(pid)
        try:
            handle = checked(kernel32().OpenProcess(_RIGHTS_TO_ASSIGN, False, pid))
            try:
                checked(kernel32().AssignProcessToJobObject(self._job, handle))
            finally:
                kernel32().CloseHandle(handle)
        except OSError:
            process.kill()
            raise
        process.resume()

    def _pids(self) -> list[int]:
        if self._job is None:
            return []
        found = _ProcessIds()
        # With more members than fit, the call fails and still lists the first.
        kernel32().QueryInformationJobObject(self._job, _PROCESS_IDS, ctypes.byref(found), ctypes.sizeof(found), None)
        return list(found.ids[: found.listed])

    def members(self) -> list[psutil.Process]:
        known = {}
        for pid in self._pids():
            with suppress(psutil.Error):
                known[pid] = self._known.get(pid) or psutil.Process(pid)
        self._known = known
        return list(known.values())

    def kill(self) -> None:
        """Waits until they are gone, since until then their files can be neither replaced nor removed."""
        if self._job is None:
            return
        kernel32().TerminateJobObject(self._job, 1)
        deadline = time.perf_counter() + _LONGEST_KILL
        while self._pids() and time.perf_counter() < deadline:
            time.sleep(0.001)
        kernel32().CloseHandle(self._job)
        self._job = None


class JobTrees:
    """`Trees` that need nothing shared, since Windows itself ends each job."""

    def __init__(self) -> None:
        use_fine_timers()
        # The processes that we start inherit this.
        kernel32().SetErrorMode(_NO_ERROR_DIALOGS)

    def new_tree(self) -> Tree:
        return _JobTree()

    def close(self) -> None:
        """There is nothing to close."""
