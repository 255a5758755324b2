"""The names in a ladder's folder."""

from pathlib import Path

from arena.base.errors import WrongCall

SETTINGS = "ladder.toml"
CARDS = "cards.toml"
DATABASE = "ladder.sqlite"
SNAPSHOTS = "bots"
INCOMING = "incoming"
# Only a tournament has these.
PLAN = "tournament.json"
SECRET = "seed.secret"
PROOF = "proof.jsonl"


def database_in(folder: Path) -> Path:
    if (folder / DATABASE).is_file():
        return folder / DATABASE
    if (folder / SETTINGS).exists():
        raise WrongCall(f"{folder} has lost its {DATABASE}. Restore it from a backup.")
    raise WrongCall(f"{folder} is not a ladder: it has no {SETTINGS}. Make one with: arena ladder init DIR")
