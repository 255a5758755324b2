"""Refuses to play a tournament under other settings than those that it began with."""

import json
from collections.abc import Iterator

from arena.base.durations import format_duration
from arena.base.errors import ArenaError
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import CARDS, SETTINGS
from arena.competition.tournament.charter import Charter, Conditions
from arena.competition.tournament.folder import read_sealed_rules
from arena.formats.stored import StoredLimits
from ladder.tournaments import stored

_MOST_DIFFERENCES = 5


def check_settings(ladder: Ladder, charter: Charter) -> None:
    """Raises if the mode, the clocks or the cards have been edited, and says what to put back."""
    sealed = charter.conditions
    rules = read_sealed_rules(ladder.path)
    matches = stored.match_ids(ladder.store) if sealed is None else {}
    if matches:
        # Version 1 seals no clocks, but its proof needs every match to have those of the first.
        first = ladder.replay(next(iter(matches.values())))
        sealed = Conditions(first.ruleset.game, first.ruleset.mode, first.limits)
        rules = json.loads(first.ruleset.rules_json)
    if sealed:
        _check_conditions(ladder, sealed)
    if charter.conditions and ladder.settings.replays:
        raise ArenaError(f"{ladder.path / SETTINGS}: replays: the proof needs every replay. Put back replays = 0")
    if ladder.ruleset.digest != charter.rules_sha256:
        differences = list(_differences(rules, json.loads(ladder.ruleset.rules_json), "")) if rules else []
        details = f": {'; '.join(differences[:_MOST_DIFFERENCES])}" if differences else ""
        raise ArenaError(
            f"{ladder.path / CARDS}: these are not the cards that were announced. Put the old ones back{details}."
        )


def _check_conditions(ladder: Ladder, sealed: Conditions) -> None:
    settings = ladder.settings
    wanted = _as_settings(sealed)
    found = _as_settings(Conditions(settings.game, settings.mode, settings.limits))
    changed = [key for key in wanted if wanted[key] != found[key]]
    if changed:
        lines = " and ".join(f"{key} = {_as_toml(wanted[key])}" for key in changed)
        raise ArenaError(
            f"{ladder.path / SETTINGS}: {', '.join(changed)}: a tournament keeps the mode and the clocks that it "
            f"began with. Put back {lines}, or make a new tournament."
        )


def _as_settings(conditions: Conditions) -> dict[str, object]:
    return {"game": conditions.game, "mode": conditions.mode, **StoredLimits.document(conditions.limits)}


def _as_toml(value: object) -> str:
    return json.dumps(format_duration(value) if isinstance(value, float) else value)


def _differences(sealed: object, found: object, place: str) -> Iterator[str]:
    """Yields each place at which two JSON values differ, with the value that was sealed."""
    if isinstance(sealed, dict) and isinstance(found, dict):
        for key in {**sealed, **found}:
            yield from _differences(sealed.get(key), found.get(key), f"{place}.{key}" if place else key)
    elif isinstance(sealed, list) and isinstance(found, list) and len(sealed) == len(found):
        for index, (before, after) in enumerate(zip(sealed, found, strict=True)):
            yield from _differences(before, after, f"{place}[{index}]")
    elif sealed != found:
        yield f"{place} was {'not there' if sealed is None else json.dumps(sealed, ensure_ascii=False)[:200]}"
