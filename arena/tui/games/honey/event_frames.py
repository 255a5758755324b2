"""Splits a frame into its events, so that the counters on screen move with the words."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from arena.model.playback import Frame
from engine.game import Json
from engine.honey.cards import Card


def split(before: Frame, frame: Frame, cards: Mapping[str, Card]) -> list[Frame]:
    """Makes a frame for each event. The last has the real view, and the others have views worked out from `before`."""
    view = before.view
    frames = []
    for event in frame.events[:-1]:
        view = _after(event, deepcopy(view), cards)
        frames.append(Frame(view, [event], [], "resolving", frame.decided))
    return [*frames, replace(frame, events=frame.events[-1:])]


def _after(event: Json, view: Json, cards: Mapping[str, Card]) -> Json:
    """Applies an event to the view, in place, and returns the view."""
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
            # Only the seat that draws sees the card.
            if "card" in event:
                view["hand"] = sorted([*view["hand"], event["card"]])
        case {"type": "gain", "seat": seat, "honey": honey}:
            players[seat]["honey"] += honey
        case {"type": "eat", "seat": seat}:
            players[seat]["honey"] = 0
            players[seat]["experience"] += 1
        case {"type": "swarm", "winners": winners}:
            for seat in winners:
                players[seat]["honey"] = 0
                players[seat]["swarms"] += 1
    return view
