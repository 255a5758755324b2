// A bot for Munchkin Panic. Edit `choose`. Whatever you write to std::cerr goes to the bot's log.
#include "arena.hpp"

// To start you off: it plays the cards that it can spare, at the weakest monster, and adds to an attack
// while that falls short. It never bargains.
int worth(const std::string& action, const Request& request) {
    const View& view = request.view;
    const size_t colon = action.find(':');
    const std::string verb = action.substr(0, colon);
    if (verb == "monster") return -view.monsters.at(action.substr(colon + 1)).health;
    if (verb == "add") {
        const Attack& attack = view.attacks.back();
        return attack.damage < view.monsters.at(attack.monster).health ? 1 : 0;
    }
    if (verb == "play" && request.decision == "play") {
        return view.hand.size() > request.parameter("reserve", 5) ? 1 : 0;
    }
    return 0;
}

// Returns one of `request.legal`.
Choice choose(const Match&, const Request& request) {
    std::string best = request.legal.front();
    for (const std::string& action : request.legal) {
        if (worth(action, request) > worth(best, request)) best = action;
    }
    return best;
}

int main() { run(choose); }
