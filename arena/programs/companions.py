"""Finds the files that a script or a program names, by reading it. A name that it computes is not found."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from arena.programs.contents import is_litter, is_virtualenv
from arena.programs.products import SOURCE_SUFFIXES
from arena.programs.scripts import INTERPRETERS, is_compiled_program, is_shell_text, shebang

_MOST_BYTES = 16 << 20
_MOST_NAMES = 20_000
_QUOTED = re.compile(r"""(?=(["'`])([^"'`\n]{1,200})\1)""")
# A bare word in quotes, such as "data", is taken for a name only on a line that deals with files.
_DEALS_WITH_FILES = re.compile(r"open|path|dir|file|require|import|from|load|glob", re.IGNORECASE)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import|import[ \t]+([\w., \t]+))", re.MULTILINE)
_COMMENT = re.compile(r"[ \t]*(#|//|--)")


def companions_of(script: Path) -> dict[Path, Path]:
    """Maps each name in the script that leads somewhere, from its folder or the current one, to where it leads."""
    found = {}
    for name in sorted(set(_names_in(script)))[:_MOST_NAMES]:
        relative = Path(os.path.normpath(name))
        if relative.is_absolute() or relative.name in ("", "..") or any(map(is_litter, relative.parts)):
            continue
        for folder in (script.parent, Path.cwd()):
            path = Path(os.path.normpath(folder / relative))
            exists = os.path.isfile(path) or (os.path.isdir(path) and not is_virtualenv(path))
            if exists and not script.is_relative_to(path):
                found[relative] = path
                break
    return found


def _names_in(script: Path) -> Iterator[str]:
    """Yields whatever in the file could be another file's name. Each kind of file is read in its own way."""
    with script.open("rb") as file:
        content = file.read(_MOST_BYTES)
    suffix = script.suffix.lower()
    text = content.decode("utf-8-sig", "replace")
    if suffix == ".class":
        yield from (f"{word}.class" for word in re.findall(r"[\w$]+", text, re.ASCII))
    if is_compiled_program(content) or suffix == ".class":
        names = (word for word in re.findall(r"[\w./-]+", text, re.ASCII) if "." in word[1:])
        # A compiler writes into a program what it was made from.
        yield from (name for name in names if os.path.splitext(name)[1].lower() not in (*SOURCE_SUFFIXES, ".o", ".mod"))
    elif is_shell_text(script, content):
        code = "\n".join(line for line in text.splitlines() if not _COMMENT.match(line))
        yield from (word.lstrip("/") for word in re.findall(r"[\w./-]+", code) if "." in word or "/" in word)
    elif (suffix in INTERPRETERS and suffix != ".jar") or shebang(content):
        yield from _quoted_names(text, suffix)
        yield from _python_modules(text, script.parent)
        if suffix.endswith("js") and _uses_packages(text, script.parent):
            yield "node_modules"


def _quoted_names(text: str, suffix: str) -> Iterator[str]:
    """Yields the strings of a script that look like files' names."""
    for line in text.splitlines():
        if _COMMENT.match(line):
            continue
        deals_with_files = _DEALS_WITH_FILES.search(line)
        for _, quoted in _QUOTED.findall(line):
            # As in dirname + "/weights.json", or f"{here}/weights.json".
            name = quoted.rpartition("}")[2].lstrip("/")
            if "\0" not in name and (deals_with_files or "." in name):
                yield name
                if "require" in line:
                    yield name + suffix


def _python_modules(text: str, folder: Path) -> Iterator[str]:
    for origin, imported in _IMPORT.findall(text):
        for module in [origin] if origin else imported.split(","):
            top = re.split(r"[\s.]", module.strip())[0]
            if top and os.path.isfile(folder / f"{top}.py"):
                yield f"{top}.py"
            elif top and os.path.isdir(folder / top) and _is_package(folder / top):
                yield top


def _is_package(folder: Path) -> bool:
    """Whether Python could import the folder. A bot's folder that happens to be called `random` is not meant."""
    return any(folder.glob("*.py")) and not (folder / "bot.toml").exists()


def _uses_packages(text: str, folder: Path) -> bool:
    packages = re.findall(r"""(?:require\(|from |import )["']([\w@][\w./@-]{0,200})["']""", text)
    return any(os.path.isdir(folder / "node_modules" / package.split("/")[0]) for package in packages)
