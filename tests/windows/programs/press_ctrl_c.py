"""Runs an `arena` command as in a terminal of its own, and presses Ctrl-C there once it has printed a line.

It prints all that the command printed, and exits with its status.
"""

import os
import signal
import subprocess
import sys

IN_OWN_CONSOLE = "--in-own-console"


def interrupt(words):
    command = [sys.executable, "-m", "arena", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, start_new_session=True) as arena:
        first_line = arena.stdout.readline()
        if sys.platform == "win32":
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            # This reaches every process of this console, and no other.
            os.kill(0, signal.CTRL_C_EVENT)
        else:
            os.killpg(arena.pid, signal.SIGINT)
        sys.stdout.buffer.write(first_line + arena.stdout.read())
    return arena.returncode


def main(words):
    if sys.platform != "win32":
        return interrupt(words)
    if words[0] == IN_OWN_CONSOLE:
        import ctypes

        # Whoever runs the tests may have turned Ctrl-C off for its descendants.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        return interrupt(words[1:])
    again = [sys.executable, __file__, IN_OWN_CONSOLE, *words]
    done = subprocess.run(again, input=b"", capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
    sys.stdout.buffer.write(done.stdout)
    sys.stderr.buffer.write(done.stderr)
    return done.returncode


sys.exit(main(sys.argv[1:]))
