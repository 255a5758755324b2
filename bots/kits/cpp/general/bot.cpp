// A bot for GAME_NAME. Edit `choose`. Whatever you write to std::cerr goes to the bot's log.
#include "arena.hpp"

// Returns one of `request.legal`. `request.view` holds all that your seat knows: read a number with
// `request.view["key"].integer()`.
Choice choose(const Match& match, const Request& request) {
    // To start you off: the action at a fixed place in the list.
    const size_t last = request.legal.size() - 1;
    return request.legal[static_cast<size_t>(request.parameter("place", 1) * last + 0.5)];
}

int main() { run(choose); }
