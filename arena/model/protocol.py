"""Every message of protocol version 1. `protocol.md` is the prose; `protocol.schema.json` is made from these.

The referee builds its own messages as dicts (`arena.referee.messages`), which is several times faster than
building models. The tests hold what it sends against the models here.
"""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

VERSION = 1
MAX_LINE_BYTES = 64 * 1024
MAX_NOTE_CHARS = 500


# The docstring of each model below goes into the schema, where the authors of bots read it.
class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore", defer_build=True)


class Time(Message):
    move_ms: int = Field(ge=0, description="Free time for each decision.")
    bank_ms: int = Field(ge=0, description="Time beyond move_ms comes out of this, for the whole match.")


class Start(Message):
    """Referee to bot: a match begins. Answer with a StartReply."""

    type: Literal["start"]
    id: int
    protocol: Literal[1]
    match: str
    game: str
    mode: str
    seat: int = Field(ge=0)
    players: int = Field(ge=1)
    rules: dict[str, Any] = Field(description="The cards, and the rules' `edition`. Without that key it is 1.")
    limits: Time
    bot_seed: int = Field(ge=0, lt=2**31, description="For the bot's own dice.")
    parameters: dict[str, int | float] = Field(
        default_factory=dict, description="The value of each parameter in `bot.toml`. Left out if there are none."
    )


class Act(Message):
    """Referee to bot: choose one of `legal`. Answer with an ActReply."""

    type: Literal["act"]
    id: int
    decision: str
    view: dict[str, Any]
    events: list[dict[str, Any]] = Field(description="All that this seat saw since its previous message.")
    legal: list[str] = Field(min_length=2)
    time: Time


class End(Message):
    """Referee to bot: the match is over. Do not answer."""

    type: Literal["end"]
    ranks: list[int]
    events: list[dict[str, Any]]


class Reply(Message):
    model_config = ConfigDict(defer_build=False)

    id: int = Field(description="The id of the message that this answers.")


class StartReply(Reply):
    """Bot to referee: ready."""

    reuse: bool | None = Field(default=None, description="True if this process can play another match.")


class ActReply(Reply):
    """Bot to referee: the choice."""

    action: str = Field(description="One of the strings in `legal`.")
    note: str | None = Field(default=None, description="Shown in the replay.")


def json_schema() -> dict[str, Any]:
    """The content of `protocol.schema.json`."""
    messages: TypeAdapter[Message] = TypeAdapter(Start | Act | End | StartReply | ActReply)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Honey Arena protocol, version {VERSION}",
        **messages.json_schema(),
    }
