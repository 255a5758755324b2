// The views and the cards of Munchkin Panic. protocol.md explains each field.
#pragma once

#include <algorithm>
#include <map>

#include "json.hpp"

inline constexpr const char* GAME = "siege";

// Here and below, a text that does not apply is empty.
struct Card {
    std::string id;
    std::string name;
    std::string deck;
    std::string type;
    std::string effect;
    int copies;
    int amount;
    std::vector<std::string> rings;
    std::string colour;
    std::string to;
    bool more;

    explicit Card(const Json& json)
        : id(json["id"].text),
          name(json["name"].text),
          deck(json["deck"].text),
          type(json["type"].text),
          effect(json["effect"].text),
          copies(json["copies"].integer()),
          amount(json["amount"].integer()),
          rings(json["rings"].texts()),
          colour(json["colour"].text),
          to(json["to"].text),
          more(json["more"].truth) {}
};

// A monster as printed.
struct Token {
    std::string id;
    std::string name;
    int health;
    int treasures;
    std::string ability;

    explicit Token(const Json& json)
        : id(json["id"].text),
          name(json["name"].text),
          health(json["health"].integer()),
          treasures(json["treasures"].integer()),
          ability(json["ability"].text) {}
};

struct Curse {
    std::string id;
    std::string name;
    std::string effect;
    std::string colour;

    explicit Curse(const Json& json)
        : id(json["id"].text),
          name(json["name"].text),
          effect(json["effect"].text),
          colour(json["colour"].text) {}
};

// One of the characters that a seat may have.
struct Role {
    std::string id;
    std::string name;
    std::string gift;
    std::string foe;
    std::string foe_rule;

    explicit Role(const Json& json)
        : id(json["id"].text),
          name(json["name"].text),
          gift(json["gift"].text),
          foe(json["foe"].text),
          foe_rule(json["foe_rule"].text) {}
};

// A monster on the board.
struct Monster {
    std::string id;
    std::string ring;
    int arc;
    int health;
    bool stopped;
    int hits;

    explicit Monster(const Json& json)
        : id(json["id"].text),
          ring(json["ring"].text),
          arc(json["arc"].integer()),
          health(json["health"].integer()),
          stopped(json["stopped"].truth),
          hits(json["hits"].integer()) {}
};

// An attack that has not landed yet.
struct Attack {
    int seat;
    std::string monster;
    std::vector<std::string> cards;
    int damage;
    bool declared;

    explicit Attack(const Json& json)
        : seat(json["seat"].integer()),
          monster(json["monster"].text),
          cards(json["cards"].texts()),
          damage(json["damage"].integer()),
          declared(json["declared"].truth) {}
};

// A play that needs a target. `card` is empty for a roll.
struct Pending {
    int seat;
    std::string card;
    std::string monster;

    explicit Pending(const Json& json)
        : seat(json["seat"].integer()),
          card(json["card"].text),
          monster(json["monster"].text) {}
};

// A card that a rival offers as help, and its price.
struct Offer {
    int seat;
    std::string monster;
    std::string card;
    bool trophy;
    int treasures;

    explicit Offer(const Json& json)
        : seat(json["seat"].integer()),
          monster(json["monster"].text),
          card(json["card"].text),
          trophy(json["trophy"].truth),
          treasures(json["treasures"].integer()) {}
};

struct Trophy {
    std::string id;
    int points;

    explicit Trophy(const Json& json)
        : id(json["id"].text),
          points(json["points"].integer()) {}
};

// A number of cards for each deck.
struct ByDeck {
    int castle;
    int treasure;

    explicit ByDeck(const Json& json)
        : castle(json["castle"].integer()),
          treasure(json["treasure"].integer()) {}
};

// Each pile, from the bottom up.
struct Discards {
    std::vector<std::string> castle;
    std::vector<std::string> treasure;

    explicit Discards(const Json& json)
        : castle(json["castle"].texts()),
          treasure(json["treasure"].texts()) {}
};

// `castle_cards` and `treasures` are short for the two numbers in `holds`.
struct Player {
    std::string character;
    int score;
    std::vector<Trophy> trophies;
    ByDeck holds;
    int due;
    bool no_help;
    int castle_cards;
    int treasures;

    explicit Player(const Json& json)
        : character(json["character"].text),
          score(json["score"].integer()),
          trophies(json["trophies"].list_of<Trophy>()),
          holds(json["holds"]),
          due(json["due"].integer()),
          no_help(json["no_help"].truth),
          castle_cards(json["holds"]["castle"].integer()),
          treasures(json["holds"]["treasure"].integer()) {}
};

// The monsters are listed by id. `all` is the same view as plain JSON.
struct View {
    int turn;
    int active;
    std::string phase;
    std::vector<std::string> hand;
    std::map<std::string, Monster> monsters;
    std::vector<int> walls;
    std::vector<bool> towers;
    std::vector<Player> players;
    ByDeck decks;
    Discards discards;
    int pool;
    std::vector<std::string> gone;
    std::vector<std::string> played;
    std::string moment;
    std::optional<Pending> pending;
    std::vector<Attack> attacks;
    std::optional<int> raider;
    bool may_ask;
    bool may_roll;
    std::string help_against;
    std::vector<Offer> offers;
    std::optional<Offer> deal;
    bool discards_any;
    std::vector<int> given;
    std::vector<std::vector<std::string>> rubble;
    int to_arrive;
    Json all;

    explicit View(const Json& json)
        : turn(json["turn"].integer()),
          active(json["active"].integer()),
          phase(json["phase"].text),
          hand(json["hand"].texts()),
          monsters(json["monsters"].by_id<Monster>()),
          walls(json["walls"].integers()),
          players(json["players"].list_of<Player>()),
          decks(json["decks"]),
          discards(json["discards"]),
          pool(json["pool"].integer()),
          gone(json["gone"].texts()),
          played(json["played"].texts()),
          moment(json["moment"].text),
          pending(json["pending"].maybe<Pending>()),
          attacks(json["attacks"].list_of<Attack>()),
          may_ask(json["may_ask"].truth),
          may_roll(json["may_roll"].truth),
          help_against(json["help_against"].text),
          offers(json["offers"].list_of<Offer>()),
          deal(json["deal"].maybe<Offer>()),
          discards_any(json["discards_any"].truth),
          given(json["given"].integers()),
          to_arrive(json["to_arrive"].integer()),
          all(json) {
        for (const Json& tower : json["towers"].items) towers.push_back(tower.truth);
        if (!json["raider"].is_null) raider = json["raider"].integer();
        for (const Json& buried : json["rubble"].items) rubble.push_back(buried.texts());
    }
};

// What stays the same for a whole match. The maps are by id, and `tokens` has the monsters as printed.
struct Match {
    std::string id;
    std::string mode;
    int seat;
    int players;
    int bot_seed;
    int edition;
    std::map<std::string, Card> cards;
    std::map<std::string, Token> tokens;
    std::map<std::string, Curse> curses;
    std::map<std::string, Role> characters;
    std::vector<std::vector<int>> new_monsters;

    explicit Match(const Json& json)
        : id(json["match"].text),
          mode(json["mode"].text),
          seat(json["seat"].integer()),
          players(json["players"].integer()),
          bot_seed(json["bot_seed"].integer()),
          edition(std::max(1, json["rules"]["edition"].integer())),
          cards(json["rules"]["cards"].by_id<Card>()),
          tokens(json["rules"]["monsters"].by_id<Token>()),
          curses(json["rules"]["curses"].by_id<Curse>()),
          characters(json["rules"]["characters"].by_id<Role>()) {
        for (const Json& cycle : json["rules"]["new_monsters"].items) new_monsters.push_back(cycle.integers());
    }
};
