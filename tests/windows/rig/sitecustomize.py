"""The rig's Python runs this when it starts. It makes imports quicker, and changes nothing else.

Under Wine, asking about a file takes a millisecond, and an import asks about the same ones again and again.
The rig's own files do not change while a program runs, so the first answer is kept.
"""

import os
import sys
from importlib import _bootstrap_external as importing

_RIG = os.path.dirname(sys.prefix)
_answers = {}


def _stat_once(path):
    if not path.startswith(_RIG):
        return os.stat(path)
    if path not in _answers:
        _answers[path] = os.stat(path)
    return _answers[path]


importing._path_stat = _stat_once
