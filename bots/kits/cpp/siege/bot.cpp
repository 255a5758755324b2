// A bot for Munchkin Panic. Edit `choose`. Whatever you write to std::cerr goes to the bot's log.
#include <algorithm>

#include "arena.hpp"

// Returns one of `request.legal`.
std::string choose(const Match&, const Request& request) {
    // To start you off: it plays every card that it can, at the weakest monster, and adds to an attack
    // while that falls short. It never bargains.
    auto worth = [&](const std::string& action) {
        const std::string verb = action.substr(0, action.find(':')), thing = action.substr(action.find(':') + 1);
        if (verb == "monster") return -request.view.monsters.at(thing).health;
        if (verb == "add") {
            const Attack& attack = request.view.attacks.back();
            return attack.damage < request.view.monsters.at(attack.monster).health ? 1 : 0;
        }
        return verb == "play" && request.decision == "play" ? 1 : 0;
    };
    auto by_worth = [&](auto& a, auto& b) { return worth(a) < worth(b); };
    return *std::max_element(request.legal.begin(), request.legal.end(), by_worth);
}

int main() { run(choose); }
