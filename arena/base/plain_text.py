"""Keeps text from bots and entrants plain text."""

import unicodedata
from collections.abc import Sequence

# Controls, invisible formatting (such as right-to-left overrides), lone surrogates and line separators.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def plain(text: str, limit: int | None = None) -> str:
    """Makes one line that a terminal shows and does not obey. What is unsafe is spelt out, as in `\\x1b`."""
    if limit is not None and len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE else char for char in text)


def plain_lines(text: str) -> str:
    """Like `plain`, but line breaks stay."""
    return "\n".join(plain(line.removesuffix("\r").expandtabs(4)) for line in text.split("\n"))


def excerpt(raw: bytes, limit: int = 120) -> str:
    """The beginning of a bot's output, as plain text."""
    return plain(raw[: 4 * limit].decode("utf-8", "backslashreplace").strip(), limit)


def spreadsheet_cell(text: str) -> str:
    """Makes the text safe for a CSV file. A spreadsheet would run a cell that starts like a formula."""
    text = plain(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def counted(count: int, noun: str) -> str:
    """Such as "1 match" or "1,200 matches"."""
    plural = noun + ("es" if noun.endswith(("ch", "sh")) else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def listed(names: Sequence[str], most: int = 12) -> str:
    """The first few names, and a count of the rest."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more} more" if more > 0 else "")
