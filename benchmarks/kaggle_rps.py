"""Run by the rival's own Python: prints decisions a second for kaggle-environments' rock-paper-scissors.

Its start-up is left out, which favours it.
"""

import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from typing import Any

import kaggle_environments

_SERVER = "from kaggle_environments.main import main; main()"


def rate(agents: list[Any], steps: int) -> float:
    game = kaggle_environments.make("rps", configuration={"episodeSteps": steps})
    began = time.perf_counter()
    game.run(agents)
    seconds = time.perf_counter() - began
    if len(game.steps) != steps or any(seat.status != "DONE" for seat in game.state):
        sys.exit(f"The rival's game did not finish: {game.state}")
    return 2 * (steps - 1) / seconds


def serve_agent(stack: ExitStack) -> str:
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
