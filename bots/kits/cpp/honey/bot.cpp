// A bot for Proper Honey. Edit `choose`. Whatever you write to std::cerr goes to the bot's log.
#include <algorithm>

#include "arena.hpp"

// Returns one of `request.legal`.
std::string choose(const Match& match, const Request& request) {
    if (request.decision == "play") {
        // To start you off: the card with the biggest base. It never calls the swarm on purpose.
        auto by_base = [&](auto& a, auto& b) { return match.cards.at(a).base < match.cards.at(b).base; };
        return "play:" + *std::max_element(request.view.hand.begin(), request.view.hand.end(), by_base);
    }

    // Without a research card, the hand runs dry.
    const Player& me = request.view.players[match.seat];
    std::string wanted = me.holds.research > 0 ? "draw:honey" : "draw:research";
    bool allowed = std::count(request.legal.begin(), request.legal.end(), wanted) > 0;
    return allowed ? wanted : request.legal.front();
}

int main() { run(choose); }
