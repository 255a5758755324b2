// A bot for Proper Honey. Edit `choose`. Whatever you write to std::cerr goes to the bot's log.
#include <algorithm>

#include "arena.hpp"

// How far this seat is ahead of its best rival, in honey and experience.
int lead_of(int seat, const std::vector<Player>& players) {
    int best_rival = 0;
    for (int other = 0; other < static_cast<int>(players.size()); ++other) {
        if (other != seat) best_rival = std::max(best_rival, players[other].honey + players[other].experience);
    }
    return players[seat].honey + players[seat].experience - best_rival;
}

// Returns one of `request.legal`.
Choice choose(const Match& match, const Request& request) {
    const Player& me = request.view.players[match.seat];
    if (request.decision == "play") {
        // To start you off: the swarm if it is very far ahead, and otherwise the card with the biggest base.
        const int lead = lead_of(match.seat, request.view.players);
        if (lead >= request.parameter("swarm_lead", 12)) {
            return Choice("play:" + me.swarm_card, "ahead by " + std::to_string(lead));
        }
        std::string best = request.view.hand.front();
        for (const std::string& card : request.view.hand) {
            if (match.cards.at(card).base > match.cards.at(best).base) best = card;
        }
        return "play:" + best;
    }

    // Without a research card, the hand runs dry.
    const std::string wanted = me.holds.research > 0 ? "draw:honey" : "draw:research";
    const bool allowed = std::count(request.legal.begin(), request.legal.end(), wanted) > 0;
    return allowed ? wanted : request.legal.front();
}

// For a bot that thinks ahead, add #include "search.hpp" above, and write run(choose_by_search) here.
int main() { run(choose); }
