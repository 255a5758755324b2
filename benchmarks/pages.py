"""Measures a view of a web page on a large ladder: the first after a fit, beside those that follow.

An argument names a ladder to use in place of a generated one.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from arena.competition.analysis.analyst import Analyst
from arena.competition.ladders.folder import Ladder
from arena.web.site import Site
from benchmarks.generated import build_ladder

BOTS = 1000
MATCHES = 200_000
VIEWS = 15


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def measure(folder: Path) -> dict[str, float]:
    """Returns the median processor time of each kind of view."""
    with Ladder(folder) as ladder:
        analyst = Analyst(ladder.store, folder)
        entries = analyst.entries()
        site = Site(ladder, entries, analyst)
        bot_pages = [f"bots/{entry.listing.id}.html" for entry in entries[:VIEWS]]

        def view(path: str) -> float:
            return milliseconds(lambda: site.page(path))

        # One view loads the templates, and a new fit then makes the site forget what it has worked out.
        view("index.html")
        analyst.entries()
        return {
            "the front page, first after a fit": view("index.html"),
            "the front page again": median(view("index.html") for _ in range(VIEWS)),
            "a bot's page, first after a fit": median(map(view, bot_pages)),
            "a bot's page again": median(map(view, bot_pages)),
        }


def main() -> None:
    if len(sys.argv) > 1:
        times = measure(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as name:
            build_ladder(Path(name), BOTS, MATCHES)
            times = measure(Path(name))
    for label, ms in times.items():
        print(f"{label:36} {ms:7.1f} ms")
    for page in ("the front page", "a bot's page"):
        ratio = times[f"{page}, first after a fit"] / times[f"{page} again"]
        print(f"{page}, first over again: {ratio:.1f}")


if __name__ == "__main__":
    main()
