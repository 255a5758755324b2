"""The organizer's one way to take a bot out of a tournament."""

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN, PROOF
from arena.competition.tournament.explaining import ruling_text
from arena.competition.tournament.folder import read_charter
from arena.system.commands import command_line
from ladder.tournaments import NotAllowed, stored


def disqualify(ladder: Ladder, name: str, reason: str) -> str:
    """Stores the decision, and returns it as everyone will see it."""
    plan = read_charter(ladder.path).plan
    try:
        ruling = stored.disqualify(plan, ladder.store, ladder.known(name), reason.strip())
    except NotAllowed as error:
        raise WrongCall(f"Nothing was changed: {error}.") from None
    (ladder.path / PROOF).unlink(missing_ok=True)
    return ruling_text(plan, ruling)


def refuse_in_tournament(ladder: Ladder, name: str, *, undo: bool) -> None:
    """Refuses `retire` and `void` in a tournament, since they would leave no trace in its proof."""
    if not (ladder.path / PLAN).exists():
        return
    if ladder.known(name) in _disqualified(ladder):
        raise WrongCall(f"{name} is disqualified, and that is final. To let it play, make a new tournament.")
    if not undo:
        raise WrongCall(
            f"{ladder.path} is a tournament, so taking a bot out needs a public reason. Use: {_command(ladder, name)}"
        )


def half_removed(ladder: Ladder) -> str | None:
    """Complains of a bot that is marked as retired or void, though the tournament still counts it."""
    disqualified = _disqualified(ladder)
    for name, listing in ladder.store.bots().items():
        if name in disqualified or not (listing.retired or listing.voided):
            continue
        state = "void" if listing.voided else "retired"
        undo = ["void", "--undo"] if listing.voided else ["restore"]
        return (
            f"{name} is marked as {state}, which does not take it out of a tournament.\n"
            f"To take it out: {_command(ladder, name)}\n"
            f"To keep it in: {command_line(['arena', 'ladder', *undo, str(ladder.path), name])}"
        )
    return None


def _disqualified(ladder: Ladder) -> set[str]:
    return {each.bot for each in stored.disqualifications(ladder.store)}


def _command(ladder: Ladder, name: str) -> str:
    return command_line(["arena", "tournament", "disqualify", str(ladder.path), name, "--reason", "TEXT"])
