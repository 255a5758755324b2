// The views and the cards of Munchkin Panic. protocol.md explains each field.
#pragma once

#include <algorithm>
#include <map>

#include "json.hpp"

inline constexpr const char* GAME = "siege";

// Here and below, a text that does not apply is empty.
struct Card {
    std::string id, name, deck, effect, colour;
    int amount;
    std::vector<std::string> rings;

    explicit Card(const Json& json)
        : id(json["id"].text), name(json["name"].text), deck(json["deck"].text), effect(json["effect"].text),
          colour(json["colour"].text), amount(json["amount"].integer()), rings(json["rings"].texts()) {}
};

// A monster as printed.
struct Token {
    std::string id, name, ability;
    int health, treasures;

    explicit Token(const Json& json)
        : id(json["id"].text), name(json["name"].text), ability(json["ability"].text),
          health(json["health"].integer()), treasures(json["treasures"].integer()) {}
};

struct Monster {
    std::string id, ring;
    int arc, health;
    bool stopped;

    explicit Monster(const Json& json)
        : id(json["id"].text), ring(json["ring"].text), arc(json["arc"].integer()), health(json["health"].integer()),
          stopped(json["stopped"].truth) {}
};

// One that has not landed yet.
struct Attack {
    std::string monster;
    int seat, damage;
    std::vector<std::string> cards;

    explicit Attack(const Json& json)
        : monster(json["monster"].text), seat(json["seat"].integer()), damage(json["damage"].integer()),
          cards(json["cards"].texts()) {}
};

struct Player {
    std::string character;
    int score, castle_cards, treasures;

    explicit Player(const Json& json)
        : character(json["character"].text), score(json["score"].integer()),
          castle_cards(json["holds"]["castle"].integer()), treasures(json["holds"]["treasure"].integer()) {}
};

struct View {
    int turn, active, pool;
    std::vector<std::string> hand;
    std::map<std::string, Monster> monsters;
    std::vector<Player> players;
    std::vector<Attack> attacks;
    std::vector<int> walls;
    std::vector<bool> towers;
    Json all;  // For the rest, such as all["offers"].

    explicit View(const Json& json)
        : turn(json["turn"].integer()), active(json["active"].integer()), pool(json["pool"].integer()),
          hand(json["hand"].texts()), players(json["players"].items.begin(), json["players"].items.end()), all(json) {
        for (const Json& monster : json["monsters"].items) monsters.emplace(monster["id"].text, monster);
        for (const Json& attack : json["attacks"].items) attacks.emplace_back(attack);
        for (const Json& wall : json["walls"].items) walls.push_back(wall.integer());
        for (const Json& tower : json["towers"].items) towers.push_back(tower.truth);
    }
};

// What stays the same for a whole match.
struct Match {
    int seat, bot_seed, edition;
    std::string mode;
    std::map<std::string, Card> cards;
    std::map<std::string, Token> tokens;

    explicit Match(const Json& json)
        : seat(json["seat"].integer()), bot_seed(json["bot_seed"].integer()), mode(json["mode"].text) {
        edition = std::max(1, json["rules"]["edition"].integer());
        for (const Json& card : json["rules"]["cards"].items) cards.emplace(card["id"].text, card);
        for (const Json& token : json["rules"]["monsters"].items) tokens.emplace(token["id"].text, token);
    }
};
