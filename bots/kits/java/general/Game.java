/** The views and the rules of GAME_NAME are plain JSON, as the referee sends them. */
final class Game {
    static final String NAME = "GAME_NAME";

    record View(Json json) {
        Json get(String key) {
            return json.get(key);
        }
    }

    /** What stays the same for a whole match. */
    record Match(String id, String mode, int seat, int players, int botSeed, Json rules) {
        Match(Json json) {
            this(
                    json.get("match").text(),
                    json.get("mode").text(),
                    json.get("seat").integer(),
                    json.get("players").integer(),
                    json.get("bot_seed").integer(),
                    json.get("rules"));
        }
    }
}
