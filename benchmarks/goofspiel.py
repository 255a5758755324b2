"""Prints the steps a second of OpenSpiel's Goofspiel, with observations. The rival's own Python runs this.

It calls the C++ game directly and leaves out OpenSpiel's slower environment for learning, which favours the rival.
"""

import random
import time

import pyspiel

_SECONDS = 2


def main() -> None:
    game = pyspiel.load_game_as_turn_based("goofspiel(imp_info=True,num_cards=13,players=2)")
    steps = 0
    began = time.process_time()
    while time.process_time() - began < _SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                state.legal_actions_mask()
                steps += 1
            state.apply_action(random.choice(state.legal_actions()))
    print(steps / (time.process_time() - began))


if __name__ == "__main__":
    main()
