"""What the organizer's `invite`, `revoke` and `entrants` do."""

from typing import NamedTuple

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.programs.manifest import check_name
from engine.fields import FieldError
from ladder.entrants import Entrants, Refused
from ladder.names import Names


class Invitation(NamedTuple):
    """An entrant's new token, and what the organizer should know about it."""

    token: str
    warnings: list[str]


class EntrantRow(NamedTuple):
    """One entrant, as `arena ladder entrants` lists them."""

    name: str
    token: str
    bots_in_play: str


def invite(ladder: Ladder, typed: str) -> Invitation:
    """Makes a token, which takes the place of any earlier one."""
    entrants = Entrants(ladder.store)
    try:
        name = check_name(typed, "NAME")
        had_a_token = entrants.names().get(name)
        token = entrants.invite(name)
    except (FieldError, Refused) as error:
        raise WrongCall(str(error)) from None
    warnings = []
    if had_a_token:
        warnings.append(
            f"{name} was invited before. This token opens the same account, and the earlier one no longer works."
        )
    bot_name = Names(ladder.store).usual_bot_name(name)
    if bot_name != name:
        warnings.append(
            f"Someone else's bot is named {name}, so this entrant's bot is named {bot_name} unless they choose a name."
        )
    return Invitation(token, warnings)


def revoke(ladder: Ladder, typed: str) -> str:
    """Stops an entrant's token, and returns their name as the ladder spells it."""
    name = Names(ladder.store).entrant(typed)
    if not name:
        raise WrongCall(f"{ladder.path} has no entrant {typed}. `arena ladder entrants` lists them.")
    Entrants(ladder.store).revoke(name)
    return name


def entrant_rows(ladder: Ladder) -> list[EntrantRow]:
    owners = ladder.owners()
    playing = ladder.playing()
    rows = []
    for name, token_works in Entrants(ladder.store).names().items():
        bots = [bot for bot in playing if owners.get(bot) == name]
        rows.append(EntrantRow(name, "good" if token_works else "revoked", ", ".join(bots)))
    return rows
