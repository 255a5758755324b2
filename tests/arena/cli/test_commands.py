"""Every command can be loaded. Each imports its work only when it runs, so a failing import could hide."""

import importlib
import pkgutil

import click
import pytest
from click.testing import CliRunner

import arena
from arena.cli.main import arena as root


def paths_below(command, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from paths_below(command.get_command(context, name), (*path, name))


def test_every_command_has_help():
    for path in paths_below(root):
        result = CliRunner().invoke(root, [*path, "--help"])
        assert (result.exit_code, "Usage:" in result.output) == (0, True), path


@pytest.mark.slow
def test_every_module_imports():
    names = [each.name for each in pkgutil.walk_packages(arena.__path__, "arena.") if each.name != "arena.__main__"]
    assert "arena.server.app" in names
    for name in names:
        importlib.import_module(name)
