import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiFunction;

/** The Honey Arena protocol. protocol.md explains each field. */
final class Arena {
    record Request(String decision, List<String> legal, Game.View view, List<Json> events, int moveMs, int bankMs) {
        Request(Json json) {
            this(json.get("decision").text(), json.get("legal").list(Json::text), new Game.View(json.get("view")),
                    json.get("events").list(event -> event), json.get("time").get("move_ms").integer(),
                    json.get("time").get("bank_ms").integer());
        }
    }

    /** Plays match after match until input ends. In any other game, it takes the first legal action. */
    static void run(BiFunction<Game.Match, Request, String> choose) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var replies = System.out;
        // A printed map would look like a reply.
        System.setOut(System.err);
        Game.Match match = null;
        for (String line; (line = requests.readLine()) != null; replies.flush()) {
            var message = Json.parse(line);
            int id = message.get("id").integer();
            switch (message.get("type").text()) {
                case "start" -> {
                    match = message.get("game").text().equals(Game.NAME) ? new Game.Match(message) : null;
                    replies.println("{\"id\":" + id + ",\"reuse\":true}");
                }
                case "act" -> {
                    var action = match == null
                            ? message.get("legal").list(Json::text).get(0)
                            : choose.apply(match, new Request(message));
                    replies.println("{\"id\":" + id + ",\"action\":\"" + action + "\"}");
                }
                default -> {}
            }
        }
    }
}
