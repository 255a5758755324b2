// The C++ half of cpp_model.py. It reads a `start` and an `act`, and then plays guessed games out at random.
#include <ctime>
#include <iostream>

#include "sample.hpp"

int main(int, char** arguments) {
    const double seconds = std::atof(arguments[1]);
    std::string start;
    std::string act;
    std::getline(std::cin, start);
    std::getline(std::cin, act);
    const Match match(JsonReader(start).read());
    const Json question = JsonReader(act).read();
    const model::Rules rules(match);
    const model::Sampler sampler(rules, match.seat, View(question["view"]), question["decision"].text);
    std::mt19937 random(1);
    long steps = 0;
    long games = 0;
    const std::clock_t began = std::clock();
    const auto spent = [&] { return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC; };
    // Asking for the time costs as much as a part of a game, so it is not done after each.
    while (games % 100 != 0 || spent() < seconds) {
        model::World world = sampler.guess(random);
        while (world.phase != model::Phase::over) {
            model::Actions actions = {};
            for (int seat = 0; seat < world.seats; ++seat) {
                if (!world.must_decide(seat)) continue;
                const auto legal = world.legal(seat);
                actions[seat] = legal[static_cast<unsigned>(random()) % legal.size()];
            }
            world.apply(actions);
            ++steps;
        }
        ++games;
    }
    std::cout << steps << " " << games << " " << spent() << "\n";
}
