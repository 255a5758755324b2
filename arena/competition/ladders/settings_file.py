"""Reads and writes `ladder.toml`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.base.files import read_toml
from arena.competition.ladders.settings import Effect, Settings, keys, keys_with, settings_from
from engine.fields import FieldError, check_version, known_keys
from engine.game import Json

VERSION = 1


@contextmanager
def typed_settings(path: Path) -> Iterator[Json]:
    """Yields the file's values as they were typed. A `FieldError` in the block is reported with the file's name."""
    with read_toml(path) as document:
        check_version(document, VERSION)
        fields = known_keys(document, ["version", *keys()])
        if "game" not in fields:
            raise FieldError("game", "missing. Put back the line that names the ladder's game.")
        yield fields


def read_settings(path: Path) -> Settings:
    with typed_settings(path) as fields:
        return settings_from(fields, path.parent.resolve())


def settings_text(settings: Settings) -> str:
    """The whole file, with a comment on each key."""
    lines = [
        "# The settings of this ladder. Results from before and after a change are rated together.",
        f"version = {VERSION}",
    ]
    for effect in Effect:
        lines += ["", f"### A change to the following keys takes effect {effect.value}."]
        for name in keys_with(effect):
            key = keys()[name]
            lines += ["", f"# {key.meaning}", key.kind.line(name, getattr(settings, name))]
    return "\n".join(lines) + "\n"
