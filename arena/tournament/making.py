"""Makes a tournament's folder, from a plan file or from a ladder's best bots."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.errors import WrongCall
from arena.ladders.fitted import refit
from arena.ladders.folder import Ladder, create_ladder
from arena.ladders.layout import CARDS, SNAPSHOTS
from arena.ladders.settings import Settings, parse_players
from arena.matches import fresh_seed
from arena.programs.contents import remove_tree
from arena.programs.finding import find_bot
from arena.tournament.folder import Charter, drawn, write_charter
from arena.tournament.plan_file import plan_from, read_plan_file
from engine.fields import FieldError
from engine.game import Json
from ladder.entrants import Entrants
from ladder.tournaments import Plan


def from_file(folder: Path, path: Path, secret: str | None) -> None:
    plan, shuffle, texts, settings, cards = read_plan_file(path)
    bots = {name: find_bot(text, settings.game) for name, text in texts.items()}
    with _founding(folder, plan, shuffle, settings, cards, secret) as ladder:
        for name, bot in bots.items():
            ladder.add(bot, name)


def from_ladder(folder: Path, source: Path, top: int, flags: Json, secret: str | None) -> None:
    """Seeded by rating. Each entrant is there once, with its best bot in play."""
    with Ladder(source) as ladder:
        playing, owners = ladder.playing(), ladder.owners()
        best: dict[tuple[bool, str], str] = {}
        for each in refit(source, ladder.store).standings:
            if each.bot in playing:
                best.setdefault((each.bot in owners, owners.get(each.bot, each.bot)), each.bot)
        try:
            players = parse_players(
                flags.get("players", ladder.settings.players[0]), ladder.ruleset.load().table_sizes, "--players"
            )
            settings = replace(ladder.settings, players=players)
            plan = plan_from({"title": folder.resolve().name[:40], **flags}, tuple(best.values())[:top], settings)
        except FieldError as error:
            raise WrongCall(str(error)) from None
    with _founding(folder, plan, flags.get("shuffle", False), settings, source / CARDS, secret) as cup:
        for name in plan.bots:
            shutil.copytree(
                source / SNAPSHOTS / playing[name],
                cup.path / SNAPSHOTS / playing[name],
                symlinks=True,
                dirs_exist_ok=True,
            )
            if owner := owners.get(name):
                Entrants(cup.store).invite(owner)
                Entrants(cup.store).revoke(owner)
            cup.store.add_bot(name, playing[name], owner)


@contextmanager
def _founding(
    folder: Path, plan: Plan, shuffle: bool, settings: Settings, cards: Path | None, secret: str | None
) -> Iterator[Ladder]:
    """Add the bots in the block. If that fails, nothing is left."""
    if folder.exists():
        raise WrongCall(f"{folder} exists. Name a new folder.")
    secret = secret.strip() if secret else fresh_seed()
    try:
        # Anyone must be able to verify every match, so no replay is dropped.
        create_ladder(folder, replace(settings, replays=0), cards)
        with Ladder(folder) as ladder:
            yield ladder
            charter = Charter(drawn(plan, secret) if shuffle else plan, "", shuffle, ladder.ruleset.digest)
        write_charter(folder, charter.sealed_with(secret), secret)
    except BaseException:
        remove_tree(folder)
        raise
