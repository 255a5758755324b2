"""The few calls of Windows that neither Python nor psutil offers, with their exact types."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "win32" or not TYPE_CHECKING

import ctypes
from functools import cache

_HANDLE = ctypes.c_void_p
_BOOL = ctypes.c_int32
_DWORD = ctypes.c_uint32
_POINTER = ctypes.c_void_p

# For each function: the type of its result, and then those of its arguments.
_SIGNATURES = {
    "AssignProcessToJobObject": (_BOOL, _HANDLE, _HANDLE),
    "CloseHandle": (_BOOL, _HANDLE),
    "CreateEventW": (_HANDLE, _POINTER, _BOOL, _BOOL, ctypes.c_wchar_p),
    "CreateJobObjectW": (_HANDLE, _POINTER, ctypes.c_wchar_p),
    "GetCurrentProcess": (_HANDLE,),
    "OpenEventW": (_HANDLE, _DWORD, _BOOL, ctypes.c_wchar_p),
    "OpenProcess": (_HANDLE, _DWORD, _BOOL, _DWORD),
    "QueryInformationJobObject": (_BOOL, _HANDLE, ctypes.c_int, _POINTER, _DWORD, _POINTER),
    "SetConsoleCtrlHandler": (_BOOL, _POINTER, _BOOL),
    "SetErrorMode": (_DWORD, _DWORD),
    "SetInformationJobObject": (_BOOL, _HANDLE, ctypes.c_int, _POINTER, _DWORD),
    "TerminateJobObject": (_BOOL, _HANDLE, _DWORD),
}


@cache
def kernel32() -> ctypes.CDLL:
    library = ctypes.WinDLL("kernel32", use_last_error=True)
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype = result
        function.argtypes = arguments
    return library


def checked(result: int | None) -> int:
    """Returns the result of a call, or raises the OSError that Windows gave for it."""
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


@cache
def use_fine_timers() -> None:
    """Lets this process wake every millisecond. At Windows' usual 15.6 ms, a bot's clock would be read too seldom."""
    ctypes.WinDLL("winmm").timeBeginPeriod(1)
