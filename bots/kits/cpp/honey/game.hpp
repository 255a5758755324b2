// The views and the cards of Proper Honey. protocol.md explains each field.
#pragma once

#include <algorithm>
#include <map>

#include "json.hpp"

inline constexpr const char* GAME = "honey";

// A bonus, or a count of cards, for each kind of card.
struct ByKind {
    int honey;
    int research;
    int swarm;

    explicit ByKind(const Json& json)
        : honey(json["honey"].integer()),
          research(json["research"].integer()),
          swarm(json["swarm"].integer()) {}
};

// Only swarm cards have `start_honey` and `start_cards`.
struct Card {
    std::string id;
    std::string kind;
    int number;
    int base;
    ByKind left;
    ByKind right;
    ByKind previous;
    bool gift;
    int start_honey;
    int start_cards;

    explicit Card(const Json& json)
        : id(json["id"].text),
          kind(json["kind"].text),
          number(json["number"].integer()),
          base(json["base"].integer()),
          left(json["left"]),
          right(json["right"]),
          previous(json["previous"]),
          gift(json["gift"].truth),
          start_honey(json["start_honey"].integer()),
          start_cards(json["start_cards"].integer()) {}
};

// `previous` is empty in the first round.
struct Player {
    int honey;
    int experience;
    int swarms;
    std::string swarm_card;
    std::string previous;
    ByKind holds;

    explicit Player(const Json& json)
        : honey(json["honey"].integer()),
          experience(json["experience"].integer()),
          swarms(json["swarms"].integer()),
          swarm_card(json["swarm_card"].text),
          previous(json["previous"].text),
          holds(json["holds"]) {}
};

struct View {
    int round;
    std::vector<std::string> hand;
    ByKind decks;
    std::vector<std::string> played;
    std::vector<Player> players;
    std::vector<std::string> revealed;
    std::vector<int> queue;
    int draws_left;

    explicit View(const Json& json)
        : round(json["round"].integer()),
          hand(json["hand"].texts()),
          decks(json["decks"]),
          played(json["played"].texts()),
          players(json["players"].list_of<Player>()),
          revealed(json["revealed"].texts()),
          queue(json["queue"].integers()),
          draws_left(json["draws_left"].integer()) {}
};

// What stays the same for a whole match. The cards are listed by id.
struct Match {
    std::string id;
    std::string mode;
    int seat;
    int players;
    int bot_seed;
    int edition;
    std::map<std::string, Card> cards;

    explicit Match(const Json& json)
        : id(json["match"].text),
          mode(json["mode"].text),
          seat(json["seat"].integer()),
          players(json["players"].integer()),
          bot_seed(json["bot_seed"].integer()),
          edition(std::max(1, json["rules"]["edition"].integer())),
          cards(json["rules"]["cards"].by_id<Card>()) {}
};
