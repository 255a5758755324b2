"""Starter kits."""

import shutil
from pathlib import Path

import bots
from arena.errors import WrongCall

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
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise WrongCall(f"{folder} is not empty, and nothing in it was changed. Name a new folder.")
    if not (_KITS / language / game).is_dir():
        raise WrongCall(f"There is no {language} kit for {game}. Start from the whole bot in protocol.md.")
    for kit in (_KITS / language / "common", _KITS / language / game):
        for source in kit.rglob("*"):
            if source.is_file() and "__pycache__" not in source.parts:
                target = folder / source.relative_to(kit)
                target.parent.mkdir(parents=True, exist_ok=True)
                # Not its permissions: an installed copy may be read-only.
                shutil.copyfile(source, target)
