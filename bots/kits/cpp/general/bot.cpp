// A bot for GAME_NAME. Edit `choose`. Whatever you write to std::cerr goes to the bot's log.
#include "arena.hpp"

// Returns one of `request.legal`. `request.view` holds all that your seat knows: read a number with
// `request.view["key"].integer()`.
std::string choose(const Match& match, const Request& request) {
    // To start you off: the last legal action.
    return request.legal.back();
}

int main() { run(choose); }
