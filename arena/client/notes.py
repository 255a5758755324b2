"""Asks a server what stands beside its table."""

from arena.client.client import Client, NotFound
from arena.formats.documents import notes_from
from ladder.notes import Contradictions, Notes


def fetch_notes(client: Client) -> Notes:
    """A server of an older version has no such route, and so no notes."""
    try:
        return notes_from(client.get("notes"))
    except NotFound:
        return Notes(Contradictions())
