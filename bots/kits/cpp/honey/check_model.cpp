// Proves model.hpp and sample.hpp against the referee, state for state. It is no part of the bot.
//
//   c++ -std=c++17 -O2 -o check_model check_model.cpp
//   arena match -n 200 --replay games.jsonl random greedy random
//   arena replay games.jsonl --trace | ./check_model
//
// It prints the first difference, and then its exit status is 1.
#include <fstream>
#include <iostream>

#include "sample.hpp"

using namespace model;
using Texts = std::vector<std::string>;

// In the order of Kind and of Phase.
const Texts KIND_NAMES = {"honey", "research", "swarm", ""};
const Texts PHASE_NAMES = {"play", "draw", "consolation", "over"};

std::string shown(int number) { return std::to_string(number); }
std::string shown(const std::string& text) { return json_string(text); }

template <typename T>
std::string shown(const std::vector<T>& items) {
    std::string all;
    for (const T& item : items) all += (all.empty() ? "" : ", ") + shown(item);
    return "[" + all + "]";
}

template <typename T>
void expect(const std::string& field, const T& ours, const T& theirs) {
    if (ours == theirs) return;
    throw std::runtime_error(field + " is " + shown(ours) + " in the model, but " + shown(theirs) + " in the trace");
}

template <int ROOM>
Texts ids_of(const Rules& rules, const List<ROOM>& cards) {
    Texts ids;
    for (const int card : cards) ids.push_back(rules.cards.at(card).id);
    return ids;
}

// Compares what everyone knows about one seat.
void compare_seat(const World& world, int seat, const Json& state) {
    const Seat& ours = world.players[seat];
    const Json& theirs = state["players"].items.at(seat);
    const std::string whose = "seat " + std::to_string(seat) + "'s ";
    expect(whose + "honey", ours.honey, theirs["honey"].integer());
    expect(whose + "experience", ours.experience, theirs["experience"].integer());
    expect(whose + "swarms", ours.swarms, theirs["swarms"].integer());
    expect(whose + "swarm_card", world.rules->cards.at(ours.swarm_card).id, theirs["swarm_card"].text);
    expect(whose + "previous", KIND_NAMES[ours.previous], theirs["previous"].text);
    expect(whose + "holds.honey", ours.holds[HONEY], theirs["holds"]["honey"].integer());
    expect(whose + "holds.research", ours.holds[RESEARCH], theirs["holds"]["research"].integer());
    expect(whose + "number of cards", ours.hand.size(), static_cast<int>(theirs["hand"].items.size()));
}

void compare_public(const World& world, const Json& state) {
    for (int seat = 0; seat < world.seats; ++seat) compare_seat(world, seat, state);
    expect("round", world.round, state["round"].integer());
    expect("phase", PHASE_NAMES[static_cast<int>(world.phase)], state["phase"].text);
    expect("played", ids_of(*world.rules, world.played), state["played"].texts());
    expect("revealed", ids_of(*world.rules, world.revealed), state["revealed"].texts());
    expect("queue", std::vector<int>(world.queue.begin(), world.queue.end()), state["queue"].integers());
    expect("draws_left", world.draws_left, state["draws_left"].integer());
}

void compare_hand(const World& world, int seat, const Json& state) {
    const std::string whose = "seat " + std::to_string(seat) + "'s ";
    const Json& hand = state["players"].items.at(seat)["hand"];
    expect(whose + "hand", ids_of(*world.rules, world.players[seat].hand), hand.texts());
    Texts legal;
    for (const Action action : world.legal(seat)) legal.push_back(world.rules->text_of(action));
    expect(whose + "legal", legal, state["legal"].items.at(seat).texts());
}

void compare_whole(const World& world, const Json& state) {
    compare_public(world, state);
    for (int seat = 0; seat < world.seats; ++seat) compare_hand(world, seat, state);
    for (const Kind deck : {HONEY, RESEARCH}) {
        const std::string& name = KIND_NAMES[deck];
        expect("the " + name + " deck", ids_of(*world.rules, world.decks[deck]), state["decks"][name].texts());
    }
}

// The cards that are in a deck or in a hand, wherever each lies.
Texts unplayed_cards(const World& world) {
    Texts ids;
    const auto add = [&](const Texts& more) { ids.insert(ids.end(), more.begin(), more.end()); };
    for (const auto& deck : world.decks) add(ids_of(*world.rules, deck));
    for (int seat = 0; seat < world.seats; ++seat) add(ids_of(*world.rules, world.players[seat].hand));
    std::sort(ids.begin(), ids.end());
    return ids;
}

// A guess must agree with all that the seat knows, and must use each of the other cards once.
void compare_guess(const World& truth, int seat, const Json& state, std::mt19937& random) {
    View view(state);
    view.hand = state["players"].items.at(seat)["hand"].texts();
    view.decks.honey = truth.decks[HONEY].size();
    view.decks.research = truth.decks[RESEARCH].size();
    const World guess = Sampler(*truth.rules, seat, view, state["decision"].text).guess(random);
    try {
        compare_public(guess, state);
        compare_hand(guess, seat, state);
        expect("the honey deck's size", guess.decks[HONEY].size(), view.decks.honey);
        expect("the list of unplayed cards", unplayed_cards(guess), unplayed_cards(truth));
    } catch (const std::runtime_error& difference) {
        throw std::runtime_error("in a guess of seat " + std::to_string(seat) + ", " + difference.what());
    }
}

World dealt_world(const Rules& rules, const Json& deal) {
    World world = public_world(rules, View(deal), deal["decision"].text);
    for (int seat = 0; seat < world.seats; ++seat) {
        const Json& hand = deal["players"].items[seat]["hand"];
        for (const std::string& id : hand.texts()) world.players[seat].hand.push(rules.card_with_id(id));
    }
    for (const Kind deck : {HONEY, RESEARCH}) {
        const Json& cards = deal["decks"][KIND_NAMES[deck]];
        for (const std::string& id : cards.texts()) world.decks[deck].push(rules.card_with_id(id));
    }
    return world;
}

// The model's own legal actions that have these texts.
Actions actions_from(const World& world, const Texts& texts) {
    Actions actions = {};
    for (int seat = 0; seat < world.seats; ++seat) {
        for (const Action action : world.legal(seat)) {
            if (world.rules->text_of(action) == texts.at(seat)) actions[seat] = action;
        }
    }
    return actions;
}

// Plays one match in the model, and returns how many states it compared. `place` always says how far it has got.
int check_match(const Json& trace, std::string& place) {
    const Rules rules{Match(trace)};
    const std::string match = "Match " + trace["match"].text;
    std::mt19937 random(1);
    place = match + ", at the deal";
    World world = dealt_world(rules, trace["deal"]);
    compare_whole(world, trace["deal"]);
    int steps = 0;
    for (const Json& step : trace["steps"].items) {
        ++steps;
        const Texts actions = step["actions"].texts();
        place = match + ", after step " + std::to_string(steps) + " " + shown(actions);
        world.apply(actions_from(world, actions));
        compare_whole(world, step["state"]);
        if (world.phase != Phase::over) compare_guess(world, steps % world.seats, step["state"], random);
    }
    std::vector<int> ranks;
    for (int seat = 0; seat < world.seats; ++seat) ranks.push_back(world.rank(seat));
    expect("ranks", ranks, trace["result"]["ranks"].integers());
    return steps + 1;
}

Json read_trace(const std::string& line) {
    Json trace;
    try {
        // A byte order mark may come before the brace.
        trace = JsonReader(line.substr(line.find('{'))).read();
    } catch (const std::exception&) {
        // It is then refused below, like any other line that is no trace.
    }
    if (trace["format"].text != "honey-arena-trace" || trace["game"].text != GAME) {
        throw std::runtime_error("this is no trace of Proper Honey in UTF-8. Make one with: arena replay FILE --trace");
    }
    if (trace["version"].integer() != 1) throw std::runtime_error("this trace is of a later version than this kit");
    return trace;
}

// The traces come from the file that the argument names, or else from stdin.
int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    std::ifstream file;
    if (count > 1) file.open(arguments[1]);
    std::istream& traces = count > 1 ? file : std::cin;
    int matches = 0;
    long states = 0;
    std::string line;
    for (int number = 1; std::getline(traces, line); ++number) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        std::string place = "Line " + std::to_string(number);
        try {
            states += check_match(read_trace(line), place);
        } catch (const std::exception& difference) {
            std::cout << place << ": " << difference.what() << ".\n";
            return 1;
        }
        ++matches;
    }
    if (matches == 0) {
        std::cout << "There were no traces to check. Run: arena replay FILE --trace | ./check_model\n";
        return 1;
    }
    std::cout << "The model agrees with the referee in " << matches << " matches and " << states << " states.\n";
}
