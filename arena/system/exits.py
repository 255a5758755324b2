"""What an exit status means. As in `subprocess`, a negative one is a signal; Windows has codes of its own instead."""

import signal

# These numbers are the same on every Unix, and Windows has no names for the first and the third.
_SIGHUP = 1
_SIGINT = 2
_SIGKILL = 9
_SIGTERM = 15
KILLED = -_SIGKILL
_ENDED_BY_CTRL_C = 0xC000013A
_ENDED_BY_LOGOFF = 0x40010004
_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000139: "a DLL of the wrong version",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort, or an overrun buffer",
    _ENDED_BY_CTRL_C: "Ctrl-C",
}


def exit_words(status: int | None) -> str:
    """Completes the sentence "The process …". None is a process that we killed."""
    if status is None:
        return "was still running, and the referee killed it"
    if status in _WINDOWS_CRASHES:
        return f"was ended by {_WINDOWS_CRASHES[status]} (status 0x{status:X})"
    if status >= 0:
        return f"exited with status {status}"
    names = {member.value: member.name for member in signal.Signals}
    return f"was killed by {names.get(-status, f'signal {-status}')}"


def may_be_a_shutdown(status: int | None) -> bool:
    """Whether the machine may have ended the process. A shutdown ends every process, in no set order."""
    signals = (_SIGHUP, _SIGINT, _SIGKILL, _SIGTERM)
    # A shell reports a signal as 128 plus its number.
    by_signal = any(status in (-number, 128 + number) for number in signals)
    return by_signal or status in (_ENDED_BY_CTRL_C, _ENDED_BY_LOGOFF)
