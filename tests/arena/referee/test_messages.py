"""What bots are sent: its shape, and what it must not give away."""

import json

import jsonschema

from arena.model import protocol
from arena.model.playback import Playback
from engine.game import seen_by
from tests.support import ROOT, json_lines, play, play_each, request, unruly

MODELS = {"start": protocol.Start, "act": protocol.Act, "end": protocol.End}


def test_the_published_schema_is_the_models():
    assert json.loads((ROOT / "protocol.schema.json").read_text()) == protocol.json_schema(), "run: make schema"


def test_every_message_fits_its_model_and_ids_count_up_per_process(tmp_path):
    records = play_each([request("random", unruly("records", tmp_path / "sent"), "random", seed=seed) for seed in "ab"])
    sent = json_lines((tmp_path / "sent").read_text())
    validator = jsonschema.Draft202012Validator(protocol.json_schema())
    for message in sent:
        assert MODELS[message["type"]].model_validate(message).model_dump(exclude_unset=True) == message
        validator.validate(message)
    assert not validator.is_valid({"type": "act", "legal": []})
    ids = [message["id"] for message in sent if message["type"] != "end"]
    assert ids == list(range(1, len(ids) + 1))
    assert [message["ranks"] for message in sent if message["type"] == "end"] == [
        [seat.rank for seat in record.seats] for record in records
    ]


def test_a_seat_gets_every_event_once_and_no_secret(tmp_path):
    record = play("greedy", unruly("records", tmp_path / "sent"), "reader", seed="a very secret seed")
    text = (tmp_path / "sent").read_text()
    events = [event for step in Playback.of(record).steps(record.moves) for event in step.events]
    heard = [event for message in json_lines(text) for event in message.get("events", [])]
    assert heard == seen_by(1, events)
    assert {event["seat"] for event in heard if event["type"] == "draw" and "card" in event} == {1}
    assert not any(secret in text for secret in (record.seed, "greedy", "reader"))


def test_a_rivals_choice_changes_nothing_until_the_reveal(tmp_path):
    def up_to_the_first_play(rival, name):
        play(rival, unruly("records", tmp_path / name))
        sent = json_lines((tmp_path / name).read_text())
        return sent[: 1 + [message.get("decision") for message in sent].index("play")]

    first = up_to_the_first_play(unruly("polite"), "first")
    assert up_to_the_first_play(unruly("plays-last"), "last") == first
    assert (tmp_path / "first").read_text() != (tmp_path / "last").read_text()


def test_forced_decisions_are_neither_sent_nor_counted(tmp_path):
    record = play(*[unruly("records", tmp_path / str(seat)) for seat in range(2)])
    acts = [each for seat in "01" for each in json_lines((tmp_path / seat).read_text()) if each["type"] == "act"]
    assert len(acts) == record.decisions == sum(move.by == "bot" for move in record.moves) < len(record.moves)
