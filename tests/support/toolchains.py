"""This makes compilers and the JVM quicker, for tests that are not about the build that a kit ships with."""

import os
import shlex
import shutil


def skip_optimising(monkeypatch, folder):
    """From here on, C++ and Rust are built without optimisation, which is most of the time that a kit's build takes.

    It puts a script into `folder`. It has no effect in the sandbox, which has an environment of its own.
    """
    monkeypatch.setenv("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
    compiler = shutil.which("c++")
    if compiler:
        script = folder / "c++"
        # Of several -O flags, the last one counts.
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(compiler)} "$@" -O0\n')
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def start_java_quickly(monkeypatch):
    """Keeps the JVM to its first compiler. In a process that lives for a second, the other only burns a core."""
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
