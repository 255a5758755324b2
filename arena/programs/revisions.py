"""Finds a bot as it was at a git revision. The files go into our cache, so the repository is only ever read."""

import hashlib
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.base.errors import WrongCall
from arena.base.plain_text import plain
from arena.base.terminal import warn
from arena.programs.contents import MAX_FILES, require_within_limits
from arena.programs.snapshots import draft_in_cache
from arena.system.commands import find_program
from arena.system.files import rename
from engine.fields import quoted

# A bot may use files from elsewhere in its repository, so all of it is written out, unless it is larger than this.
_LARGEST_WHOLE_REPOSITORY = 256 << 20
_SHORT_COMMIT = 7
# With these settings git would write into the repository, or start a background process for it.
_READ_ONLY = ("-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.sparseCheckout=false")
# In a git hook, these are set for the hook's own repository.
_HOOKS_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


class Revision(NamedTuple):
    """Where the earlier form of a folder or a file lies, and the first characters of its commit's hash."""

    path: Path
    commit: str


class _Entry(NamedTuple):
    """One file of a commit. Its path starts at the top of the repository."""

    path: str
    size: int
    is_submodule: bool


class _GitFailed(WrongCall):
    """git has refused. The message is its own first line."""


def at_revision(path: Path, revision: str) -> Revision:
    """`revision` is anything that git takes for a commit, such as HEAD~2, a tag or a hash."""
    if not find_program("git"):
        raise WrongCall(f"{path}@{revision} needs git, which is not installed. Install it, or name a copy of the bot.")
    real = path.resolve()
    top = _top_of_repository(real if real.is_dir() else real.parent, path)
    commit = _commit_named(top, revision)
    inner = real.relative_to(top)
    entries = _entries_of(top, commit)
    own = [entry for entry in entries if Path(entry.path).is_relative_to(inner)]
    if not own:
        raise WrongCall(f"{path} is not in the commit {revision}. Commit it first, or name another revision.")
    require_within_limits(path, len(own), sum(entry.size for entry in own))
    is_small = len(entries) <= MAX_FILES and sum(entry.size for entry in entries) <= _LARGEST_WHOLE_REPOSITORY
    wanted = entries if is_small else own
    with draft_in_cache("revisions") as draft:
        # Each bot has a copy of its own, since it is built there.
        kept = draft.with_name(f"{commit[:16]}-{hashlib.sha256(os.fsencode(inner)).hexdigest()[:8]}")
        if not kept.exists():
            _warn_of_submodules(own)
            _write_out(top, commit, wanted, draft)
            rename(draft / "files", kept)
        os.utime(kept)
    return Revision(kept / inner, commit[:_SHORT_COMMIT])


def _top_of_repository(folder: Path, typed: Path) -> Path:
    try:
        top = _git(folder, "rev-parse", "--show-toplevel")
    except _GitFailed as error:
        raise WrongCall(f"git finds no repository around {typed} ({error}). Name a copy of the bot instead.") from None
    return Path(top.rstrip("\r\n")).resolve()


def _commit_named(top: Path, revision: str) -> str:
    # git would take a leading dash for an option.
    if revision and not revision.startswith("-"):
        with suppress(_GitFailed):
            return _git(top, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}").strip()
    raise WrongCall(
        f"The repository {top} has no commit {quoted(revision)}. "
        "After the @, give HEAD, a branch, a tag, or a hash from: git log --oneline"
    )


def _entries_of(top: Path, commit: str) -> list[_Entry]:
    entries = []
    for line in _git(top, "ls-tree", "-r", "-z", "--long", commit).split("\0")[:-1]:
        facts, _, path = line.partition("\t")
        _mode, kind, _hash, size = facts.split()
        entries.append(_Entry(path, int(size) if size.isdecimal() else 0, is_submodule=kind == "commit"))
    return entries


def _warn_of_submodules(entries: list[_Entry]) -> None:
    for entry in entries:
        if entry.is_submodule:
            warn(f"{plain(entry.path)} is a git submodule, which stays empty in the earlier revision.")


def _write_out(top: Path, commit: str, entries: list[_Entry], scratch: Path) -> None:
    """Writes those files into `scratch/files`, by way of an index of our own, which leaves the repository's alone."""
    index = scratch / "index"
    prefix = f"--prefix={(scratch / 'files').as_posix()}/"
    paths = "".join(f"{entry.path}\0" for entry in entries)
    try:
        _git(top, "read-tree", commit, index=index)
        _git(top, "checkout-index", prefix, "-z", "--stdin", index=index, stdin=paths)
    except _GitFailed as error:
        raise WrongCall(f"git could not write out the commit {commit[:_SHORT_COMMIT]}: {error}.") from None


def _git(folder: Path, *words: str, index: Path | None = None, stdin: str = "") -> str:
    """Runs git in that folder, and returns what it prints."""
    environment = {name: value for name, value in os.environ.items() if name not in _HOOKS_VARIABLES}
    if index:
        environment["GIT_INDEX_FILE"] = str(index)
    command = [find_program("git") or "git", *_READ_ONLY, *words]
    done = subprocess.run(
        command, cwd=folder, env=environment, input=os.fsencode(stdin), capture_output=True, check=False
    )
    if done.returncode:
        complaint = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0]
        raise _GitFailed(complaint.removeprefix("fatal: "))
    return os.fsdecode(done.stdout)
