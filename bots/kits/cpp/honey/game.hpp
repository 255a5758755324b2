// The views and the cards of Proper Honey. protocol.md explains each field.
#pragma once

#include <algorithm>
#include <map>

#include "json.hpp"

inline constexpr const char* GAME = "honey";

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

// What stays the same for a whole match.
struct Match {
    int seat, bot_seed, edition;
    std::map<std::string, Card> cards;

    explicit Match(const Json& json) : seat(json["seat"].integer()), bot_seed(json["bot_seed"].integer()) {
        edition = std::max(1, json["rules"]["edition"].integer());
        for (const Json& card : json["rules"]["cards"].items) cards.emplace(card["id"].text, card);
    }
};
