import java.util.List;
import java.util.Map;

/** The views and the cards of Proper Honey. protocol.md explains each field. */
final class Game {
    static final String NAME = "honey";

    /** A bonus, or a count of cards, for each kind of card. */
    record ByKind(int honey, int research, int swarm) {
        ByKind(Json json) {
            this(
                    json.get("honey").integer(),
                    json.get("research").integer(),
                    json.get("swarm").integer());
        }
    }

    /** Only swarm cards have {@code startHoney} and {@code startCards}. */
    record Card(
            String id,
            String kind,
            int number,
            int base,
            ByKind left,
            ByKind right,
            ByKind previous,
            boolean gift,
            int startHoney,
            int startCards) {
        Card(Json json) {
            this(
                    json.get("id").text(),
                    json.get("kind").text(),
                    json.get("number").integer(),
                    json.get("base").integer(),
                    new ByKind(json.get("left")),
                    new ByKind(json.get("right")),
                    new ByKind(json.get("previous")),
                    json.get("gift").truth(),
                    json.get("start_honey").integer(),
                    json.get("start_cards").integer());
        }
    }

    /** {@code previous} is empty in the first round. */
    record Player(
            int honey,
            int experience,
            int swarms,
            String swarmCard,
            String previous,
            ByKind holds) {
        Player(Json json) {
            this(
                    json.get("honey").integer(),
                    json.get("experience").integer(),
                    json.get("swarms").integer(),
                    json.get("swarm_card").text(),
                    json.get("previous").text(),
                    new ByKind(json.get("holds")));
        }
    }

    record View(
            int round,
            List<String> hand,
            ByKind decks,
            List<String> played,
            List<Player> players,
            List<String> revealed,
            List<Integer> queue,
            int drawsLeft) {
        View(Json json) {
            this(
                    json.get("round").integer(),
                    json.get("hand").list(Json::text),
                    new ByKind(json.get("decks")),
                    json.get("played").list(Json::text),
                    json.get("players").list(Player::new),
                    json.get("revealed").list(Json::text),
                    json.get("queue").list(Json::integer),
                    json.get("draws_left").integer());
        }
    }

    /** What stays the same for a whole match. The cards are listed by id. */
    record Match(
            String id,
            String mode,
            int seat,
            int players,
            int botSeed,
            int edition,
            Map<String, Card> cards) {
        Match(Json json) {
            this(
                    json.get("match").text(),
                    json.get("mode").text(),
                    json.get("seat").integer(),
                    json.get("players").integer(),
                    json.get("bot_seed").integer(),
                    Math.max(1, json.get("rules").get("edition").integer()),
                    json.get("rules").get("cards").byId(Card::new));
        }
    }
}
