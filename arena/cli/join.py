"""`arena join`: takes a seat at a server's table."""

from pathlib import Path

import click

from arena.cli import options


@click.command("join", short_help="Take a seat at a server's table, yourself or with a bot of your own.")
@click.argument("url")
@click.option("--name", default="guest", metavar="NAME", help="The name that the other players see.")
@click.option("--bot", shell_complete=options.complete_bot, help="Seat this bot, which runs on your machine.")
@click.option("--table", metavar="ID", help="Join this open table.")
@click.option(
    "--against", multiple=True, metavar="NAME", help="Open a table with this bot of the ladder. Give it again for more."
)
@click.option("--guests", type=click.IntRange(1, 6), metavar="N", help="Open a table for so many guests, you included.")
@click.option("--key", metavar="KEY", help="With --table: come back to the seat that you left.")
@click.option("--replay", type=options.FILE, help="Write the replay here.")
def command(
    url: str,
    name: str,
    bot: str | None,
    table: str | None,
    against: tuple[str, ...],
    guests: int | None,
    key: str | None,
    replay: Path | None,
) -> None:
    """Play an unrated match at URL. Without a table, a person gets the lobby, and a bot the best rivals."""
    from arena.base.terminal import warn
    from arena.client.client import Client
    from arena.client.guest import Guest, known_edition, open_table
    from arena.formats.kept_replays import ReplayFile
    from arena.programs.finding import prepare_bots
    from arena.reports.match import show_result

    client = Client(url)
    game = client.get("ladder")["game"]
    programs = prepare_bots([bot] if bot else [], game)
    if not bot:
        options.need_terminal("Playing needs a terminal. To seat a program, give --bot.")
    replay_file = click.get_current_context().with_resource(ReplayFile(replay)) if replay else None
    if not table and (bot or against or guests):
        table = open_table(client, list(against), guests or 1)
        if guests:
            warn(f"The others join with: arena join {url} --table {table}")
    guest = Guest(client, name, is_bot=bool(bot), table=table, key=key, edition=known_edition(game))
    if bot:
        from arena.client.guest_bot import play_with_bot

        play_with_bot(guest, programs[0])
    else:
        from arena.tui.app import run_screen
        from arena.tui.play.server_lobby import ServerLobbyScreen

        run_screen(lambda: ServerLobbyScreen(guest))
    if guest.record:
        if replay_file:
            replay_file.add(guest.record)
        show_result(guest.record)
    elif guest.key:
        warn(f"Your seat is kept for {guest.grace:g} s: arena join {url} --table {guest.table} --key {guest.key}")
