import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The Honey Arena protocol. protocol.md explains each field. */
final class Arena {
    /** A bonus, or a count of cards, for each kind of card. */
    record ByKind(int honey, int research, int swarm) {
        ByKind(Json json) {
            this(json.get("honey").integer(), json.get("research").integer(), json.get("swarm").integer());
        }
    }

    record Card(String id, String kind, int number, int base, ByKind left, ByKind right, ByKind previous, boolean gift) {
        Card(Json json) {
            this(json.get("id").text(), json.get("kind").text(), json.get("number").integer(),
                    json.get("base").integer(), new ByKind(json.get("left")), new ByKind(json.get("right")),
                    new ByKind(json.get("previous")), json.get("gift").truth());
        }
    }

    /** {@code previous} is empty in the first round. */
    record Player(int honey, int experience, int swarms, String swarmCard, String previous, ByKind holds) {
        Player(Json json) {
            this(json.get("honey").integer(), json.get("experience").integer(), json.get("swarms").integer(),
                    json.get("swarm_card").text(), json.get("previous").text(), new ByKind(json.get("holds")));
        }
    }

    record View(int round, List<String> hand, ByKind decks, List<String> played, List<Player> players) {
        View(Json json) {
            this(json.get("round").integer(), json.get("hand").list(Json::text), new ByKind(json.get("decks")),
                    json.get("played").list(Json::text), json.get("players").list(Player::new));
        }
    }

    record Request(String decision, List<String> legal, View view, List<Json> events, int moveMs, int bankMs) {
        Request(Json json) {
            this(json.get("decision").text(), json.get("legal").list(Json::text), new View(json.get("view")),
                    json.get("events").list(event -> event), json.get("time").get("move_ms").integer(),
                    json.get("time").get("bank_ms").integer());
        }
    }

    /** What stays the same for a whole match. */
    record Match(int seat, int botSeed, Map<String, Card> cards) {
        Match(Json json) {
            this(json.get("seat").integer(), json.get("bot_seed").integer(),
                    json.get("rules").get("cards").list(Card::new).stream()
                            .collect(Collectors.toMap(Card::id, card -> card)));
        }
    }

    /** Plays match after match until input ends. */
    static void run(BiFunction<Match, Request, String> choose) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var replies = System.out;
        // A printed map would look like a reply.
        System.setOut(System.err);
        Match match = null;
        for (String line; (line = requests.readLine()) != null; replies.flush()) {
            var message = Json.parse(line);
            int id = message.get("id").integer();
            switch (message.get("type").text()) {
                case "start" -> {
                    match = new Match(message);
                    replies.println("{\"id\":" + id + ",\"reuse\":true}");
                }
                case "act" -> {
                    var action = choose.apply(match, new Request(message));
                    replies.println("{\"id\":" + id + ",\"action\":\"" + action + "\"}");
                }
                default -> {}
            }
        }
    }
}
