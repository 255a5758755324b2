"""The small TOML file from which a tournament is made."""

from pathlib import Path

from arena.files import read_toml
from arena.ladders.settings import KEYS as LADDER_KEYS
from arena.ladders.settings import Settings, settings_from
from arena.programs.manifest import check_name
from engine.fields import FieldError, check_version, known_keys, one_of, quoted, true_or_false, whole_number
from engine.game import Json
from ladder.tournaments import FORMATS, MAX_MATCHES, Plan

VERSION = 1
MOST_BOTS = 512
_KEYS = ("title", "format", "turns", "rounds", "shuffle", "bots", "cards")


def read_plan_file(path: Path) -> tuple[Plan, bool, dict[str, str], Settings, Path | None]:
    """The plan, whether to shuffle its seeding, each name's BOT, the ladder's settings, and any card file."""
    with read_toml(path) as document:
        check_version(document, VERSION)
        fields = known_keys(document, (*_KEYS, *LADDER_KEYS))
        bots = _read_bots(fields.get("bots"), path.parent)
        settings = settings_from({"players": 2, **fields}, path.parent.resolve())
        plan = plan_from({"title": path.stem, **fields}, tuple(bots), settings)
        cards = path.parent / str(fields["cards"]) if "cards" in fields else None
        return plan, true_or_false(fields.get("shuffle", False), "shuffle"), bots, settings, cards


def plan_from(fields: Json, bots: tuple[str, ...], settings: Settings) -> Plan:
    if len(settings.players) > 1 or settings.players[0] < 2:
        raise FieldError("players", "a tournament has one table size, of two seats or more. Give one number.")
    [players] = settings.players
    if not players <= len(bots) <= MOST_BOTS:
        raise FieldError(
            "bots", f"a tournament at {players} seats needs {players} to {MOST_BOTS} bots, not {len(bots)}."
        )
    plan = Plan(
        check_name(fields["title"], "title"),
        one_of(fields.get("format", FORMATS[0]), FORMATS, "format"),
        bots,
        players,
        whole_number(fields.get("turns", 5), range(1, 10_001), "turns"),
        whole_number(fields.get("rounds", (len(bots) - 1).bit_length()), range(1, 101), "rounds"),
    )
    if plan.most_matches() > MAX_MATCHES:
        raise FieldError(
            "turns", f"that is {plan.most_matches():,} matches, over {MAX_MATCHES:,}. Lower it, or try swiss."
        )
    return plan


def _read_bots(listed: object, folder: Path) -> dict[str, str]:
    """A list of BOTs, or a table of names and BOTs. A path is taken from the file's own folder."""
    if isinstance(listed, list) and all(isinstance(each, str) for each in listed):
        pairs = [(Path(each).stem, each) for each in listed]
    elif isinstance(listed, dict) and all(isinstance(each, str) for each in listed.values()):
        pairs = list(listed.items())
    else:
        raise FieldError("bots", 'expected a list, like ["greedy", "my-bot"], or a table, like { ann = "ann/bot" }.')
    bots: dict[str, str] = {}
    for name, text in pairs:
        if (name := check_name(name, "bots")) in bots:
            raise FieldError("bots", f"two are named {quoted(name)}. Name them in a table, like {{ ann = 'ann/bot' }}.")
        bots[name] = (
            str((folder / text).absolute())
            if len(text) < 255 and "\0" not in text and (folder / text).exists()
            else text
        )
    return bots
