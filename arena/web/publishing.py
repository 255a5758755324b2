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
    """Returns the number of pages."""
    manifest = target / _MANIFEST
    if target.exists() and not manifest.exists() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise WrongCall(f"{target} holds other files. Name a new or empty folder.")
    before = set(manifest.read_text().split()) if manifest.exists() else set()
    with Ladder(folder) as ladder:
        analyst = Analyst(ladder.store, folder)
        entries = analyst.entries()
        latest = {
            each["match"]
            for each in analyst.history(MatchFilter(), replays).results
            if ladder.store.replay(each["match"])
        }
        site = Site(ladder, entries, analyst, latest)
        paths = [*site.paths(), *(f"matches/{match}.{form}" for match in latest for form in ("html", "jsonl"))]
        target.mkdir(parents=True, exist_ok=True)
        manifest.write_text("\n".join(sorted(before.union(paths))))
        written = set()
        for path in paths:
            if text := site.page(path):
                (target / path).parent.mkdir(exist_ok=True)
                (target / path).write_text(text, "utf-8")
                written.add(path)
        if proof := proof_file(ladder):
            shutil.copyfile(proof, target / proof.name)
            written.add(proof.name)
    for path in before - written:
        if (target / path).resolve().is_relative_to(target.resolve()):
            (target / path).unlink(missing_ok=True)
    manifest.write_text("\n".join(sorted(written)))
    return sum(path.endswith(".html") for path in written)
