"""Times as people write them: seconds, or a number with a unit."""

import re

from engine.fields import FieldError, quoted

_DURATION = re.compile(r"\s*(?P<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(?P<unit>[a-z]*)\s*")
_UNITS = {"": 1.0, "s": 1.0, "sec": 1.0, "ms": 0.001, "m": 60.0, "min": 60.0, "h": 3600.0}
_LONGEST = 24 * 3600.0


def parse_duration(value: object, place: str = "", *, may_be_zero: bool = False) -> float:
    """Returns the seconds. `place` is the key or the flag to name in an error."""
    found = _DURATION.fullmatch(str(value).lower()[:100])
    if not found or found["unit"] not in _UNITS:
        raise FieldError(place, f"{quoted(value)} is not a time. Give seconds, or add a unit: 0.2, 200ms, 2min.")
    seconds = float(found["number"]) * _UNITS[found["unit"]]
    shortest = 0 if may_be_zero else 0.001
    if not shortest <= seconds <= _LONGEST:
        raise FieldError(place, f"{quoted(value)} is out of range. Give {'0' if may_be_zero else '1ms'} to 24h.")
    return seconds


def format_duration(seconds: float) -> str:
    return f"{seconds * 1000:.10g}ms" if 0 < seconds < 1 else f"{seconds:.10g}s"
