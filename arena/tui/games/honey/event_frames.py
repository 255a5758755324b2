"""Cuts a frame into its events, so that the counters on screen move with the words."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from arena.model.playback import Frame
from engine.game import Json
from engine.honey.cards import Card


def split(before: Frame, frame: Frame, cards: Mapping[str, Card]) -> list[Frame]:
    view, beats = before.view, []
    for event in frame.events[:-1]:
        view = _after(event, deepcopy(view), cards)
        beats.append(Frame(view, [event], [], "resolving", frame.decided))
    return [*beats, replace(frame, events=frame.events[-1:])]


def _after(event: Json, view: Json, cards: Mapping[str, Card]) -> Json:
    players = view["players"]
    match event:
        case {"type": "reveal", "cards": revealed}:
            for player, card in zip(players, revealed, strict=True):
                if cards[card].kind != "swarm":
                    player["holds"][cards[card].kind] -= 1
                    view["hand"] = [held for held in view["hand"] if held != card]
        case {"type": "draw", "seat": seat, "deck": deck}:
            players[seat]["holds"][deck] += 1
            view["decks"][deck] -= 1
            view["hand"] = sorted([*view["hand"], *([event["card"]] if "card" in event else [])])
        case {"type": "gain", "seat": seat, "honey": honey}:
            players[seat]["honey"] += honey
        case {"type": "eat", "seat": seat}:
            players[seat].update(honey=0, experience=players[seat]["experience"] + 1)
        case {"type": "swarm", "winners": winners}:
            for seat in winners:
                players[seat].update(honey=0, swarms=players[seat]["swarms"] + 1)
    return view
