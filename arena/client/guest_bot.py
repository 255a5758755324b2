"""Has a bot on this machine play as a guest at a server's table."""

from contextlib import closing

import trio

from arena.base.errors import ArenaError
from arena.base.terminal import warn
from arena.client.guest import Guest
from arena.model.match import Limits
from arena.model.program import Program
from arena.referee.launching import open_launcher
from arena.reports.match import fault_evidence
from arena.system.signals import run_until_stopped
from arena.workshop.interview import Failed, Interview, open_interview
from engine.game import Json


def play_with_bot(guest: Guest, program: Program) -> None:
    """Returns when the match is over, with its record in `guest.record`."""
    guest.on_drop = lambda: warn(f"The connection dropped. Reconnecting, for up to {guest.grace:g} s.")
    try:
        with closing(guest):
            is_finished = run_until_stopped(lambda: _play(guest, program))
    except Failed as failure:
        evidence = fault_evidence(failure.fault, failure.log)
        raise ArenaError(f"{program.name} failed: {failure.fault.kind}\n{evidence}") from None
    if not is_finished:
        raise ArenaError("Stopped before the match was over.")


async def _play(guest: Guest, program: Program) -> None:
    # The server keeps the clocks.
    limits = Limits(clocked=False)
    async with open_launcher() as launcher, open_interview(launcher, program, limits) as bot:
        while True:
            message = await trio.to_thread.run_sync(guest.receive, abandon_on_cancel=True)
            if message["type"] == "result":
                return
            await _pass_on(message, bot, guest)


async def _pass_on(message: Json, bot: Interview, guest: Guest) -> None:
    """Gives the bot one of the server's messages, and sends back its reply if one is due."""
    # The number `n` is no part of the bot protocol, and the interview puts an `id` of its own in place of the server's.
    del message["n"]
    servers_id = message.get("id")
    if message["type"] == "start":
        await bot.start(message)
    elif message["type"] == "act":
        reply = await bot.act(message)
        guest.send({"id": servers_id, "action": reply.action, "note": reply.note})
    elif message["type"] == "end":
        bot.tell(message)
