"""Seats a bot of this machine at a server's table."""

from contextlib import closing
from dataclasses import replace

import trio

from arena.base.errors import ArenaError
from arena.base.signals import run_until_stopped
from arena.base.terminal import warn
from arena.client.guest import Guest
from arena.model.match import Limits
from arena.model.program import Program
from arena.referee.launching import open_launcher
from arena.reports.match import fault_evidence
from arena.workshop.interview import Failed, open_interview


def lend_bot(guest: Guest, program: Program) -> None:
    async def relay() -> None:
        # The server keeps the clocks.
        async with (
            open_launcher() as launcher,
            open_interview(launcher, program, replace(Limits(), clocked=False)) as bot,
        ):
            while (message := await trio.to_thread.run_sync(guest.receive, abandon_on_cancel=True))["type"] != "result":
                asked = message.get("id")
                del message["n"]
                if message["type"] == "start":
                    await bot.start(message)
                elif message["type"] == "act":
                    reply = await bot.act(message)
                    guest.send({"id": asked, "action": reply.action, "note": reply.note})
                elif message["type"] == "end":
                    bot.tell(message)

    guest.on_drop = lambda: warn(f"The line dropped. Reconnecting, for up to {guest.grace:g} s.")
    try:
        with closing(guest):
            if not run_until_stopped(relay):
                raise ArenaError("Stopped before the match was over.")
    except Failed as failure:
        raise ArenaError(
            f"{program.name} failed: {failure.fault.kind}\n{fault_evidence(failure.fault, failure.log)}"
        ) from None
