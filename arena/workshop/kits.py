"""Starter kits."""

from pathlib import Path

import bots
from arena.base.errors import WrongCall

_KITS = Path(bots.__file__).with_name("kits")
# The file with the function to edit, and the tool that the kit needs.
LANGUAGES = {
    "python": ("bot.py", None),
    "javascript": ("bot.mjs", "node"),
    "cpp": ("bot.cpp", "c++"),
    "java": ("Bot.java", "javac"),
    "rust": ("src/main.rs", "cargo"),
}


def create_bot(folder: Path, language: str, game: str) -> None:
    if not (_KITS / language / game).is_dir():
        raise WrongCall(f"There is no {language} kit for {game}. Start from the whole bot in protocol.md.")
    files = {
        folder / source.relative_to(kit): source.read_bytes()
        for kit in (_KITS / language / "common", _KITS / language / game)
        for source in kit.rglob("*")
        if source.is_file() and "__pycache__" not in source.parts
    }
    there = [path for path in folder.iterdir() if not path.name.startswith(".")] if folder.exists() else []
    if there and not _is_half_written(there, files):
        raise WrongCall(f"{folder} is not empty, and nothing in it was changed. Name a new folder.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _is_half_written(there: list[Path], files: dict[Path, bytes]) -> bool:
    """Whether these hold nothing but a part of the kit, as a killed `arena new` leaves them."""
    kit_folders = {path.parent for path in files}
    found = [inner for path in there for inner in (path.iterdir() if path in kit_folders else [path])]
    if not all(path in files and path.is_file() for path in found):
        return False
    written = {path: path.read_bytes() for path in found}
    return written != files and all(files[path].startswith(content) for path, content in written.items())
