"""A filter that refuses the system calls that no bot needs. The standard library only: the launcher imports this.

Some hold memory where the gauge cannot see it. The rest reach other processes or the organizer's keyring, or are
the usual ways into the kernel's own bugs.
"""

import errno
import os
import struct

_REFUSED = {
    # x86_64, aarch64
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "ptrace": (101, 117),
    "process_vm_writev": (311, 271),
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
}
# The column above, and the kernel's name for the processor.
_PROCESSORS = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.ENOSYS
_X32_CALLS = 0x40000000


def compiled_filter() -> bytes | None:
    """Classic BPF. None on a processor whose call numbers are not listed."""
    if (known := _PROCESSORS.get(os.uname().machine)) is None:
        return None
    column, processor = known
    tests = [(_IF_AT_LEAST, _X32_CALLS), *((_IF_EQUAL, numbers[column]) for numbers in _REFUSED.values())]
    # Each is an operation, how far to jump if it holds and if not, and its operand.
    program = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 0, len(tests) + 2, processor), (_LOAD, 0, 0, 0)]
    program += [(test, len(tests) - index, 0, number) for index, (test, number) in enumerate(tests)]
    program += [(_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _REFUSE)]
    return b"".join(struct.pack("HBBI", *step) for step in program)
