// Guesses the cards that a seat cannot see, which gives a whole World to think ahead in.
#pragma once

#include <random>

#include "model.hpp"

namespace model {

// A World with all that everyone can see. Its hands and its decks are still empty.
inline World public_world(const Rules& rules, const View& view, const std::string& decision) {
    World world;
    world.rules = &rules;
    world.round = view.round;
    world.draws_left = view.draws_left;
    if (decision == "draw") world.phase = Phase::draw;
    if (decision == "consolation") world.phase = Phase::consolation;
    for (const std::string& id : view.played) world.played.push(rules.card_with_id(id));
    for (const std::string& id : view.revealed) world.revealed.push(rules.card_with_id(id));
    for (const int seat : view.queue) world.queue.push(seat);
    for (const Player& known : view.players) {
        Seat& player = world.players.at(world.seats++);
        player.swarm_card = rules.card_with_id(known.swarm_card);
        player.holds = {known.holds.honey, known.holds.research};
        player.honey = known.honey;
        player.experience = known.experience;
        player.swarms = known.swarms;
        player.previous = kind_named(known.previous);
    }
    return world;
}

// Make one for each request, and call `guess` as often as you like.
class Sampler {
public:
    Sampler(const Rules& rules, int seat, const View& view, const std::string& decision)
        : seat_(seat), known_(public_world(rules, view, decision)) {
        std::vector<bool> is_seen(rules.cards.size());
        for (const int card : known_.played) is_seen[card] = true;
        for (const std::string& id : view.hand) {
            const int card = rules.card_with_id(id);
            known_.players[seat].hand.insert_sorted(card);
            is_seen[card] = true;
        }
        // For a start, every unseen card lies in its deck.
        for (int card = 0; card < static_cast<int>(rules.cards.size()); ++card) {
            const Kind kind = rules.cards[card].kind;
            if (kind != SWARM && !is_seen[card]) known_.decks[kind].push(card);
        }
    }

    // Shuffles the unseen cards, and deals each rival as many of each deck as it is known to hold.
    template <typename Random>
    World guess(Random& random) const {
        World world = known_;
        for (auto& deck : world.decks) std::shuffle(deck.begin(), deck.end(), random);
        for (int seat = 0; seat < world.seats; ++seat) {
            if (seat == seat_) continue;
            Seat& rival = world.players[seat];
            rival.hand.push(rival.swarm_card);
            for (const Kind deck : {HONEY, RESEARCH}) {
                for (int dealt = 0; dealt < rival.holds[deck]; ++dealt) {
                    rival.hand.insert_sorted(world.decks[deck].pop());
                }
            }
        }
        return world;
    }

private:
    int seat_;
    World known_;
};

}  // namespace model
