"""The `arena ladder` commands that an organizer needs once a contest is under way."""

from pathlib import Path

import click

from arena.base.errors import WrongCall
from arena.cli import options
from engine.fields import FieldError

_as_entrant = click.option("--entrant", "as_entrant", is_flag=True, help="NAME is an entrant: take all their bots.")


@click.command()
@options.ladder_folder
@click.argument("name")
@_as_entrant
@click.option("--undo", is_flag=True, help="The same as restore.")
def retire(folder: Path, name: str, as_entrant: bool, undo: bool) -> None:
    """Stop pairing the bot NAME, or one version, such as NAME@2. Its results and its rating stay."""
    from arena.base.terminal import say
    from arena.competition.ladders import rulings
    from arena.competition.ladders.folder import Ladder
    from arena.competition.tournament.disqualifying import refuse_in_tournament

    with Ladder(folder) as ladder:
        refuse_in_tournament(ladder, name, undo=undo)
        ruling = rulings.restore if undo else rulings.retire
        say("\n".join(ruling(ladder, name, as_entrant=as_entrant)))


@click.command()
@options.ladder_folder
@click.argument("name")
@_as_entrant
@click.pass_context
def restore(context: click.Context, folder: Path, name: str, as_entrant: bool) -> None:
    """Let a retired or benched bot play again."""
    context.invoke(retire, folder=folder, name=name, as_entrant=as_entrant, undo=True)


@click.command()
@options.ladder_folder
@click.argument("name")
@_as_entrant
@click.option("--undo", is_flag=True, help="Count its matches again.")
def void(folder: Path, name: str, as_entrant: bool, undo: bool) -> None:
    """Take the bot NAME, and every match that it played, out of the ratings. Nothing is deleted.

    NAME means all its versions, and those to come. NAME@1 or NAME@2 means just one.
    """
    from arena.base.terminal import say
    from arena.competition.ladders import rulings
    from arena.competition.ladders.folder import Ladder
    from arena.competition.tournament.disqualifying import refuse_in_tournament

    with Ladder(folder) as ladder:
        refuse_in_tournament(ladder, name, undo=undo)
        say("\n".join(rulings.void(ladder, name, as_entrant=as_entrant, undo=undo)))


@click.command()
@options.ladder_folder
@click.argument("name", required=False)
@click.argument("elo", type=click.IntRange(-100_000, 100_000), default=1500)
def anchor(folder: Path, name: str | None, elo: int) -> None:
    """Hold the bot NAME at ELO, so that ratings do not drift as the pool changes. Without NAME, the average is 1500."""
    from arena.base.terminal import say
    from arena.competition.ladders.folder import Ladder

    with Ladder(folder) as ladder:
        name = name and ladder.known(name)
        if name and ladder.store.bots()[name].voided:
            raise WrongCall(f"{name} is void, so it has no rating to hold. Choose another anchor.")
        ladder.store.set_anchor(name, elo)
    say(f"{name} is held at {elo}." if name else "The rated bots average 1500.")


@click.command()
@options.ladder_folder
@click.argument("name")
def invite(folder: Path, name: str) -> None:
    """Print a token for the entrant NAME, once. It takes the place of any earlier one."""
    from arena.base.terminal import warn
    from arena.competition.ladders.folder import Ladder
    from arena.programs.manifest import check_name
    from ladder.entrants import Entrants, Refused
    from ladder.names import Names

    with Ladder(folder) as ladder:
        entrants = Entrants(ladder.store)
        try:
            name = check_name(name, "NAME")
            had_a_token = entrants.names().get(name)
            print(entrants.invite(name))
        except (FieldError, Refused) as error:
            raise WrongCall(str(error)) from None
        bot_name = Names(ladder.store).usual_bot_name(name)
    if had_a_token:
        warn(f"{name} was invited before. This token opens the same account, and the earlier one no longer works.")
    if bot_name != name:
        warn(
            f"Someone else's bot is named {name}, so this entrant's bot is named {bot_name} unless they choose a name."
        )


@click.command()
@options.ladder_folder
@click.argument("name")
def revoke(folder: Path, name: str) -> None:
    """Stop the token of the entrant NAME. Its bots play on."""
    from arena.base.terminal import say
    from arena.competition.ladders.folder import Ladder
    from ladder.entrants import Entrants
    from ladder.names import Names

    with Ladder(folder) as ladder:
        if not (spelt := Names(ladder.store).entrant(name)):
            raise WrongCall(f"{folder} has no entrant {name}. `arena ladder entrants` lists them.")
        Entrants(ladder.store).revoke(spelt)
    say(f"The token of {spelt} no longer works.")


@click.command()
@options.ladder_folder
def entrants(folder: Path) -> None:
    """List the entrants, with their bots in play."""
    from arena.base.terminal import show_table
    from arena.competition.ladders.folder import Ladder
    from ladder.entrants import Entrants

    with Ladder(folder) as ladder:
        owners, playing = ladder.owners(), ladder.playing()
        rows = [
            [name, "good" if good else "revoked", ", ".join(bot for bot in playing if owners.get(bot) == name)]
            for name, good in Entrants(ladder.store).names().items()
        ]
    show_table(headers := ("Entrant", "Token", "In play"), rows, left=headers)


@click.command()
@options.ladder_folder
@click.argument("target", type=options.FOLDER)
def backup(folder: Path, target: Path) -> None:
    """Copy the ladder to the new folder TARGET, also while it runs."""
    from arena.base.plain_text import counted
    from arena.base.terminal import say
    from arena.competition.ladders.backup import back_up
    from arena.competition.ladders.folder import Ladder

    with Ladder(folder) as ladder:
        say(f"{target} is a ladder with {counted(back_up(ladder, target), 'match')}.")


@click.command()
@options.ladder_folder
@click.argument("site", type=options.FOLDER)
@click.option(
    "--replays", type=click.IntRange(0), default=300, show_default=True, help="How many of the latest to include."
)
def publish(folder: Path, site: Path, replays: int) -> None:
    """Write the leaderboard, the bots' pages and replays to SITE, as a static web site."""
    from arena.base.terminal import say
    from arena.web.publishing import publish_site

    say(f"Wrote {publish_site(folder, site, replays):,} pages. Open {site / 'index.html'}.")


COMMANDS = (retire, restore, void, anchor, invite, revoke, entrants, backup, publish)
