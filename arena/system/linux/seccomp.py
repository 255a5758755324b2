"""A filter that refuses the system calls that no bot needs. It uses the standard library only, for the launcher.

Some of those calls hold memory where the monitor cannot see it. The rest reach other processes or the organizer's
keyring, or are the usual ways into the kernel's own bugs.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import errno
import os
import struct
from typing import NamedTuple


class _CallNumbers(NamedTuple):
    """The number of one system call on each processor."""

    x86_64: int
    aarch64: int


class _Instruction(NamedTuple):
    """One instruction of classic BPF, the language in which the kernel takes a filter."""

    operation: int
    # For a test: how many instructions to skip if it holds, and if it does not.
    skip_if_true: int = 0
    skip_if_false: int = 0
    operand: int = 0


_REFUSED = {
    "memfd_create": _CallNumbers(319, 279),
    "memfd_secret": _CallNumbers(447, 447),
    "shmget": _CallNumbers(29, 194),
    "msgget": _CallNumbers(68, 186),
    "semget": _CallNumbers(64, 190),
    "add_key": _CallNumbers(248, 217),
    "request_key": _CallNumbers(249, 218),
    "keyctl": _CallNumbers(250, 219),
    "ptrace": _CallNumbers(101, 117),
    "process_vm_writev": _CallNumbers(311, 271),
    "io_uring_setup": _CallNumbers(425, 425),
    "bpf": _CallNumbers(321, 280),
    "perf_event_open": _CallNumbers(298, 241),
    "userfaultfd": _CallNumbers(323, 282),
}
# The kernel's code for each processor.
_PROCESSOR_CODES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# The calls of the x32 interface have numbers from here on, and would get round the list.
_X32_CALLS = 0x40000000

_LOAD = 0x20
_IF_EQUAL = 0x15
_IF_AT_LEAST = 0x35
_RETURN = 0x06
# Where `_LOAD` finds the facts about a call.
_CALL_NUMBER = 0
_PROCESSOR = 4
# The two verdicts.
_ALLOW = 0x7FFF0000
_REFUSE = 0x00050000 | errno.ENOSYS


def compiled_filter() -> bytes | None:
    """The filter as bubblewrap takes it. None on a processor whose call numbers are not listed."""
    machine = os.uname().machine
    if machine not in _PROCESSOR_CODES:
        return None
    tests = [_Instruction(_IF_AT_LEAST, operand=_X32_CALLS)]
    tests += [_Instruction(_IF_EQUAL, operand=getattr(numbers, machine)) for numbers in _REFUSED.values()]
    # Every jump leads to the last instruction, which refuses.
    program = [
        _Instruction(_LOAD, operand=_PROCESSOR),
        _Instruction(_IF_EQUAL, skip_if_false=len(tests) + 2, operand=_PROCESSOR_CODES[machine]),
        _Instruction(_LOAD, operand=_CALL_NUMBER),
        *(test._replace(skip_if_true=len(tests) - index) for index, test in enumerate(tests)),
        _Instruction(_RETURN, operand=_ALLOW),
        _Instruction(_RETURN, operand=_REFUSE),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
