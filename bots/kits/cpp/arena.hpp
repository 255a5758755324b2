// The Honey Arena protocol. protocol.md explains each field.
#pragma once

#include <iostream>
#include <map>

#include "json.hpp"

// A bonus, or a count of cards, for each kind of card.
struct ByKind {
    int honey, research, swarm;

    explicit ByKind(const Json& json)
        : honey(json["honey"].integer()), research(json["research"].integer()), swarm(json["swarm"].integer()) {}
};

struct Card {
    std::string id, kind;
    int number, base;
    ByKind left, right, previous;
    bool gift;

    explicit Card(const Json& json)
        : id(json["id"].text), kind(json["kind"].text), number(json["number"].integer()), base(json["base"].integer()),
          left(json["left"]), right(json["right"]), previous(json["previous"]), gift(json["gift"].truth) {}
};

struct Player {
    int honey, experience, swarms;
    std::string swarm_card;
    std::string previous;  // Empty in the first round.
    ByKind holds;

    explicit Player(const Json& json)
        : honey(json["honey"].integer()), experience(json["experience"].integer()), swarms(json["swarms"].integer()),
          swarm_card(json["swarm_card"].text), previous(json["previous"].text), holds(json["holds"]) {}
};

struct View {
    int round;
    std::vector<std::string> hand, played;
    ByKind decks;
    std::vector<Player> players;

    explicit View(const Json& json)
        : round(json["round"].integer()), hand(json["hand"].texts()), played(json["played"].texts()),
          decks(json["decks"]), players(json["players"].items.begin(), json["players"].items.end()) {}
};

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

// What stays the same for a whole match.
struct Match {
    int seat = 0, bot_seed = 0;
    std::map<std::string, Card> cards;
};

// Plays match after match until input ends.
template <typename Choose>
void run(Choose choose) {
    std::ios::sync_with_stdio(false);
    Match match;
    for (std::string line; std::getline(std::cin, line);) {
        const Json message = JsonReader(line).read();
        const int id = message["id"].integer();
        if (message["type"].text == "start") {
            match = Match{message["seat"].integer(), message["bot_seed"].integer(), {}};
            for (const Json& card : message["rules"]["cards"].items) match.cards.emplace(card["id"].text, card);
            std::cout << R"({"id":)" << id << R"(,"reuse":true})" << std::endl;
        } else if (message["type"].text == "act") {
            const std::string action = choose(match, Request(message));
            std::cout << R"({"id":)" << id << R"(,"action":")" << action << R"("})" << std::endl;
        }
    }
}
