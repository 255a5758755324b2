"""Gives a folder of its own to a bot that is a script or a command line."""

import json
import os
import re
from pathlib import Path

from arena.base.errors import WrongCall
from arena.programs.command_uses import words_typed
from arena.programs.companions import companions_of
from arena.programs.manifest import FILE_NAME, VERSION, shell_line
from arena.programs.sources import Links, SourceFile, Sources, source_file, sources_of
from arena.system.commands import find_program, is_installed

_CURE = f'Put the bot and its files in a folder, with a {FILE_NAME} like: run = "python3 bot.py"'
_FOLDER_OPTIONS = ("-cp", "-classpath", "--class-path")


def gather_loose(command: tuple[str, ...], trusted: bool) -> Sources:
    """The files that the command names, those that they name in turn, and a `bot.toml` that runs the copies.

    A stranger's script gets no file just for naming it, since it could name a rival's that lies beside it.
    """
    gatherer = _Gatherer(trusted)
    if shell_line(command) is None:
        run = gatherer.take_words(command)
    else:
        gatherer.take_shell_line(words_typed(command))
        run = list(command)
    gatherer.take_companions()
    manifest = f"version = {VERSION}\nrun = {json.dumps(run, ensure_ascii=False)}\n"
    # It has no time of its own, and any file that exists will do for one.
    made = SourceFile(Path(__file__), False, manifest.encode("utf-8", "backslashreplace"))
    gatherer.sources.files[Path(FILE_NAME)] = made
    return gatherer.sources


class _Gatherer:
    """Collects the files of a bot that has no folder."""

    def __init__(self, trusted: bool) -> None:
        self.sources = Sources()
        self._trusted = trusted

    def take_words(self, command: tuple[str, ...]) -> list[str]:
        """Takes the files that a command names, and returns it with each path replaced by that of its copy."""
        words = []
        for index, word in enumerate(command):
            before = command[index - 1] if index else ""
            if index == 0 and ("/" not in word or (len(command) > 1 and _is_interpreter(Path(word)))):
                words.append(Path(os.path.abspath(word)).as_posix() if "/" in word else word)
            elif before == "-m":
                self._take_where_it_is(word.partition(".")[0])
                self._take_where_it_is(f"{word}.py")
                words.append(word)
            elif before in _FOLDER_OPTIONS:
                words.append(":".join(self._take_argument(each, index) for each in word.split(":")))
            elif "=" in word and not os.path.exists(word):
                option, _, value = word.partition("=")
                words.append(f"{option}={self._take_argument(value, index)}")
            else:
                self._take_where_it_is(f"{word}.class")
                words.append(self._take_argument(word, index))
        return words

    def take_shell_line(self, words: list[str]) -> None:
        """A shell line cannot be rewritten safely. Its files are copied to where it will look for them."""
        for before, word in zip(["", *words], words, strict=False):
            if not re.fullmatch(r"[<>&]*>&?", before):
                self._take_where_it_is(word if os.path.exists(word) else word.rpartition("=")[2])

    def take_companions(self) -> None:
        """Takes the files that those taken so far name, and so on. For a stranger, it refuses instead."""
        named = list(self.sources.files)
        waiting = list(named)
        brought = []
        while waiting:
            relative = waiting.pop()
            script = self.sources.files[relative].path
            for name, path in companions_of(script).items():
                # What lies beside the script stays beside it, and what is in the current folder stays in that.
                is_beside = path == Path(os.path.normpath(script.parent / name))
                place = Path(os.path.normpath(relative.parent / name if is_beside else name))
                if place in self.sources.files or place in self.sources.folders or place.name.lower() == FILE_NAME:
                    continue
                if not self._trusted or place.parts[0] == "..":
                    raise WrongCall(f"{script.name} uses {name}, which would not come along. {_CURE}")
                self._take(path, place)
                brought.append(str(name))
                if path.is_file():
                    waiting.append(place)
                else:
                    waiting += [
                        each for each in self.sources.files if each.is_relative_to(place) and each.suffix == ".py"
                    ]
        if named:
            listed = ", ".join([*map(str, named[:5]), *brought[:5]])
            more = " and what they name" if len(named) > 5 or len(brought) > 5 else ""
            self.sources.notes.append(f"Copied only {listed}{more}. Does it need other files? {_CURE}")

    def _take_argument(self, word: str, index: int) -> str:
        """Takes a file into the top of the new folder, and returns the word that names it there."""
        path = Path(word)
        if not os.path.isfile(word):
            self._take_where_it_is(word)
            return word
        is_taken = Path(path.name) in self.sources.files or path.name.lower() == FILE_NAME
        name = f"{index}-{path.name}" if is_taken else path.name
        self._take(path.absolute(), Path(name))
        return f"./{name}"

    def _take_where_it_is(self, word: str) -> None:
        """Takes a file or a folder under the same relative path, if the word names one."""
        path = Path(word)
        if not word or not (os.path.isfile(word) or os.path.isdir(word)):
            return
        if not path.parts:
            raise WrongCall(f"The command uses the whole current folder, which would not come along. {_CURE}")
        if not path.is_absolute() and ".." not in path.parts:
            self._take(path.absolute(), path)
        elif not is_installed(path):
            self.sources.notes.append(f"{word} is outside the current folder, and does not come along. {_CURE}")

    def _take(self, path: Path, place: Path) -> None:
        if path.is_file():
            self.sources.files[place] = source_file(path)
            return
        inner = sources_of(path, Links.ALWAYS_FOLLOWED if self._trusted else Links.NEVER_FOLLOWED)
        self.sources.folders += [place, *(place / each for each in inner.folders)]
        self.sources.files |= {place / each: source for each, source in inner.files.items()}
        self.sources.links |= {place / each: target for each, target in inner.links.items()}
        self.sources.notes += inner.notes


def _is_interpreter(program: Path) -> bool:
    """Whether the program belongs to the machine. A bot that was built into a `bin` of the current folder does not."""
    if not is_installed(program):
        return False
    is_elsewhere = not Path(os.path.realpath(program)).is_relative_to(Path.cwd())
    return is_elsewhere or program.name.startswith("python") or find_program(program.name) is not None
