"""Prints the decisions a second of kaggle-environments' rock-paper-scissors. The rival's own Python runs this.

Its start-up is left out, which favours it.
"""

import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack

import kaggle_environments

_SERVER = "from kaggle_environments.main import main; main()"


def rate(agents: Sequence[object], steps: int) -> float:
    """Plays one game, and returns its decisions a second. An agent is a function or a URL."""
    game = kaggle_environments.make("rps", configuration={"episodeSteps": steps})
    began = time.perf_counter()
    game.run(agents)
    seconds = time.perf_counter() - began
    if len(game.steps) != steps or any(seat.status != "DONE" for seat in game.state):
        sys.exit(f"The rival's game did not finish: {game.state}")
    return 2 * (steps - 1) / seconds


def serve_agent(stack: ExitStack) -> str:
    """Starts one of the rival's agent servers, and returns the URL of an agent on it once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", _SERVER, "http-server", "--host", "127.0.0.1", "--port", str(port)]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
    stack.callback(server.kill)
    while server.poll() is None:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return f"http://127.0.0.1:{port}/?agents[]=rock"
        time.sleep(0.1)
    sys.exit("The rival's agent server did not start.")


def main() -> None:
    if sys.argv[1] == "in-process":
        print(rate([lambda observation, configuration: 0] * 2, 1000))
        return
    with ExitStack() as stack:
        print(rate([serve_agent(stack), serve_agent(stack)], 200))


if __name__ == "__main__":
    main()
