"""Splits a frame into its events, so that the board moves with the words."""

from copy import deepcopy
from dataclasses import replace

from arena.model.playback import Frame
from engine.game import Json


def split(before: Frame, frame: Frame) -> list[Frame]:
    """Makes a frame for each event. The last has the real view, and the others have views worked out from `before`."""
    view = before.view
    frames = []
    for event in frame.events[:-1]:
        view = _after(event, deepcopy(view))
        frames.append(Frame(view, [event], [], "resolving", frame.decided))
    return [*frames, replace(frame, events=frame.events[-1:])]


def _after(event: Json, view: Json) -> Json:
    """Applies an event to the board and the scores. The hands catch up at the frame's end."""
    monsters = {monster["id"]: monster for monster in view["monsters"]}
    match event:
        case {"type": "turn", "turn": turn, "seat": seat}:
            view.update(turn=turn, active=seat)
        case {"type": "arrive", "monster": name, "ring": ring, "arc": arc, "health": health}:
            monsters[name] = {"id": name, "ring": ring, "arc": arc, "health": health, "stopped": False}
        case {"type": "move", "moves": moves}:
            for move in moves:
                monsters[move["monster"]].update(ring=move["ring"], arc=move["arc"])
        case {"type": "health", "monster": name, "health": health}:
            monsters[name]["health"] = health
        case {"type": "slay", "monster": name, "seat": seat, "points": points}:
            del monsters[name]
            view["players"][seat]["score"] += points
        case {"type": "remove", "monster": name}:
            del monsters[name]
        case {"type": "fall", "structure": "tower", "arc": arc}:
            view["towers"][arc - 1] = False
        case {"type": "fall" | "build" as kind, "arc": arc}:
            view["walls"][arc - 1] += 1 if kind == "build" else -1
    return {**view, "monsters": list(monsters.values())}
