"""Helpers that drive a screen as a person would, and read it as one would."""

import asyncio
import html
import re
import socket
import time
from collections import defaultdict

from arena.competition.feed import unix_socket
from arena.human.messages import GameSetup
from arena.model.program import Program
from arena.tui.app import ArenaApp
from arena.tui.play.game import GameScreen
from tests.support import request

HOSTILE = "[b]大[/] [@click=app.quit]x"
ME = Program("human", ())


def connect_to_feed(folder):
    viewer = socket.socket(socket.AF_UNIX)
    with unix_socket.address(folder) as address:
        viewer.connect(address)
    return viewer


def text_of(app):
    rows = defaultdict(str)
    for y, words in re.findall(r'<text [^>]*? y="([\d.]+)"[^>]*>([^<]*)</text>', app.export_screenshot()):
        rows[y] += html.unescape(words).replace("\xa0", " ").rstrip("\n")
    return "\n".join(rows.values())


async def until(pilot, condition):
    """Waits for some words on the screen, or for a function to hold."""
    deadline = time.monotonic() + 30
    while not (condition in text_of(pilot.app) if isinstance(condition, str) else condition()):
        assert time.monotonic() < deadline, f"never saw {condition!r} on:\n{text_of(pilot.app)}"
        await asyncio.sleep(0.02)
    await pilot.pause()


def drive(app, script, size=(80, 24)):
    async def main():
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            await script(pilot)

    asyncio.run(main())


def console(*programs, seed="console", game="honey", on_record=lambda _: None, **options):
    game_setup = GameSetup(request(*programs, seed=seed, game=game), **options)
    return ArenaApp(lambda: GameScreen(game_setup, on_record))


async def next_turn(pilot):
    """Skips to the next question and returns it, or None once another screen covers the game."""

    def arrived():
        if isinstance(screen := pilot.app.screen, GameScreen):
            screen.action_skip()
        return not isinstance(pilot.app.screen, GameScreen) or pilot.app.screen.turn

    deadline = time.monotonic() + 30
    while not arrived():
        assert time.monotonic() < deadline, text_of(pilot.app)
        await asyncio.sleep(0.01)
    return getattr(pilot.app.screen, "turn", None)


async def play_until(pilot, enough=lambda screen: False):
    """Draws research when it has none, and plays its first card."""
    while (turn := await next_turn(pilot)) and not enough(screen := pilot.app.screen):
        holds = screen.performance.frames[-1].view["players"][turn.seat]["holds"]
        if "draw:research" in turn.options and not holds["research"]:
            screen.action_pick(turn.options.index("draw:research"))
        screen.action_confirm()
    await pilot.pause()


def choosing_a_card(round_number):
    def reached(screen):
        question = screen.performance.question()
        return question["decision"] == "play" and question["view"]["round"] >= round_number

    return reached


async def defend_until(pilot, enough=lambda question: False):
    """In Munchkin Panic: takes the first option that does something, and reads every option on the way."""
    while (turn := await next_turn(pilot)) and not enough((screen := pilot.app.screen).performance.question()):
        for option in turn.options:
            assert all(screen.look.advise(screen.performance.question(), turn.options, option, turn.seat).options)
        screen.action_pick(1 % len(turn.options))
        screen.action_confirm()
    await pilot.pause()
