import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiFunction;

/** The Honey Arena protocol. protocol.md explains each field. */
final class Arena {
    /** One question to the bot. */
    record Request(
            String decision,
            List<String> legal,
            Game.View view,
            List<Json> events,
            int moveMs,
            int bankMs,
            Json parameters) {
        Request(Json json, Json parameters) {
            this(
                    json.get("decision").text(),
                    json.get("legal").list(Json::text),
                    new Game.View(json.get("view")),
                    json.get("events").list(event -> event),
                    json.get("time").get("move_ms").integer(),
                    json.get("time").get("bank_ms").integer(),
                    parameters);
        }

        /**
         * The value of a parameter in bot.toml.
         * {@code otherwise} counts if bot.toml lacks it, or the bot runs without that file.
         */
        double parameter(String name, double otherwise) {
            return parameters.get(name).maybe(Json::number).orElse(otherwise);
        }
    }

    /** The bot's answer. A note is shown beside the action in the replay. */
    record Choice(String action, String note) {
        Choice(String action) {
            this(action, null);
        }
    }

    /**
     * Plays match after match until input ends. In any other game, it takes the first legal action.
     * {@code choose} returns a Choice, or just the action as a String.
     */
    static void run(BiFunction<Game.Match, Request, ?> choose) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var replies = System.out;
        // A printed map would look like a reply.
        System.setOut(System.err);
        Game.Match match = null;
        Json parameters = null;
        for (var line = requests.readLine(); line != null; line = requests.readLine()) {
            var message = Json.parse(line);
            int id = message.get("id").integer();
            switch (message.get("type").text()) {
                case "start" -> {
                    match = message.get("game").text().equals(Game.NAME) ? new Game.Match(message) : null;
                    parameters = message.get("parameters");
                    replies.println("{\"id\":" + id + ",\"reuse\":true}");
                }
                case "act" -> {
                    Object answer = match == null
                            ? message.get("legal").list(Json::text).get(0)
                            : choose.apply(match, new Request(message, parameters));
                    replies.println(reply(id, answer));
                }
                default -> {}
            }
            replies.flush();
        }
    }

    private static String reply(int id, Object answer) {
        var choice = answer instanceof Choice given ? given : new Choice(String.valueOf(answer));
        var note = choice.note() == null ? "" : ",\"note\":" + Json.quoted(choice.note());
        return "{\"id\":" + id + ",\"action\":" + Json.quoted(choice.action()) + note + "}";
    }
}
