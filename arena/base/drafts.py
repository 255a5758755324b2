"""Writes a file so that a reader sees the old one or the new one, and never a part."""

import os
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: Path, lines: Iterable[str]) -> None:
    """Writes the lines to a draft beside the file, and then renames the draft."""
    # Several processes may write the same file at once.
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
