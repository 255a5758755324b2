// The Honey Arena protocol. protocol.md explains each field.
#pragma once

#include <iostream>
#include <optional>

#include "game.hpp"

// One question to the bot.
struct Request {
    std::string decision;
    std::vector<std::string> legal;
    View view;
    std::vector<Json> events;
    int move_ms;
    int bank_ms;
    Json parameters;

    Request(const Json& json, const Json& parameters_of_match)
        : decision(json["decision"].text),
          legal(json["legal"].texts()),
          view(json["view"]),
          events(json["events"].items),
          move_ms(json["time"]["move_ms"].integer()),
          bank_ms(json["time"]["bank_ms"].integer()),
          parameters(parameters_of_match) {}

    // The value of a parameter in bot.toml. `otherwise` counts if bot.toml lacks it, or the bot runs without that file.
    double parameter(const std::string& name, double otherwise) const {
        return parameters[name].is_null ? otherwise : parameters[name].number;
    }
};

// The bot's answer. Return an action, or `Choice(action, note)` to show a note beside it in the replay.
struct Choice {
    std::string action;
    std::string note;

    Choice(const std::string& chosen, const std::string& remark = "") : action(chosen), note(remark) {}
    Choice(const char* chosen) : action(chosen) {}
};

inline void send_choice(int id, const Choice& choice) {
    std::cout << R"({"id":)" << id << R"(,"action":)" << json_string(choice.action);
    if (!choice.note.empty()) std::cout << R"(,"note":)" << json_string(choice.note);
    std::cout << "}" << std::endl;
}

// Plays match after match until input ends. In any other game, it takes the first legal action.
template <typename Choose>
void run(Choose choose) {
    std::ios::sync_with_stdio(false);
    std::optional<Match> match;
    Json parameters;
    std::string line;
    while (std::getline(std::cin, line)) {
        const Json message = JsonReader(line).read();
        const std::string& type = message["type"].text;
        const int id = message["id"].integer();
        if (type == "start") {
            match.reset();
            if (message["game"].text == GAME) match.emplace(message);
            parameters = message["parameters"];
            std::cout << R"({"id":)" << id << R"(,"reuse":true})" << std::endl;
        } else if (type == "act" && match) {
            send_choice(id, choose(*match, Request(message, parameters)));
        } else if (type == "act") {
            send_choice(id, message["legal"].items[0].text);
        }
    }
}
