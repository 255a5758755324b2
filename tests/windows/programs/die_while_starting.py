"""Dies as a referee might at the worst moment: it has made a bot's process, and has not yet taken charge of it."""

import os
import subprocess
import sys

from arena.system.launch import Launch
from arena.system.portable.trees import open_trees

sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(40)"]
launch = Launch(sleeper, os.getcwd(), dict(os.environ), bubblewrap=None, memory=0, processes=0)
trees = open_trees()
argv, options = trees.new_tree().spawning(launch)
nowhere = subprocess.DEVNULL
bot = subprocess.Popen(argv, stdin=nowhere, stdout=nowhere, stderr=nowhere, **options)
print("made", flush=True)
os._exit(0)
