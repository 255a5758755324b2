"""Requirements, wherever the arena was installed."""

import os
import socket
import subprocess
import sys
import zipfile

import pytest

from arena.base.errors import MachineFailure
from arena.programs.manifest import read_manifest
from arena.programs.requirements import install_requirements
from tests.support import ROOT
from tests.support.making import write

INSTALL = """
import importlib.util, pathlib
from arena.programs.requirements import install_requirements
assert not importlib.util.find_spec("pip")
install_requirements(("waggle>=1",), pathlib.Path.cwd(), 60)
"""


@pytest.mark.slow
@pytest.mark.parametrize("with_uv", [True, False])
def test_a_python_without_pip_installs_them(tmp_path, with_uv):
    with zipfile.ZipFile(tmp_path / "waggle-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("waggle.py", "")
        wheel.writestr("waggle-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: waggle\nVersion: 1.0\n")
        wheel.writestr("waggle-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("waggle-1.0.dist-info/RECORD", "")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (tools := tmp_path / "tools").mkdir()
    if with_uv:
        # It stands in for uv with the pip of this Python, which takes the same arguments after the first seven.
        write(tools, {"uv": f'#!/bin/sh\n: > {tools}/used\nshift 7\nexec {sys.executable} -m pip install "$@"'})
        (tools / "uv").chmod(0o755)
    environment = {**os.environ, "PATH": str(tools), "PYTHONPATH": str(ROOT)}
    environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    subprocess.run([tmp_path / "venv/bin/python", "-c", INSTALL], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / ".requirements/waggle.py").exists()
    assert (tools / "used").exists() == with_uv


@pytest.mark.slow
def test_an_index_that_cannot_be_reached_is_not_the_bots_fault(tmp_path, monkeypatch):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"http://ann:secret@127.0.0.1:{never_listening.getsockname()[1]}/")
        monkeypatch.setenv("PIP_RETRIES", "1")
        with pytest.raises(MachineFailure, match="reaches a package index") as failure:
            install_requirements(("waggle",), tmp_path, 60)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_locked_file_from_windows_is_read(tmp_path, encoding):
    text = 'numpy==2.0.0 \\\r\n    --hash=sha256:ab\r\n    # via mine\r\ncolorama==0.4 ; sys_platform == "win32"\r\n'
    write(tmp_path, {"bot.toml": 'run = "x"\nrequirements = "all.txt"', "all.txt": text.encode(encoding)})
    assert read_manifest(tmp_path).requirements == ("numpy==2.0.0", 'colorama==0.4 ; sys_platform == "win32"')
