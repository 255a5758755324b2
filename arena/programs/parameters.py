"""A bot's parameters: the table in `bot.toml` that declares them, and the words such as `depth=7` that set them."""

import re
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from arena.model.program import LARGEST_VALUE
from engine.fields import FieldError, did_you_mean, known_keys, quoted

MAX_PARAMETERS = 100
EXAMPLE = "depth = { low = 1, high = 9, default = 5 }"
_KEYS = ("low", "high", "default")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,39}")
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class Parameter:
    """One number that a bot lets the arena choose. Its three numbers are all of type int, or all of type float."""

    name: str
    low: float
    high: float
    default: float

    @property
    def is_whole(self) -> bool:
        return isinstance(self.default, int)


class Setting(NamedTuple):
    """A value that a BOT argument gives to one parameter."""

    name: str
    value: float
    # The value as it was typed, which goes into the bot's name.
    typed: str

    def __str__(self) -> str:
        return f"{self.name}={self.typed}"


def defaults_of(parameters: Iterable[Parameter]) -> dict[str, float]:
    return {parameter.name: parameter.default for parameter in parameters}


def read_parameters(table: object) -> tuple[Parameter, ...]:
    """Reads and checks the table `[parameters]`."""
    if not isinstance(table, dict):
        raise FieldError("parameters", f"expected a line [parameters], and below it lines like: {EXAMPLE}")
    if len(table) > MAX_PARAMETERS:
        raise FieldError("parameters", f"there are over {MAX_PARAMETERS}. Keep the ones that matter most.")
    seen = set()
    for name in table:
        if not _NAME.fullmatch(name):
            cure = "Use up to 40 letters from A to Z, digits, _ and -, and begin with a letter."
            raise FieldError("parameters", f"{quoted(name)} will not do as a name. {cure}")
        if name.lower() in seen:
            raise FieldError("parameters", f"{name!r} is given twice, in different letter case. Remove one.")
        seen.add(name.lower())
    return tuple(_read_parameter(name, entry) for name, entry in table.items())


def _read_parameter(name: str, entry: object) -> Parameter:
    place = f"parameters.{name}"
    if not isinstance(entry, dict):
        raise FieldError(place, f"expected a range and a default, as in {EXAMPLE}, not {quoted(entry)}.")
    fields = known_keys(entry, _KEYS, place)
    numbers = [_read_number(fields.get(key), f"{place}.{key}") for key in _KEYS]
    if not all(isinstance(number, int) for number in numbers):
        numbers = [float(number) for number in numbers]
    low, high, default = numbers
    if low > high:
        raise FieldError(place, f"low is {low}, which is above high, {high}. Swap them.")
    if not low <= default <= high:
        raise FieldError(place, f"the default {default} is not within {low} to {high}. Change it, or widen the range.")
    return Parameter(name, low, high, default)


def _read_number(value: object, place: str) -> float:
    if value is None:
        raise FieldError(place, f"missing. Give all three numbers, as in: {EXAMPLE}")
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise FieldError(place, f"must be a number without quotes, not {quoted(value)}. For a switch, use 0 and 1.")
    # Written this way round, the test also refuses nan.
    if not abs(value) <= LARGEST_VALUE:
        raise FieldError(place, f"must be within -{LARGEST_VALUE:,} to {LARGEST_VALUE:,}, not {quoted(value)}.")
    return value


def parse_settings(words: Sequence[str], parameters: Sequence[Parameter]) -> tuple[Setting, ...]:
    """Reads words such as `depth=7`. A name may be in any letter case."""
    by_name = {parameter.name.lower(): parameter for parameter in parameters}
    settings: dict[str, Setting] = {}
    for word in words:
        name, equals, typed = word.partition("=")
        if not (name and equals and typed):
            example = f"{parameters[0].name}={parameters[0].default}"
            raise FieldError("", f"{quoted(word)} sets no parameter. Write {example}, with no spaces around the =.")
        parameter = by_name.get(name.lower())
        if parameter is None:
            nearest = did_you_mean(name, [each.name for each in parameters])
            raise FieldError("", f"it has no parameter {quoted(name)}. {nearest}")
        if parameter.name in settings:
            raise FieldError("", f"{parameter.name} is set twice. Remove one.")
        settings[parameter.name] = Setting(parameter.name, _parse_value(typed, parameter), typed)
    return tuple(settings.values())


def _parse_value(typed: str, parameter: Parameter) -> float:
    kind = "a whole number" if parameter.is_whole else "a number"
    wanted = f"{parameter.name} must be {kind} from {parameter.low} to {parameter.high}, not {quoted(typed)}."
    if not _NUMBER.fullmatch(typed):
        raise FieldError("", f"{wanted} Write decimals with a point, and put a space between two parameters.")
    value = float(typed)
    if not parameter.low <= value <= parameter.high:
        raise FieldError("", f"{wanted} Change it, or widen the range in bot.toml.")
    if not parameter.is_whole:
        return value
    if not value.is_integer():
        raise FieldError("", f"{wanted} To allow fractions, write its numbers in bot.toml with a point, as in 1.0.")
    return int(value)


def with_defaults(manifest_text: str, values: Mapping[str, float]) -> str:
    """The text of a `bot.toml`, with these values as the defaults of their parameters, and all else as it was."""
    import tomlkit

    document = tomlkit.parse(manifest_text)
    table: Any = document[_as_spelt("parameters", document)]
    for name, value in values.items():
        table[name][_as_spelt("default", table[name])] = value
    return tomlkit.dumps(document)


def _as_spelt(key: str, table: MutableMapping[str, Any]) -> str:
    return next(spelt for spelt in table if spelt.strip().lower() == key)
