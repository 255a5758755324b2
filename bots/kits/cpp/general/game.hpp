// The views and the rules of GAME_NAME are plain JSON, as the referee sends them.
#pragma once

#include "json.hpp"

inline constexpr const char* GAME = "GAME_NAME";

using View = Json;

// What stays the same for a whole match.
struct Match {
    int seat, players, bot_seed;
    std::string mode;
    Json rules;

    explicit Match(const Json& json)
        : seat(json["seat"].integer()), players(json["players"].integer()), bot_seed(json["bot_seed"].integer()),
          mode(json["mode"].text), rules(json["rules"]) {}
};
