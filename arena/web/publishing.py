"""Writes a ladder's pages as a static site."""

import shutil
from pathlib import Path

from arena.base.errors import WrongCall
from arena.competition.analysis.analyst import Analyst
from arena.competition.analysis.questions import MatchFilter
from arena.competition.ladders.folder import Ladder
from arena.competition.tournament.proof import proof_file
from arena.web.site import Site

# Lists what we wrote, so that publishing again removes only our own old pages.
_MANIFEST = ".honey-arena-site"


def publish_site(folder: Path, target: Path, replays: int) -> int:
    """Writes the site into `target`, with the replays of so many latest matches. Returns the number of pages."""
    manifest = target / _MANIFEST
    if not manifest.exists() and _holds_visible_files(target):
        raise WrongCall(f"{target} holds other files. Name a new or empty folder.")
    published_before = set(manifest.read_text("utf-8").split()) if manifest.exists() else set()
    with Ladder(folder) as ladder:
        analyst = Analyst(ladder.store, folder)
        entries = analyst.entries()
        latest = analyst.history(MatchFilter(), replays).results
        matches = {result["match"] for result in latest if ladder.store.replay(result["match"])}
        site = Site(ladder, entries, analyst, matches)
        paths = site.paths()
        target.mkdir(parents=True, exist_ok=True)
        # If we are stopped halfway, the next run must still know all of these as ours.
        _write_manifest(manifest, published_before.union(paths))
        written = _write_pages(site, paths, target)
        proof = proof_file(ladder)
        if proof:
            shutil.copyfile(proof, target / proof.name)
            written.add(proof.name)
    _remove(published_before - written, target)
    _write_manifest(manifest, written)
    return sum(path.endswith(".html") for path in written)


def _holds_visible_files(folder: Path) -> bool:
    return folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir())


def _write_manifest(manifest: Path, paths: set[str]) -> None:
    manifest.write_text("\n".join(sorted(paths)), "utf-8")


def _write_pages(site: Site, paths: list[str], target: Path) -> set[str]:
    """Returns the paths that were written. A running ladder may have dropped a replay meanwhile."""
    written = set()
    for path in paths:
        text = site.page(path)
        if text:
            file = target / path
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, "utf-8")
            written.add(path)
    return written


def _remove(paths: set[str], target: Path) -> None:
    for path in paths:
        file = target / path
        # Whatever a manifest says, nothing outside the site is removed.
        if file.resolve().is_relative_to(target.resolve()):
            file.unlink(missing_ok=True)
