// The views and the rules of GAME_NAME are plain JSON, as the referee sends them.
#pragma once

#include "json.hpp"

inline constexpr const char* GAME = "GAME_NAME";

using View = Json;

// What stays the same for a whole match.
struct Match {
    std::string id;
    std::string mode;
    int seat;
    int players;
    int bot_seed;
    Json rules;

    explicit Match(const Json& json)
        : id(json["match"].text),
          mode(json["mode"].text),
          seat(json["seat"].integer()),
          players(json["players"].integer()),
          bot_seed(json["bot_seed"].integer()),
          rules(json["rules"]) {}
};
