"""A quicker way to build a named tuple, for those that are built at every move."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

Named = TypeVar("Named", bound=tuple[Any, ...])


def quick_maker(shape: type[Named]) -> Callable[[tuple[Any, ...]], Named]:
    """Returns a function like `shape._make`, which takes half the time of calling `shape`.

    It must be given all the fields in order, since it knows no defaults and checks nothing.
    """
    return partial(tuple.__new__, shape)
