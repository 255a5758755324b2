// The Honey Arena protocol. protocol.md explains each field.
#pragma once

#include <iostream>
#include <optional>

#include "game.hpp"

struct Request {
    std::string decision;
    std::vector<std::string> legal;
    View view;
    std::vector<Json> events;
    int move_ms, bank_ms;

    explicit Request(const Json& json)
        : decision(json["decision"].text), legal(json["legal"].texts()), view(json["view"]),
          events(json["events"].items), move_ms(json["time"]["move_ms"].integer()),
          bank_ms(json["time"]["bank_ms"].integer()) {}
};

// Plays match after match until input ends. In any other game, it takes the first legal action.
template <typename Choose>
void run(Choose choose) {
    std::ios::sync_with_stdio(false);
    std::optional<Match> match;
    for (std::string line; std::getline(std::cin, line);) {
        const Json message = JsonReader(line).read();
        const int id = message["id"].integer();
        if (message["type"].text == "start") {
            match.reset();
            if (message["game"].text == GAME) match.emplace(message);
            std::cout << R"({"id":)" << id << R"(,"reuse":true})" << std::endl;
        } else if (message["type"].text == "act") {
            const std::string action = match ? choose(*match, Request(message)) : message["legal"].items[0].text;
            std::cout << R"({"id":)" << id << R"(,"action":")" << action << R"("})" << std::endl;
        }
    }
}
