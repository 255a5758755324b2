// A small Monte Carlo search. It guesses the hidden cards many times. In each guess it tries every action, and plays
// the game to its end by a rule of thumb. It takes the action that ends best on average.
#pragma once

#include <chrono>
#include <random>

#include "arena.hpp"
#include "sample.hpp"

namespace model {

// Small and quick, since it is copied for every game that is played out.
using Random = std::minstd_rand;

// With odd cards, a game in which everyone only calls the swarm could go on for ever.
constexpr int MOST_ROUNDS_AHEAD = 60;

// How far the seat is ahead of its best rival, in honey and experience.
inline int lead_in(const World& world, int seat) {
    int best_rival = 0;
    for (int other = 0; other < world.seats; ++other) {
        if (other != seat) best_rival = std::max(best_rival, world.players[other].pull());
    }
    return world.players[seat].pull() - best_rival;
}

// Roughly how much honey it is worth to play this card. It looks at no rival's hand, since no real seat can.
inline double worth_of(const PrintedCard& card, const Seat& me, int lead) {
    if (card.kind == SWARM) return lead > 0 ? lead + 1 : 0;
    double amount = card.base + card.previous[me.previous];
    for (const Kind kind : {HONEY, RESEARCH, SWARM}) amount += (card.left[kind] + card.right[kind]) / 3.0;
    const int gift = card.gift ? 1 : 0;
    // Draws are worth more, the fewer honey cards are left in the hand.
    if (card.kind == RESEARCH) return amount * (4 - me.holds[HONEY]) - gift;
    // Eating turns a big pile of honey into a single point.
    const bool would_eat = me.honey + amount >= FULL_BELLY;
    return amount - gift - (would_eat ? 4 : 0);
}

// Picks a sensible action quickly. It picks a card at random now and then, since rivals are not so predictable.
inline Action rule_of_thumb(const World& world, int seat, Random& random) {
    const Seat& me = world.players[seat];
    const auto legal = world.legal(seat);
    if (world.phase != Phase::play) {
        const Action wanted = me.holds[RESEARCH] > 0 ? DRAW_HONEY : DRAW_RESEARCH;
        return std::count(legal.begin(), legal.end(), wanted) > 0 ? wanted : legal[0];
    }
    const unsigned roll = random();
    if (roll % 10 == 0) return legal[roll / 10 % legal.size()];
    const int lead = lead_in(world, seat);
    Action best = legal[0];
    double most = -1000;
    for (const Action card : legal) {
        const double worth = worth_of(world.rules->cards[card], me, lead);
        if (worth > most) {
            best = card;
            most = worth;
        }
    }
    return best;
}

inline Actions usual_actions(const World& world, Random& random) {
    Actions actions = {};
    for (int seat = 0; seat < world.seats; ++seat) {
        if (world.must_decide(seat)) actions[seat] = rule_of_thumb(world, seat, random);
    }
    return actions;
}

// The share of its rivals that the seat is above, with a tie as half.
inline double points_of(const World& world, int seat) {
    const int own_rank = world.rank(seat);
    double points = 0;
    for (int other = 0; other < world.seats; ++other) {
        const int rank = world.rank(other);
        if (rank > own_rank) points += 1;
        if (rank == own_rank && other != seat) points += 0.5;
    }
    return points / (world.seats - 1);
}

// Takes the action in a copy of the world, plays that to its end, and returns the seat's points.
inline double play_out(World world, int seat, Action action, Random random) {
    const int last_round = world.round + MOST_ROUNDS_AHEAD;
    Actions first = usual_actions(world, random);
    first[seat] = action;
    world.apply(first);
    while (world.phase != Phase::over && world.round <= last_round) world.apply(usual_actions(world, random));
    return points_of(world, seat);
}

}  // namespace model

// Stops after so many guesses, or at half of the move time. Declare `guesses` in bot.toml to try other numbers.
inline Choice choose_by_search(const Match& match, const Request& request) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::microseconds(request.move_ms * 500LL);
    const double most_guesses = request.parameter("guesses", 1000);

    const model::Rules rules(match);
    const model::Sampler sampler(rules, match.seat, request.view, request.decision);
    std::mt19937 random(static_cast<unsigned>(match.bot_seed) + request.view.round);
    const auto actions = sampler.guess(random).legal(match.seat);

    std::vector<double> totals(actions.size());
    int guesses = 0;
    do {
        // Every action meets the same cards and the same rolls, so that luck cancels out of the comparison.
        const model::World world = sampler.guess(random);
        const model::Random rolls(random());
        for (int i = 0; i < actions.size(); ++i) totals[i] += model::play_out(world, match.seat, actions[i], rolls);
        ++guesses;
    } while (guesses < most_guesses && Clock::now() < deadline);

    const int best = static_cast<int>(std::max_element(totals.begin(), totals.end()) - totals.begin());
    const int percent = static_cast<int>(100 * totals[best] / guesses);
    const std::string note = "expects " + std::to_string(percent) + "% over " + std::to_string(guesses) + " guesses";
    return Choice(rules.text_of(actions[best]), note);
}
