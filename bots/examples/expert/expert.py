"""The strongest bundled bot. Its code is in `honey_arena/_expert.py`, and its weights lie beside this file."""

import os
import sys
from pathlib import Path

# A clock promises one core, and more threads only slow such small sums down. numpy reads this when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from honey_arena._expert import run

run(Path(__file__).parent)

# A bot has half a second to end, and on a busy machine Python can take longer than that to unload numpy.
sys.stderr.flush()
os._exit(0)
